// settings.h: all that can be set by flag, in the settings file or in the Settings menu.
#pragma once

#include "ai/brain.h"
#include "base/options.h"
#include "client/ui/input/bindings.h"
#include "net/address.h"
#include "net/bad_path.h"
#include "net/fingerprint.h"
#include "platform/folder.h"
#include "protocol/social.h"

enum { MAX_RULE_OVERRIDES = 32, RULE_OVERRIDE_BYTES = 80 };
enum { MIN_WINDOW_WIDTH = 320, MIN_WINDOW_HEIGHT = 240 };

typedef struct {
    int32_t width, height;
} WindowSize;

typedef struct {
    uint32_t count;
    char assignments[MAX_RULE_OVERRIDES][RULE_OVERRIDE_BYTES]; // RULE=VALUE
} RuleOverrides;

typedef int32_t ColorWish; // as in protocol/social.h

// The match that a server of our own starts with.
typedef struct {
    Mode mode;
    char map[PATH_BYTES]; // empty leaves it to the server
    int32_t bots;         // fill the match to this many players
    BotSkill bot_skill;
    RuleOverrides rules;
} MatchChoice;

typedef struct {
    char name[4 * NAME_BYTES]; // as given; the server cuts it
    WindowSize size;
    bool fullscreen;
    ColorWish color;
    int32_t volume_percent, music_percent;
    bool screen_shake;
    bool pointer_steering;
    int32_t dead_zone_percent;
    bool no_discovery;
    char directory[sizeof(EndpointText)]; // checked; empty for none
    bool upnp;
    Bindings bindings;

    Path config;
    Endpoint server; // its host is empty unless one was given
    char password[PASSWORD_BYTES];
    Fingerprint fingerprint; // zeroed unless one was given
    bool spectate;
    bool solo;
    MatchChoice match;
    Impairment impairment;
    bool autopilot;
    float duration_s; // 0 for no limit
    Path screenshot;
    Path replay;
    float at_s;
    bool describe;
    int32_t replay_mb;
} Settings;

OptionTable settings_table(void);
Settings settings_default(void);

// Reads the file over `settings`. After a failure they are half changed.
bool settings_load(Settings *settings, const char *path, Error *error);
bool settings_save(const Settings *settings, const char *path, Error *error);
// Copies into `target` what differs between `before` and `after`. False if nothing does.
bool settings_copy_changes(Settings *target, const Settings *before, const Settings *after);
