#include "server/host/config.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "platform/file.h"
#include "platform/program.h"
#include "server/maps/catalog.h"

Config config_defaults(void) {
    Config config = {0};
    options_set_defaults(config_command_line.options, &config);
    return config;
}

void config_destroy(Config *config) {
    free(config->maps.items);
    config->maps = (MapChoices){0};
}

enum { SETTINGS_MAX = 64 };

typedef struct {
    Config *config;
    // Where each row of the two tables was last set; 0 if it was not.
    uint32_t setting_lines[SETTINGS_MAX], rule_lines[RULES_MAX];
} FileReader;

static bool value_is_equal(const OptionSpec *spec, const Config *a, const Config *b) {
    char first[PATH_BYTES];
    char second[PATH_BYTES];
    config_format(a, spec, first);
    config_format(b, spec, second);
    return strcmp(first, second) == 0;
}

static bool rule_is_equal(const OptionSpec *spec, const Rules *a, const Rules *b) {
    return memcmp((const char *)a + spec->offset, (const char *)b + spec->offset, spec->size) == 0;
}

// For a line that was accepted.
static void note_line(const OptionSpec *spec, const Setting *setting, uint32_t *last_line) {
    const bool is_list = spec->offset == offsetof(Config, maps) && spec->type == OPTION_CUSTOM;
    if (*last_line != 0 && !is_list) {
        settings_warn(setting->warnings, "%s:%u: %s is set again, so line %u has no effect",
                      setting->file, setting->line, spec->name, *last_line);
    }
    *last_line = setting->line;
    const double number = strtod(setting->value, NULL);
    // A fraction such as 1.125 is surely meant; 1.200 seconds may well be twenty minutes.
    if (spec->type == OPTION_FLOAT && option_looks_grouped(setting->value) &&
        setting->value[strlen(setting->value) - 1] == '0' && number * 1000 <= spec->max) {
        settings_warn(setting->warnings, "%s:%u: %s is read as %g; for thousands, write %.0f",
                      setting->file, setting->line, spec->name, number, number * 1000);
    }
}

// Makes a path that was written in `file` mean the same from the working folder.
static bool anchor_path(char path[PATH_BYTES], const char *file, Error *error) {
    for (char *slash = strchr(path, '\\'); slash != NULL; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    const int folder_length = (int)(path_last_part(file) - file);
    const char *home = folder_home();
    char anchored[PATH_BYTES];
    int length = 0;
    if (strncmp(path, "~/", 2) == 0 && home != NULL) {
        length = snprintf(anchored, sizeof anchored, "%s%s", home, path + 1);
    } else if (path[0] != '\0' && !path_is_absolute(path) && folder_length > 0) {
        length = snprintf(anchored, sizeof anchored, "%.*s%s", folder_length, file, path);
    } else {
        return true;
    }
    return length < PATH_BYTES
               ? text_copy(path, PATH_BYTES, anchored)
               : error_set(error, "the path is too long; the limit is %d bytes", PATH_BYTES - 1);
}

static bool take_setting(FileReader *reader, const Setting *setting, Error *error) {
    Config *config = reader->config;
    const OptionSpec *spec = options_find(config_settings(), setting->key);
    if (spec == NULL && options_find(rules_table(), setting->key) != NULL) {
        return error_set(error, "%s is a rule, so it belongs under [rules]", setting->key);
    }
    if (spec == NULL && options_find(config_command_line.options, setting->key) != NULL) {
        return error_set(error, "%s is for the command line only", setting->key);
    }
    if (spec == NULL) {
        return error_set(error, "there is no setting '%.80s'; the nearest is %s", setting->key,
                         options_nearest(config_settings(), setting->key));
    }
    if (!option_parse(spec, config, setting->value, error)) {
        return false;
    }
    note_line(spec, setting, &reader->setting_lines[spec - config_settings().specs]);
    if (spec->offset == offsetof(Config, policy.name) ||
        spec->offset == offsetof(Config, policy.motd) || config_is_path(spec)) {
        setting_warn_if_cut(setting);
    }
    if (spec->offset == offsetof(Config, maps)) {
        MapChoice *choice = &config->maps.items[config->maps.count - 1];
        choice->line = setting->line;
        return !catalog_is_file(choice->map) || anchor_path(choice->map, setting->file, error);
    }
    return !config_is_path(spec) ||
           anchor_path((char *)config + spec->offset, setting->file, error);
}

static bool take_line(void *context, const Setting *setting, Error *error) {
    FileReader *reader = context;
    if (setting->section[0] == '\0' || strcmp(setting->section, "server") == 0) {
        return take_setting(reader, setting, error);
    }
    if (strcmp(setting->section, "rules") != 0) {
        return error_set(error, "there is no section [%s]; there are [server] and [rules]",
                         setting->section);
    }
    if (options_find(config_settings(), setting->key) != NULL) {
        return error_set(error, "%s is not a rule, so it belongs above [rules] or under [server]",
                         setting->key);
    }
    if (!rules_choose(&reader->config->rules, setting->key, setting->value, error)) {
        return false;
    }
    const OptionSpec *spec = options_find(rules_table(), setting->key);
    note_line(spec, setting, &reader->rule_lines[spec - rules_table().specs]);
    return true;
}

static bool parse_file(FileReader *reader, const char *path, const void *bytes, size_t size,
                       Error *error) {
    assert(config_settings().count <= SETTINGS_MAX);
    return settings_parse(path, bytes, size, take_line, reader, &reader->config->warnings, error);
}

bool config_parse(Config *config, const char *path, const void *bytes, size_t size, Error *error) {
    return parse_file(&(FileReader){.config = config}, path, bytes, size, error);
}

static bool read_file(FileReader *reader, const char *path, Error *error) {
    FileBytes bytes;
    const bool parsed = file_read(path, SETTINGS_MAX_BYTES, &bytes, error) &&
                        parse_file(reader, path, bytes.data, bytes.size, error);
    free(bytes.data);
    return parsed;
}

// A host who changes a password in the file believes that the old one has stopped working.
static void warn_of_password(Config *config, uint32_t line, const char *from_environment) {
    const bool is_from_environment =
        from_environment != NULL && strcmp(config->policy.password, from_environment) == 0;
    settings_warn(&config->warnings,
                  "%s:%u: this password has no effect, since %s wins over it until the server "
                  "starts without that",
                  config->file, line, is_from_environment ? "SORTIE_PASSWORD" : "--password");
}

// Compares the settings in effect with those that the file alone gave.
static void note_overrides(const FileReader *reader, const Config *written, bool flags_name_maps,
                           const char *password) {
    Config *config = reader->config;
    const OptionTable settings = config_settings();
    for (size_t i = 0; i < settings.count; i++) {
        const OptionSpec *spec = &settings.specs[i];
        const uint32_t line = reader->setting_lines[i];
        const bool is_maps = spec->offset == offsetof(Config, maps);
        if (line == 0 || (is_maps ? !flags_name_maps : value_is_equal(spec, written, config))) {
            continue;
        }
        if (spec->offset == offsetof(Config, policy.password) &&
            written->policy.password[0] != '\0') {
            warn_of_password(config, line, password);
        } else if (spec->offset == offsetof(Config, policy.password)) {
            settings_warn(&config->overrides, "%s:%u: SORTIE_PASSWORD or --password still applies",
                          config->file, line);
        } else {
            settings_warn(&config->overrides, "%s:%u: --%s wins over this line", config->file, line,
                          spec->name);
        }
    }
    const OptionTable rules = rules_table();
    for (size_t i = 0; i < rules.count; i++) {
        if (reader->rule_lines[i] != 0 &&
            !rule_is_equal(&rules.specs[i], &written->rules.values, &config->rules.values)) {
            settings_warn(&config->overrides, "%s:%u: --set %s wins over this line", config->file,
                          reader->rule_lines[i], rules.specs[i].name);
        }
    }
}

static void apply_flags(Arguments arguments, Config *config) {
    ExitCode code = EXIT_OK;
    command_line_parse(&config_command_line, arguments.count, arguments.values, config, &code);
}

// systemd names /etc/sortie here for a unit with ConfigurationDirectory=sortie.
static void find_service_file(char out[PATH_BYTES]) {
    const char *folder = program_variable("CONFIGURATION_DIRECTORY");
    if (folder == NULL || snprintf(out, PATH_BYTES, "%s/server.ini", folder) >= PATH_BYTES ||
        !file_exists(out)) {
        out[0] = '\0';
    }
}

bool config_load(Arguments arguments, Config *config, Error *error) {
    Config flags = config_defaults();
    find_service_file(flags.file);
    apply_flags(arguments, &flags);
    const bool flags_name_maps = flags.maps.count > 0;
    config_destroy(&flags);

    *config = config_defaults();
    text_copy(config->file, sizeof config->file, flags.file);
    FileReader reader = {.config = config};
    if (flags.file[0] != '\0' && !read_file(&reader, flags.file, error)) {
        return false;
    }
    const Config written = *config;
    const char *password = program_variable("SORTIE_PASSWORD");
    if (password != NULL && password[0] != '\0' &&
        !option_parse(options_find(config_settings(), "password"), config, password, error)) {
        return error_prefix(error, "SORTIE_PASSWORD: ");
    }
    if (flags_name_maps) {
        config->maps.count = 0;
    }
    apply_flags(arguments, config);
    note_overrides(&reader, &written, flags_name_maps, password);
    return true;
}

bool config_rules_equal(const Rules *a, const Rules *b) {
    const OptionTable table = rules_table();
    for (size_t i = 0; i < table.count; i++) {
        if (!rule_is_equal(&table.specs[i], a, b)) {
            return false;
        }
    }
    return true;
}

// Whether the rules have the other difficulty's value wherever it differs from their own.
static bool rules_follow(const Rules *rules, Difficulty difficulty) {
    const Rules own = rules_preset(rules->difficulty);
    const Rules other = rules_preset(difficulty);
    const OptionTable table = rules_table();
    for (size_t i = 0; i < table.count; i++) {
        const OptionSpec *spec = &table.specs[i];
        if (spec->offset != offsetof(Rules, difficulty) && !rule_is_equal(spec, &own, &other) &&
            !rule_is_equal(spec, rules, &other)) {
            return false;
        }
    }
    return true;
}

// Changing only `difficulty` in the output of --print-config changes nothing else.
static bool rules_hide_difficulty(const Rules *rules) {
    for (Difficulty other = 0; other < DIFFICULTY_COUNT; other++) {
        if (other != rules->difficulty && rules_follow(rules, other)) {
            return true;
        }
    }
    return false;
}

void config_warn(const Config *config, const Logger *log) {
    settings_log_warnings(&config->warnings, log);
    if (config->policy.bots > config->max_players) {
        log_write(log, LOG_WARNING, "bots is %d, but max-players leaves room for only %d",
                  config->policy.bots, config->max_players);
    }
    if (config->listed && config->directory[0] == '\0') {
        log_write(log, LOG_WARNING, "listed has no effect without a directory");
    }
    config_warn_of_difficulty(config, log);
}

void config_warn_of_difficulty(const Config *config, const Logger *log) {
    const Rules rules = rules_resolve(&config->rules);
    if (rules_hide_difficulty(&rules)) {
        log_write(log, LOG_WARNING,
                  "difficulty has no effect, since each rule that it changes is also set by name");
    }
}
