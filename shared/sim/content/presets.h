// presets.h: named ways to play, each a row of rules. The `preset` rule chooses one.
#pragma once

#include "sim/content/mode_spec.h"

typedef enum {
    PRESET_NONE,
    PRESET_RICOCHET,
    PRESET_MISSILE_STORM,
    PRESET_BULLET_HELL,
    PRESET_WAR,
    PRESET_COUNT
} Preset;

enum { PRESET_MAX_RULES = 10 };

typedef struct {
    const char *title, *blurb;
    // What the menu proposes with it. A NULL map is all that suit the mode.
    Mode mode;
    int32_t players;
    const char *map;
    const char *rules[PRESET_MAX_RULES][2]; // names and values, for those that the host has not set
} PresetSpec;

extern const PresetSpec preset_specs[PRESET_COUNT];
// As hosts type them. Ends with NULL.
extern const char *const preset_names[PRESET_COUNT + 1];
