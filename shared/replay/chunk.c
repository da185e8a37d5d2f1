#include "replay/chunk.h"

#include <stdlib.h>

#include "base/text.h"

typedef struct {
    uint32_t id, start, end;
} Row;

// For a text, its length and its offset in `plain`.
typedef struct {
    uint32_t time, value;
} Key;

static size_t key_count(const Chunk *chunk) {
    return chunk->keys.size / sizeof(Key);
}

static const Row *rows_of(const Chunk *chunk, const ChunkTable *table) {
    return (const Row *)(const void *)chunk->rows.data + table->first_row;
}

static void add_key(Chunk *chunk, Key key) {
    *(Key *)bytes_extend(&chunk->keys, sizeof key) = key;
}

// A curve's keys end where the next one's begin.
static void begin_curve(Chunk *chunk) {
    *(uint32_t *)bytes_extend(&chunk->curves, sizeof(uint32_t)) = (uint32_t)key_count(chunk);
}

static bool take_columns(Cursor *cursor, Cursor *columns, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t size = cursor_number(cursor);
        if (size > cursor_left(cursor)) {
            return false;
        }
        columns[i] = (Cursor){cursor->next, cursor->next + size};
        cursor->next += size;
    }
    return true;
}

static bool unpack_rows(Chunk *chunk, ChunkTable *table, Cursor *columns, uint32_t count,
                        uint32_t length) {
    table->first_row = chunk->rows.size / sizeof(Row);
    if (count > CHUNK_MAX_ROWS - table->first_row) {
        return false;
    }
    table->row_count = count;
    Row row = {0};
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t wait = cursor_number(&columns[COLUMN_STARTS]);
        const uint32_t life = cursor_number(&columns[COLUMN_LENGTHS]);
        if ((uint64_t)row.start + wait + life > length) {
            return false;
        }
        row = (Row){row.id + 1 + cursor_number(&columns[COLUMN_IDS]), row.start + wait,
                    row.start + wait + life};
        *(Row *)bytes_extend(&chunk->rows, sizeof row) = row;
    }
    return true;
}

static bool unpack_texts(Chunk *chunk, const ChunkTable *table, Cursor *columns) {
    Cursor *letters = &columns[COLUMN_CHANGES];
    for (uint32_t i = 0; i < table->row_count; i++) {
        const uint32_t length = cursor_number(&columns[COLUMN_FIRSTS]);
        if (length > cursor_left(letters) || key_count(chunk) >= CHUNK_MAX_KEYS) {
            return false;
        }
        begin_curve(chunk);
        add_key(chunk, (Key){length, (uint32_t)(letters->next - chunk->plain.data)});
        letters->next += length;
    }
    return true;
}

// Leaves in each key after the first its change from the one before.
static void unpack_line_changes(Cursor *columns, const Key *first, Key *last, Segment *final) {
    Segment model = *final;
    for (Key *key = last; key > first; key--) {
        const uint32_t beats = key->time - key[-1].time;
        key->value = segment_change_over(model, beats) +
                     cursor_difference(&columns[key == last ? COLUMN_FINALS : COLUMN_CHANGES]);
        model = (Segment){beats, key->value};
        if (key == last) {
            *final = model;
        }
    }
}

static bool unpack_times(Chunk *chunk, Row row, Curve curve, Cursor *columns) {
    const uint32_t count = cursor_number(&columns[COLUMN_COUNTS]);
    if ((uint64_t)key_count(chunk) + count + 2 > CHUNK_MAX_KEYS) {
        return false;
    }
    uint32_t time = row.start;
    add_key(chunk, (Key){time, 0});
    for (uint32_t n = 0; n < count; n++) {
        const uint32_t gap = cursor_number(&columns[COLUMN_GAPS]);
        if (gap == 0 || gap > row.end - time) {
            return false;
        }
        time += gap;
        add_key(chunk, (Key){time, 0});
    }
    if (curve == CURVE_LINE && time < row.end) {
        add_key(chunk, (Key){row.end, 0});
    }
    return true;
}

static bool unpack_curves(Chunk *chunk, const ChunkTable *table, Curve curve, Cursor *columns) {
    uint32_t first_value = 0;
    Segment final = {0};
    for (uint32_t i = 0; i < table->row_count; i++) {
        const size_t first_key = key_count(chunk);
        begin_curve(chunk);
        if (!unpack_times(chunk, rows_of(chunk, table)[i], curve, columns)) {
            return false;
        }
        Key *first = (Key *)(void *)chunk->keys.data + first_key;
        Key *last = (Key *)(void *)chunk->keys.data + key_count(chunk) - 1;
        first_value += cursor_difference(&columns[COLUMN_FIRSTS]);
        first->value = first_value;
        if (curve == CURVE_LINE) {
            unpack_line_changes(columns, first, last, &final);
        }
        for (Key *key = first + 1; key <= last; key++) {
            key->value =
                key[-1].value +
                (curve == CURVE_LINE ? key->value : cursor_difference(&columns[COLUMN_CHANGES]));
        }
    }
    return true;
}

static bool unpack_table(Chunk *chunk, const StoredTable *stored, Cursor *cursor, uint32_t length) {
    const uint32_t count = cursor_number(cursor);
    if (count == 0) {
        return true;
    }
    Cursor columns[FIELD_COLUMNS];
    ChunkTable *table = stored->table != UNKNOWN ? &chunk->tables[stored->table] : NULL;
    bool is_sound = take_columns(cursor, columns, ROW_COLUMNS) &&
                    (table == NULL || unpack_rows(chunk, table, columns, count, length));
    for (uint32_t i = 0; is_sound && i < stored->field_count; i++) {
        const StoredField *field = &stored->fields[i];
        is_sound = take_columns(cursor, columns, FIELD_COLUMNS);
        if (is_sound && table != NULL && field->field != UNKNOWN) {
            table->fields[field->field] =
                (ChunkField){field, chunk->curves.size / sizeof(uint32_t)};
            is_sound = field->curve == CURVE_TEXT
                           ? unpack_texts(chunk, table, columns)
                           : unpack_curves(chunk, table, field->curve, columns);
        }
    }
    return is_sound;
}

bool chunk_unpack(Chunk *chunk, const ReplayHeader *header, uint32_t length) {
    chunk->header = header;
    chunk->rows.size = chunk->curves.size = chunk->keys.size = 0;
    memset(chunk->tables, 0, sizeof chunk->tables);
    Cursor cursor = {chunk->plain.data, chunk->plain.data + chunk->plain.size};
    for (uint32_t i = 0; i < header->layout.table_count; i++) {
        if (!unpack_table(chunk, &header->layout.tables[i], &cursor, length)) {
            return false;
        }
    }
    begin_curve(chunk);
    return true;
}

void chunk_destroy(Chunk *chunk) {
    free(chunk->plain.data);
    free(chunk->rows.data);
    free(chunk->curves.data);
    free(chunk->keys.data);
}

typedef struct {
    const Key *first, *last;
} Keys;

static Keys keys_of(const Chunk *chunk, const ChunkField *field, uint32_t row) {
    const uint32_t *curve = (const uint32_t *)(const void *)chunk->curves.data + field->first_curve;
    const Key *keys = (const Key *)(const void *)chunk->keys.data;
    return (Keys){keys + curve[row], keys + curve[row + 1] - 1};
}

static const Key *key_at(Keys keys, double time) {
    const Key *key = keys.first;
    for (size_t left = (size_t)(keys.last - keys.first) + 1; left > 1; left -= left / 2) {
        const size_t half = left / 2;
        key += key[half].time <= time ? half : 0;
    }
    return key;
}

static void read_number(const Chunk *chunk, const FieldSpec *spec, const StoredField *stored,
                        Keys keys, double time, uint8_t *out) {
    const double clock_hz = chunk->header->about.clock_hz;
    const double scale = (double)stored->scale;
    const Key *key = key_at(keys, time);
    double value = (int32_t)key->value / scale;
    double per_beat = 0;
    if (stored->curve == CURVE_CLOCK) {
        value += (time - key->time) / clock_hz;
    } else if (stored->curve == CURVE_LINE && keys.first != keys.last) {
        const Key *from = key < keys.last ? key : key - 1;
        per_beat = (int32_t)(from[1].value - from->value) / scale / (from[1].time - from->time);
        value += key < keys.last ? per_beat * (time - key->time) : 0;
    }
    field_store(spec, out, value);
    if (spec->rate_offset != 0) {
        const float rate = (float)fmin(fmax(per_beat * clock_hz, -1e5), 1e5);
        memcpy(out + spec->rate_offset, &rate, sizeof rate);
    }
}

static void read_text(const Chunk *chunk, const FieldSpec *spec, const Key *key, uint8_t *out) {
    char text[CHAT_BYTES];
    const uint32_t length = min_uint(key->time, sizeof text - 1);
    memcpy(text, chunk->plain.data + key->value, length);
    text[length] = '\0';
    text_clean((char *)out + spec->offset, spec->size, text, (size_t)spec->max);
}

// False if the row must be left out.
static bool read_field(const Chunk *chunk, const FieldSpec *spec, const ChunkField *field,
                       uint32_t row, double time, uint8_t *out) {
    const Layout *layout = &chunk->header->layout;
    if (field->stored == NULL) {
        if (spec->meaning == MEANING_INDEX) {
            field_store(spec, out, -1);
        }
        return !spec->is_required;
    }
    const Keys keys = keys_of(chunk, field, row);
    if (spec->curve == CURVE_TEXT) {
        read_text(chunk, spec, keys.first, out);
    } else if (spec->meaning == MEANING_NAME) {
        const int32_t value = layout_value(layout, spec->names, key_at(keys, time)->value);
        field_store(spec, out, max_int(value, 0));
        return value != UNKNOWN || !spec->is_required;
    } else if (spec->meaning == MEANING_SET) {
        field_store(spec, out, layout_set(layout, spec->names, key_at(keys, time)->value));
    } else {
        read_number(chunk, spec, field->stored, keys, time, out);
    }
    return true;
}

static void add_row(const Chunk *chunk, ReplayTable table, uint32_t row, double time,
                    ReplayFrame *frame) {
    const TableSpec *spec = &table_specs[table];
    if (frame->counts[table] == spec->max_rows) {
        return;
    }
    uint8_t *out = (uint8_t *)frame + spec->offset + frame->counts[table] * spec->row_size;
    memset(out, 0, spec->row_size);
    for (uint32_t i = 0; i < spec->field_count; i++) {
        const FieldSpec *field = &spec->fields[i];
        if ((field->applies == NULL || field->applies(out)) &&
            !read_field(chunk, field, &chunk->tables[table].fields[i], row, time, out)) {
            return;
        }
    }
    if (spec->id_offset != 0) {
        memcpy(out + spec->id_offset, &rows_of(chunk, &chunk->tables[table])[row].id,
               sizeof(uint32_t));
    }
    frame->counts[table]++;
}

void chunk_read_state(const Chunk *chunk, double time, ReplayFrame *frame) {
    const double beat = floor(time);
    for (ReplayTable table = 0; table < TABLE_COUNT; table++) {
        if (table_specs[table].is_instant) {
            continue;
        }
        frame->counts[table] = 0;
        for (uint32_t i = 0; i < chunk->tables[table].row_count; i++) {
            const Row *row = &rows_of(chunk, &chunk->tables[table])[i];
            if (row->start <= beat && beat <= row->end) {
                add_row(chunk, table, i, time, frame);
            }
        }
    }
    frame->match.objectives.zone_count = frame->counts[TABLE_ZONES];
}

void chunk_add_instants(const Chunk *chunk, double after, double until, ReplayFrame *frame) {
    for (ReplayTable table = 0; table < TABLE_COUNT; table++) {
        for (uint32_t i = 0; table_specs[table].is_instant && i < chunk->tables[table].row_count;
             i++) {
            const uint32_t start = rows_of(chunk, &chunk->tables[table])[i].start;
            if (start > after && start <= until) {
                add_row(chunk, table, i, start, frame);
            }
        }
    }
}
