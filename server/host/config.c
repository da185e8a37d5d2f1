#include "server/host/config.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/settings_file.h"
#include "base/text.h"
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

typedef struct {
    Config *config;
    const char *path;
} FileReader;

// Makes a path that was written in `file` mean the same from the working folder.
static bool anchor_path(char path[PATH_BYTES], const char *file, Error *error) {
    for (char *slash = strchr(path, '\\'); slash != NULL; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    const char *folder_end = strrchr(file, '/');
    const char *home = getenv("HOME");
    char anchored[PATH_BYTES];
    int length = 0;
    if (strncmp(path, "~/", 2) == 0 && home != NULL) {
        length = snprintf(anchored, sizeof anchored, "%s%s", home, path + 1);
    } else if (path[0] != '\0' && path[0] != '/' && folder_end != NULL) {
        length =
            snprintf(anchored, sizeof anchored, "%.*s/%s", (int)(folder_end - file), file, path);
    } else {
        return true;
    }
    return length < PATH_BYTES
               ? text_copy(path, PATH_BYTES, anchored)
               : error_set(error, "the path is too long; the limit is %d bytes", PATH_BYTES - 1);
}

static bool take_setting(const FileReader *reader, const Setting *setting, Error *error) {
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
    if (spec->offset == offsetof(Config, maps)) {
        MapChoice *choice = &config->maps.items[config->maps.count - 1];
        choice->line = setting->line;
        return !catalog_is_file(choice->map) || anchor_path(choice->map, reader->path, error);
    }
    return !config_is_path(spec) || anchor_path((char *)config + spec->offset, reader->path, error);
}

static bool take_line(void *context, const Setting *setting, Error *error) {
    const FileReader *reader = context;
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
    return rules_choose(&reader->config->rules, setting->key, setting->value, error);
}

bool config_parse(Config *config, const char *path, const void *bytes, size_t size, Error *error) {
    return settings_parse(path, bytes, size, take_line, &(FileReader){config, path}, error);
}

static void apply_flags(Arguments arguments, Config *config) {
    ExitCode code = EXIT_OK;
    command_line_parse(&config_command_line, arguments.count, arguments.values, config, &code);
}

// systemd names /etc/sortie here for a unit with ConfigurationDirectory=sortie.
static void find_service_file(char out[PATH_BYTES]) {
    const char *folder = getenv("CONFIGURATION_DIRECTORY");
    if (folder == NULL || snprintf(out, PATH_BYTES, "%s/server.ini", folder) >= PATH_BYTES ||
        access(out, F_OK) != 0) {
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
    if (flags.file[0] != '\0' &&
        !settings_read(flags.file, take_line, &(FileReader){config, flags.file}, error)) {
        return false;
    }
    const char *password = getenv("SORTIE_PASSWORD");
    if (password != NULL && password[0] != '\0' &&
        !option_parse(options_find(config_settings(), "password"), config, password, error)) {
        return error_prefix(error, "SORTIE_PASSWORD: ");
    }
    if (flags_name_maps) {
        config->maps.count = 0;
    }
    apply_flags(arguments, config);
    return true;
}

static bool rule_is_equal(const OptionSpec *spec, const Rules *a, const Rules *b) {
    return memcmp((const char *)a + spec->offset, (const char *)b + spec->offset, spec->size) == 0;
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

// Changing only `difficulty` in the output of --print-config changes nothing else.
static bool rules_hide_difficulty(const Rules *rules) {
    const Rules own = rules_preset(rules->difficulty);
    const Rules other = rules_preset(rules->difficulty == DIFFICULTY_NORMAL ? DIFFICULTY_CLASSIC
                                                                            : DIFFICULTY_NORMAL);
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

void config_warn(const Config *config, const Logger *log) {
    if (config->policy.bots > config->max_players) {
        log_write(log, LOG_WARNING, "bots is %d, but max-players leaves room for only %d",
                  config->policy.bots, config->max_players);
    }
    const Rules rules = rules_resolve(&config->rules);
    if (rules_hide_difficulty(&rules)) {
        log_write(log, LOG_WARNING,
                  "difficulty has no effect, since each rule that it changes is also set by name");
    }
}
