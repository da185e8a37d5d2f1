#include "replay/header.h"

#include <jansson.h>

#include "base/text.h"

enum { MAX_CLOCK_HZ = 100000, MAX_JSON_BYTES = 256 << 10 };
#define LAST_UNIX_S INT64_C(32000000000)

static json_t *rules_json(const Rules *rules) {
    const OptionTable table = rules_table();
    json_t *object = json_object();
    for (size_t i = 0; i < table.count; i++) {
        char text[64];
        option_format(&table.specs[i], rules, text, sizeof text);
        json_object_set_new(object, table.specs[i].name, json_string(text));
    }
    return object;
}

static json_t *names_json(void) {
    json_t *object = json_object();
    for (Names names = NAMES_NONE + 1; names < NAMES_COUNT; names++) {
        const NameList *list = &name_lists[names];
        json_t *array = json_array();
        for (uint32_t i = 0; i < list->count; i++) {
            json_array_append_new(array, json_pack("s?", list->names[i]));
        }
        json_object_set_new(object, list->title, array);
    }
    return object;
}

static json_t *tables_json(void) {
    json_t *tables = json_array();
    for (const TableSpec *table = table_specs; table < table_specs + TABLE_COUNT; table++) {
        json_t *fields = json_array();
        for (uint32_t i = 0; i < table->field_count; i++) {
            const FieldSpec *field = &table->fields[i];
            json_array_append_new(
                fields, json_pack("{ss ss sf ss*}", "name", field->name, "curve",
                                  curve_names[field->curve], "scale", (double)field_scale(field),
                                  field->meaning == MEANING_SET ? "set_of" : "one_of",
                                  name_lists[field->names].title));
        }
        json_array_append_new(tables, json_pack("{ss so}", "name", table->name, "fields", fields));
    }
    return tables;
}

void replay_header_write(Bytes *out, const ReplayAbout *about, const Arena *arena) {
    const Map *map = &arena->map;
    json_t *document = json_pack(
        "{ss sI si ss so? ss sb s{so? si si sb ss?} so so so}", "game", SORTIE_VERSION,
        "started_unix_s", (json_int_t)about->started_unix_s, "clock_hz", (int)about->clock_hz,
        "seen_by", about->is_players ? "player" : "server", "server",
        json_string(about->server_name), "mode", mode_names[arena->mode], "has_teams",
        mode_has_teams(arena->traits), "map", "name", json_string(map->name), "width", map->width,
        "height", map->height, "side_view", map->side_view, "theme", map_theme_names[map->theme],
        "rules", rules_json(&arena->rules), "names", names_json(), "tables", tables_json());
    const size_t flags = JSON_COMPACT | JSON_REAL_PRECISION(9);
    const size_t size = json_dumpb(document, NULL, 0, flags);
    json_dumpb(document, bytes_extend(out, size), size, flags);
    json_decref(document);
    bytes_append(out, "", 1);
    bytes_append(out, map->walls, map_wall_bytes(map));
}

static const char *text_of(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "";
}

static int64_t number_of(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static int32_t find_name(const char *const *names, uint32_t count, const char *name) {
    for (uint32_t i = 0; name != NULL && i < count; i++) {
        if (names[i] != NULL && strcmp(names[i], name) == 0) {
            return (int32_t)i;
        }
    }
    return UNKNOWN;
}

static void read_names(const json_t *lists, Layout *layout) {
    for (Names names = NAMES_NONE + 1; names < NAMES_COUNT; names++) {
        const NameList *list = &name_lists[names];
        const json_t *stored = json_object_get(lists, list->title);
        for (size_t i = 0; i < LAYOUT_MAX_NAMES; i++) {
            layout->values[names][i] = (int16_t)find_name(
                list->names, list->count, json_string_value(json_array_get(stored, i)));
        }
    }
}

// `taken` has a bit for each of the game's fields, so that none is read twice.
static StoredField read_field(const json_t *stored, const TableSpec *table, uint64_t *taken) {
    const int32_t curve = find_name(curve_names, CURVE_COUNT, text_of(stored, "curve"));
    const double scale = json_number_value(json_object_get(stored, "scale"));
    for (uint32_t i = 0; curve != UNKNOWN && scale > 1e-6 && scale < 1e6 && i < table->field_count;
         i++) {
        const FieldSpec *field = &table->fields[i];
        if (strcmp(field->name, text_of(stored, "name")) == 0 && (*taken >> i & 1) == 0 &&
            (curve == CURVE_TEXT) == (field->curve == CURVE_TEXT)) {
            *taken |= UINT64_C(1) << i;
            return (StoredField){(int32_t)i, (Curve)curve, (float)scale};
        }
    }
    return (StoredField){.field = UNKNOWN};
}

static int32_t find_table(const char *name, uint32_t *taken) {
    for (ReplayTable table = 0; table < TABLE_COUNT; table++) {
        if (strcmp(table_specs[table].name, name) == 0 && (*taken >> table & 1) == 0) {
            *taken |= 1U << table;
            return (int32_t)table;
        }
    }
    return UNKNOWN;
}

static bool read_tables(const json_t *tables, Layout *layout, Error *error) {
    if (json_array_size(tables) > LAYOUT_MAX_TABLES) {
        return error_set(error, "it has more than %d tables", LAYOUT_MAX_TABLES);
    }
    layout->table_count = (uint32_t)json_array_size(tables);
    uint32_t taken_tables = 0;
    for (uint32_t i = 0; i < layout->table_count; i++) {
        const json_t *fields = json_object_get(json_array_get(tables, i), "fields");
        if (json_array_size(fields) > LAYOUT_MAX_FIELDS) {
            return error_set(error, "a table has more than %d fields", LAYOUT_MAX_FIELDS);
        }
        StoredTable *stored = &layout->tables[i];
        stored->table = find_table(text_of(json_array_get(tables, i), "name"), &taken_tables);
        stored->field_count = (uint32_t)json_array_size(fields);
        uint64_t taken = 0;
        for (uint32_t n = 0; n < stored->field_count; n++) {
            stored->fields[n] =
                stored->table == UNKNOWN
                    ? (StoredField){.field = UNKNOWN}
                    : read_field(json_array_get(fields, n), &table_specs[stored->table], &taken);
        }
    }
    return true;
}

// Rules only size the pictures and dials. One that has gone, or left its range, takes its default.
static Rules read_rules(const json_t *stored) {
    const OptionTable table = rules_table();
    Rules rules = rules_preset(DIFFICULTY_NORMAL);
    for (size_t i = 0; i < table.count; i++) {
        option_parse(&table.specs[i], &rules, text_of(stored, table.specs[i].name), &(Error){0});
    }
    return rules;
}

static Mode read_mode(const json_t *document) {
    const int32_t known = find_name(mode_names, MODE_COUNT, text_of(document, "mode"));
    const bool has_teams = json_is_true(json_object_get(document, "has_teams"));
    for (Mode mode = 0; known == UNKNOWN && mode < MODE_COUNT; mode++) {
        if (mode_has_rivals(&mode_specs[mode]) && mode_has_teams(&mode_specs[mode]) == has_teams) {
            return mode;
        }
    }
    return (Mode)max_int(known, 0);
}

static bool read_map(const json_t *stored, Cursor walls, Map *map, Error *error) {
    const int64_t width = number_of(stored, "width");
    const int64_t height = number_of(stored, "height");
    if (width < MAP_MIN_WIDTH || width > MAP_MAX_SIDE || height < MAP_MIN_HEIGHT ||
        height > MAP_MAX_SIDE) {
        return error_set(error, "its map is not between %dx%d and %dx%d tiles", MAP_MIN_WIDTH,
                         MAP_MIN_HEIGHT, MAP_MAX_SIDE, MAP_MAX_SIDE);
    }
    if (cursor_left(&walls) < (size_t)(width * height + 7) / 8) {
        return error_set(error, "its map is incomplete");
    }
    *map = map_create("", (int32_t)width, (int32_t)height);
    text_clean(map->name, sizeof map->name, text_of(stored, "name"), MAP_NAME_BYTES);
    map->side_view = json_is_true(json_object_get(stored, "side_view"));
    map->theme = (MapTheme)max_int(
        find_name(map_theme_names, THEME_COUNT, text_of(stored, "theme")), THEME_BY_MODE);
    memcpy(map->walls, walls.next, map_wall_bytes(map));
    return true;
}

static bool read_document(const json_t *document, Cursor walls, ReplayHeader *header,
                          Error *error) {
    const int64_t clock_hz = number_of(document, "clock_hz");
    const int64_t started = number_of(document, "started_unix_s");
    if (clock_hz < 1 || clock_hz > MAX_CLOCK_HZ) {
        return error_set(error, "its header is damaged");
    }
    ReplayAbout *about = &header->about;
    *about = (ReplayAbout){started > 0 && started < LAST_UNIX_S ? started : 0, (uint32_t)clock_hz,
                           strcmp(text_of(document, "seen_by"), "player") == 0, ""};
    text_clean(about->server_name, sizeof about->server_name, text_of(document, "server"),
               SERVER_NAME_MAX_CHARACTERS);
    text_clean(header->mode_name, sizeof header->mode_name, text_of(document, "mode"),
               NAME_MAX_CHARACTERS);
    read_names(json_object_get(document, "names"), &header->layout);
    Map map = {0};
    if (!read_tables(json_object_get(document, "tables"), &header->layout, error) ||
        !read_map(json_object_get(document, "map"), walls, &map, error)) {
        return false;
    }
    const Rules rules = read_rules(json_object_get(document, "rules"));
    header->arena = arena_create(read_mode(document), &rules, map);
    return true;
}

bool replay_header_read(const Bytes *plain, ReplayHeader *header, Error *error) {
    const char *text = (const char *)plain->data;
    const size_t length = strlen(text);
    if (length > MAX_JSON_BYTES) {
        return error_set(error, "its header is larger than %d kB", MAX_JSON_BYTES >> 10);
    }
    const Cursor walls = {plain->data + length + (length < plain->size), plain->data + plain->size};
    json_t *document = json_loadb(text, length, 0, NULL);
    const bool is_read = read_document(document, walls, header, error);
    json_decref(document);
    return is_read;
}

uint32_t layout_set(const Layout *layout, Names names, uint32_t stored) {
    uint32_t set = 0;
    for (; stored != 0; stored &= stored - 1) {
        const int32_t value = layout->values[names][__builtin_ctz(stored)];
        set |= value != UNKNOWN ? 1U << value : 0;
    }
    return set;
}
