#include "client/ui/profile/settings.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "settings/stored_format.h"

enum { MAX_SIDE = 8192 };
// The first rows of the table are always written to the file; the rest only if they were set there.
enum { PREFERENCE_COUNT = 12 };

static const char *const device_sections[DEVICE_COUNT] = {"keyboard", "gamepad"};

static const char *const color_names[PLAYER_COLORS + 2] = {
    "any",  "sky", "gold", "pink",  "green",  "violet", "orange",
    "teal", "red", "lime", "white", "indigo", "sand",   NULL};

static bool parse_size(void *field, const char *text, Error *error) {
    char *end = NULL;
    const long width = strtol(text, &end, 10);
    end += strspn(end, " ");
    const long height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    if (*end != '\0' || width < MIN_WINDOW_WIDTH || height < MIN_WINDOW_HEIGHT ||
        width > MAX_SIDE || height > MAX_SIDE) {
        return error_set(error, "size must be WIDTHxHEIGHT, from %dx%d to %dx%d, not '%.40s'",
                         MIN_WINDOW_WIDTH, MIN_WINDOW_HEIGHT, MAX_SIDE, MAX_SIDE, text);
    }
    *(WindowSize *)field = (WindowSize){(int32_t)width, (int32_t)height};
    return true;
}

static bool parse_rule(void *field, const char *text, Error *error) {
    RuleOverrides *rules = field;
    RuleChoices trial = {0};
    if (!rules_choose_assignment(&trial, text, error)) {
        return false;
    }
    if (rules->count == MAX_RULE_OVERRIDES || strlen(text) >= RULE_OVERRIDE_BYTES) {
        return error_set(error, "set takes at most %d rules of %d characters each",
                         MAX_RULE_OVERRIDES, RULE_OVERRIDE_BYTES - 1);
    }
    text_copy(rules->assignments[rules->count++], RULE_OVERRIDE_BYTES, text);
    return true;
}

#define FIELD(field) OPTION_FIELD(Settings, field)

// clang-format off
static const OptionSpec specs[] = {
    {"name", OPTION_TEXT, FIELD(name), .default_text = "", .value_name = "TEXT",
     .help = "Your name in the game; your login name if empty."},
    {"colour", OPTION_ENUM, FIELD(color), .choices = color_names, .default_text = "any",
     .value_name = "COLOUR", .help = "What you wear, in a mode without teams."},
    {"size", OPTION_CUSTOM, FIELD(size), .parse = parse_size, .default_text = "1280x720",
     .value_name = "WxH", .help = "The size of the window. The default shrinks to fit the screen."},
    {"fullscreen", OPTION_BOOL, FIELD(fullscreen), .default_text = "no",
     .help = "Fill the screen."},
    {"volume", OPTION_INT, FIELD(volume_percent), .max = 100, .default_text = "70",
     .value_name = "PERCENT", .help = "How loud the game is."},
    {"music-volume", OPTION_INT, FIELD(music_percent), .max = 100, .default_text = "60",
     .value_name = "PERCENT", .help = "How loud the music is, within the volume."},
    {"screen-shake", OPTION_BOOL, FIELD(screen_shake), .default_text = "yes",
     .help = "Explosions shake the picture, unless this is set to no."},
    {"pointer-steering", OPTION_BOOL, FIELD(pointer_steering), .default_text = "no",
     .help = "Head for the mouse pointer."},
    {"dead-zone", OPTION_INT, FIELD(dead_zone_percent), .max = 60, .default_text = "20",
     .value_name = "PERCENT", .help = "How far a gamepad's stick must lean to count."},
    {"no-discovery", OPTION_BOOL, FIELD(no_discovery), .default_text = "no",
     .help = "Never broadcast to look for servers."},
    {"directory", OPTION_CUSTOM, FIELD(directory), .parse = endpoint_parse_directory_option,
     .default_text = "", .value_name = "ADDRESS",
     .help = "Where Join finds internet games, and Host gets its invite. There is none by default."},
    {"upnp", OPTION_BOOL, FIELD(upnp), .default_text = "no",
     .help = "Host asks the router to forward the game's ports."},

    {"config", OPTION_TEXT, FIELD(config.text), .default_text = "", .value_name = "FILE",
     .help = "Keep settings in this file, not in ~/.config/sortie/settings.ini."},
    {"password", OPTION_TEXT, FIELD(password), .default_text = "", .value_name = "TEXT",
     .help = "The server's password. It may also come from SORTIE_PASSWORD."},
    {"fingerprint", OPTION_CUSTOM, FIELD(fingerprint), .parse = fingerprint_parse_option,
     .value_name = "TEXT", .help = "Join only the server with this key."},
    {"spectate", OPTION_BOOL, FIELD(spectate), .default_text = "no",
     .help = "Join to watch."},
    {"solo", OPTION_BOOL, FIELD(solo), .default_text = "no",
     .help = "Start a server with bots on loopback, and join it."},
    {"mode", OPTION_ENUM, FIELD(match.mode), .choices = mode_names, .default_text = "coop",
     .value_name = "MODE", .help = "With --solo: the game mode."},
    {"map", OPTION_TEXT, FIELD(match.map), .default_text = "", .value_name = "MAP",
     .help = "With --solo: a built-in map, a Tiled file, random or random:WxH."},
    {"bots", OPTION_INT, FIELD(match.bots), .max = MAX_PLAYERS, .default_text = "4",
     .value_name = "N", .help = "With --solo: bots fill the match to this many players."},
    {"bot-skill", OPTION_ENUM, FIELD(match.bot_skill), .choices = bot_skill_names,
     .default_text = "normal", .value_name = "SKILL", .help = "With --solo: how well bots play."},
    {"set", OPTION_CUSTOM, FIELD(match.rules), .parse = parse_rule, .value_name = "RULE=VALUE",
     .help = "With --solo: a game rule, such as difficulty=classic. Repeatable."},
    IMPAIRMENT_OPTIONS(Settings, impairment),
    {"autopilot", OPTION_BOOL, FIELD(autopilot), .default_text = "no",
     .help = "A bot plays for you."},
    {"duration", OPTION_FLOAT, FIELD(duration_s), .max = 1e6, .default_text = "0",
     .value_name = "SECONDS",
     .help = "Quit after this long and print the scores; 0 for never. A failed join then exits 1."},
    {"screenshot", OPTION_TEXT, FIELD(screenshot.text), .default_text = "", .value_name = "FILE",
     .help = "Save the last frame as a PNG."},
    {"replay", OPTION_TEXT, FIELD(replay.text), .default_text = "", .value_name = "FILE",
     .help = "Watch this replay."},
    {"at", OPTION_FLOAT, FIELD(at_s), .max = 1e6, .default_text = "0", .value_name = "SECONDS",
     .help = "With --replay: start at this moment."},
    {"describe", OPTION_BOOL, FIELD(describe), .default_text = "no",
     .help = "With --replay: print its line of results, and open no window."},
    {"replay-size", OPTION_INT, FIELD(replay_mb), .max = 100000, .default_text = "200",
     .value_name = "MB", .help = "The disk for your recent rounds. 0 records none."},
};
// clang-format on

OptionTable settings_table(void) {
    return (OptionTable){specs, COUNT_OF(specs)};
}

Settings settings_default(void) {
    Settings settings = {.bindings = bindings_default()};
    options_set_defaults(settings_table(), &settings);
    return settings;
}

typedef struct {
    Settings *settings;
    ActionSet named[DEVICE_COUNT];
} Loading;

static bool take_binding(Loading *loading, Device device, const Setting *setting, Error *error) {
    Action action = 0;
    if (!action_find(setting->key, &action, error)) {
        return false;
    }
    loading->named[device] |= action_bit(action);
    return bindings_parse(&loading->settings->bindings, device, setting->key, setting->value,
                          error);
}

static bool take_setting(void *context, const Setting *setting, Error *error) {
    Loading *loading = context;
    Settings *settings = loading->settings;
    for (Device device = 0; device < DEVICE_COUNT; device++) {
        if (strcmp(setting->section, device_sections[device]) == 0) {
            return take_binding(loading, device, setting, error);
        }
    }
    if (setting->section[0] != '\0') {
        return error_set(error, "there is no section [%.40s], only [keyboard] and [gamepad]",
                         setting->section);
    }
    if (stored_format_is_key(setting)) {
        return stored_format_check(setting, error);
    }
    const OptionSpec *spec = options_find(settings_table(), setting->key);
    if (spec == NULL) {
        return error_set(error, "there is no setting '%.40s'; the nearest is '%s'", setting->key,
                         options_nearest(settings_table(), setting->key));
    }
    if (spec->type == OPTION_TEXT) {
        setting_warn_if_cut(setting);
    }
    return option_parse(spec, settings, setting->value, error);
}

bool settings_load(Settings *settings, const char *path, Error *error) {
    Loading loading = {.settings = settings};
    const bool is_whole = settings_read(path, take_setting, &loading, error);
    for (Device device = 0; device < DEVICE_COUNT; device++) {
        bindings_yield_to(&settings->bindings, device, loading.named[device]);
    }
    return is_whole;
}

static const void *field_of(const Settings *settings, const OptionSpec *spec) {
    return (const char *)settings + spec->offset;
}

static bool option_differs(const OptionSpec *spec, const Settings *a, const Settings *b) {
    if (spec->type == OPTION_TEXT || spec->parse == endpoint_parse_directory_option) {
        return strcmp(field_of(a, spec), field_of(b, spec)) != 0;
    }
    const size_t size = spec->type == OPTION_FLOAT ? sizeof(float) : spec->size;
    return memcmp(field_of(a, spec), field_of(b, spec), size) != 0;
}

static void write_option(FILE *file, const OptionSpec *spec, const Settings *settings) {
    fprintf(file, "\n# %s\n", spec->help);
    if (spec->parse == parse_rule) {
        for (uint32_t i = 0; i < settings->match.rules.count; i++) {
            settings_write_line(file, spec->name, settings->match.rules.assignments[i]);
        }
        return;
    }
    char value[PATH_BYTES];
    option_format(spec, settings, value, sizeof value);
    if (spec->parse == parse_size) {
        snprintf(value, sizeof value, "%dx%d", settings->size.width, settings->size.height);
    } else if (spec->parse == fingerprint_parse_option) {
        text_copy(value, sizeof value, settings->fingerprint.text);
    } else if (spec->parse == endpoint_parse_directory_option) {
        text_copy(value, sizeof value, settings->directory);
    }
    settings_write_line(file, spec->name, value);
}

static void write_settings(FILE *file, const void *context) {
    const Settings *settings = context;
    const Settings defaults = settings_default();
    stored_format_write(file, "Sortie's settings. The Settings menu rewrites this file.");
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        if (i < PREFERENCE_COUNT || option_differs(&specs[i], settings, &defaults)) {
            write_option(file, &specs[i], settings);
        }
    }
    fputs("\n# Keys are named for their place on a US keyboard, whatever your layout.", file);
    for (Device device = 0; device < DEVICE_COUNT; device++) {
        fprintf(file, "\n[%s]\n", device_sections[device]);
        for (Action action = 0; action < ACTION_COUNT; action++) {
            settings_write_line(file, action_name(action),
                                bindings_format(&settings->bindings, action, device).text);
        }
    }
}

bool settings_save(const Settings *settings, const char *path, Error *error) {
    return file_save(path, FILE_REPLACE, write_settings, settings, error);
}

bool settings_copy_changes(Settings *target, const Settings *before, const Settings *after) {
    bool changed = memcmp(&before->bindings, &after->bindings, sizeof after->bindings) != 0;
    target->bindings = after->bindings;
    for (size_t i = 0; i < PREFERENCE_COUNT; i++) {
        if (option_differs(&specs[i], before, after)) {
            memcpy((char *)target + specs[i].offset, field_of(after, &specs[i]), specs[i].size);
            changed = true;
        }
    }
    return changed;
}
