#include "server/app/listings.h"

#include <string.h>

#include "server/maps/catalog.h"
#include "settings/settings_file.h"

enum { RANGE_BYTES = 256, COMMENT_COLUMNS = 100 };

static const char *unit_of(const OptionSpec *rule) {
    return rule->value_name != NULL ? rule->value_name : "";
}

static void print_comment(FILE *out, const OptionSpec *spec, const char *unit) {
    char range[RANGE_BYTES];
    option_describe_range(spec, range, sizeof range);
    char text[1024];
    const bool has_range = range[0] != '\0';
    snprintf(text, sizeof text, "%s%s%s%s%s%s", spec->help, has_range ? " (" : "", range,
             unit[0] != '\0' ? " " : "", unit, has_range ? ")" : "");
    fputc('\n', out);
    for (const char *line = text; *line != '\0'; line += strspn(line, " ")) {
        size_t length = strlen(line);
        if (length > COMMENT_COLUMNS - 2) {
            size_t space = COMMENT_COLUMNS - 2;
            while (space > 0 && line[space] != ' ') {
                space--;
            }
            length = space > 0 ? space : length;
        }
        fprintf(out, "# %.*s\n", (int)length, line);
        line += length;
    }
}

// The printed file may be saved anywhere, so its paths must not depend on the working folder.
static void print_value(FILE *out, const char *key, const char *mode, const char *value,
                        bool is_path) {
    char folder[PATH_BYTES] = "";
    const bool is_relative =
        is_path && value[0] != '\0' && !path_is_absolute(value) && folder_working(folder);
    char text[3 * PATH_BYTES];
    snprintf(text, sizeof text, "%s%s%s%s%s", mode, mode[0] != '\0' ? ":" : "", folder,
             is_relative ? "/" : "", value);
    settings_write_line(out, key, text);
}

static void print_maps(FILE *out, const MapChoices *maps) {
    if (maps->count == 0) {
        fputs("# map = random\n", out);
    }
    for (uint32_t i = 0; i < maps->count; i++) {
        const MapChoice *choice = &maps->items[i];
        print_value(out, "map", choice->has_mode ? mode_names[choice->mode] : "", choice->map,
                    catalog_is_file(choice->map));
    }
}

void listing_print_config(FILE *out, const Config *config) {
    char value[PATH_BYTES];
    fputs("# Settings for sortie-server. Load them with --config FILE.\n", out);
    const OptionTable settings = config_settings();
    for (size_t i = 0; i < settings.count; i++) {
        const OptionSpec *spec = &settings.specs[i];
        print_comment(out, spec, "");
        if (spec->offset == offsetof(Config, maps)) {
            print_maps(out, &config->maps);
        } else {
            config_format(config, spec, value);
            print_value(out, spec->name, "", value, config_is_path(spec));
        }
    }

    fputs("\n[rules]\n# A rule that is named here no longer follows the difficulty, or a new "
          "release's default.\n# Delete those that you do not mean to change.\n",
          out);
    const Rules rules = rules_resolve(&config->rules);
    const OptionTable table = rules_table();
    for (size_t i = 0; i < table.count; i++) {
        print_comment(out, &table.specs[i], unit_of(&table.specs[i]));
        option_format(&table.specs[i], &rules, value, sizeof value);
        settings_write_line(out, table.specs[i].name, value);
    }
}

void listing_print_rotation(FILE *out, const Rotation *rotation) {
    for (uint32_t i = 0; i < rotation->count; i++) {
        const Map *map = &rotation->maps[i].map;
        if (rotation_includes(rotation, i, rotation->own_mode)) {
            fprintf(out, "map %s: %dx%d tiles, %u walls, %u spawns\n", map->name, map->width,
                    map->height, map_wall_count(map), map->spawn_count);
        }
    }
}

void listing_print_built_in_maps(FILE *out) {
    for (size_t i = 0; i < catalog_count(); i++) {
        const BuiltInMap *map = catalog_at(i);
        fputs(map->name, out);
        char separator = ' ';
        for (Mode mode = 0; mode < MODE_COUNT; mode++) {
            if (map->suits[mode]) {
                fprintf(out, "%c%s", separator, mode_names[mode]);
                separator = ',';
            }
        }
        fprintf(out, " %s\n", map->side_view ? "side" : "top");
    }
}

void listing_print_rules(FILE *out) {
    fputs("# Rules\n\n"
          "<!-- Made by `sortie-server --list-rules > docs/rules.md`. -->\n\n"
          "Every figure of the game is a rule. Set one with `--set RULE=VALUE`, under `[rules]` in "
          "the\nsettings file, or with the console's `set` while people play. The server sends the "
          "rules to its\nclients. A rule that you have not set takes the default of the "
          "`difficulty`. A tick is 1/60 s.\n"
          "A length of time may have a unit of its own, as in `time-limit=5m` or "
          "`max-rewind=0.2s`.\n\n"
          "| Rule | Unit | Range | Normal | Classic | Meaning |\n"
          "| --- | --- | --- | --- | --- | --- |\n",
          out);
    const Rules normal = rules_preset(DIFFICULTY_NORMAL);
    const Rules classic = rules_preset(DIFFICULTY_CLASSIC);
    const OptionTable table = rules_table();
    for (size_t i = 0; i < table.count; i++) {
        const OptionSpec *spec = &table.specs[i];
        char range[RANGE_BYTES];
        char normal_value[SHORT_TEXT_BYTES];
        char classic_value[SHORT_TEXT_BYTES];
        option_describe_range(spec, range, sizeof range);
        option_format(spec, &normal, normal_value, sizeof normal_value);
        option_format(spec, &classic, classic_value, sizeof classic_value);
        fprintf(out, "| `%s` | %s | %s | %s | %s | %s |\n", spec->name, unit_of(spec), range,
                normal_value, classic_value, spec->help);
    }
}
