#include "sim/content/presets.h"

#include <stddef.h>

const char *const preset_names[PRESET_COUNT + 1] = {"none",        "ricochet", "missile-storm",
                                                    "bullet-hell", "war",      NULL};

// clang-format off
const PresetSpec preset_specs[PRESET_COUNT] = {
    [PRESET_NONE] = {.title = "Standard", .blurb = "", .mode = MODE_COOP, .players = 4},
    [PRESET_RICOCHET] = {
        .title = "Ricochet",
        .blurb = "Shells bounce eight times, and one is enough. Play the walls.",
        .mode = MODE_DEATHMATCH, .players = 6,
        .rules = {{"shell-bounces", "8"}, {"shell-life", "5"}, {"armour", "60"}, {"repair", "40"},
                  {"shell-damage", "60"}, {"cannon-reload", "1.2"}, {"homing-reload", "15"}}},
    [PRESET_MISSILE_STORM] = {
        .title = "Missile Storm",
        .blurb = "Missiles reload in a second, and the cannon hardly does. Keep moving.",
        .mode = MODE_DEATHMATCH, .players = 8,
        .rules = {{"homing-reload", "1"}, {"homing-damage", "10"}, {"lock-cone", "240"},
                  {"lock-time", "0.2"}, {"cannon-reload", "4"}, {"launcher-reload", "1.2"}}},
    [PRESET_BULLET_HELL] = {
        .title = "Bullet Hell",
        .blurb = "Straight to a boss, who fills the screen with slow shots. You get nine lives.",
        .mode = MODE_COOP, .players = 3,
        .rules = {{"start-wave", "5"}, {"pattern-rate", "2.5"}, {"pattern-speed", "0.7"},
                  {"tower-reload", "0.3"}, {"tower-shot-speed", "260"}, {"plane-lives", "9"}}},
    [PRESET_WAR] = {
        .title = "100-player war",
        .blurb = "Fifty a side, in tanks and planes, for seven zones. Bots fill the ranks.",
        .mode = MODE_CONQUEST, .map = "heartland", .players = 100,
        .rules = {{"time-limit", "600"}}},
};
// clang-format on
