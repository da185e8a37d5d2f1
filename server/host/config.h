// config.h: the server's settings, from the command line, the environment and a file.
#pragma once

#include <stdio.h>

#include "base/command_line.h"
#include "net/fingerprint.h"
#include "server/core/server.h"
#include "server/store/state_folder.h"
#include "server/web/web.h"
#include "settings/settings_file.h"

enum { ROTATION_MAX_MAPS = 256, SHORT_TEXT_BYTES = 32 };

// [MODE:]MAP, as a host writes it.
typedef struct {
    bool has_mode;
    Mode mode;
    char map[PATH_BYTES];
    uint32_t line; // in the settings file; 0 if it came from elsewhere
} MapChoice;

bool map_choice_parse(const char *text, MapChoice *choice, Error *error);

typedef struct {
    MapChoice *items;
    uint32_t count;
} MapChoices;

typedef struct {
    ServerPolicy policy;
    Mode mode;
    MapChoices maps;
    RuleChoices rules;
    bool votes, allowed_only;

    int32_t max_players, port;
    char bind[ADDRESS_TEXT_BYTES], http[ADDRESS_TEXT_BYTES], seed[SHORT_TEXT_BYTES]; // checked
    char web[ADDRESS_TEXT_BYTES], web_proxy[ADDRESS_TEXT_BYTES];                     // checked
    char state_dir[PATH_BYTES], report[PATH_BYTES], web_root[PATH_BYTES];
    char directory[sizeof(EndpointText)]; // checked
    Fingerprint directory_key;
    int32_t invite_number;
    bool listed, upnp;
    char results[PATH_BYTES];
    char record[PATH_BYTES];
    int32_t record_mb;
    bool warm_up;
    LogLevel log_level;
    float duration_s;

    char file[PATH_BYTES];
    bool check, print_config, list_maps, list_rules, list_commands, exit_with_stdin, child;

    SettingsWarnings warnings;  // of doubtful lines in the file
    SettingsWarnings overrides; // of its other lines that a flag wins over
} Config;

typedef struct {
    int count;
    char *const *values;
} Arguments;

extern const CommandLine config_command_line;
// The options that a file may hold, and those of them that need a restart to change.
OptionTable config_settings(void);
OptionTable config_fixed_settings(void);

Config config_defaults(void);
// Safe on a zeroed config.
void config_destroy(Config *config);

// A flag wins over SORTIE_PASSWORD, and that over the file. The arguments must be ones that
// config_command_line has accepted. The caller destroys the config, also on failure.
bool config_load(Arguments arguments, Config *config, Error *error);
// Applies a settings file in memory. `path` is never opened: it starts errors and relative paths.
bool config_parse(Config *config, const char *path, const void *bytes, size_t size, Error *error);

// Text that parses back to the setting's value. Not for `map`, which is a list.
void config_format(const Config *config, const OptionSpec *spec, char out[PATH_BYTES]);
bool config_is_path(const OptionSpec *spec);
// The `seed` setting, or an unpredictable number if there is none.
uint64_t config_seed(const Config *config);
// Where to serve HTTP. False if it is off.
bool config_http_address(const Config *config, Address *address);
// How to serve browsers, but for the log. False if that is off.
bool config_web_setup(const Config *config, WebSetup *setup);
bool config_rules_equal(const Rules *a, const Rules *b);
// Logs settings that are allowed but unlikely to do what was meant.
void config_warn(const Config *config, const Logger *log);
// The part of that which a change of difficulty calls for.
void config_warn_of_difficulty(const Config *config, const Logger *log);
