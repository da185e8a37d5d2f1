#include "sim/content/boss_spec.h"

// A short rest lays the next move over the shots that are still in the air.
// clang-format off
const BossSpec boss_specs[BOSS_COUNT] = {
    {"Iron Keep", {{
        {SHOT_RING, .repeats = 3, .every_ticks = 45, .rest_ticks = 60, .turn_deg = 10},
        {SHOT_FAN, .repeats = 3, .every_ticks = 35, .rest_ticks = 60, .aimed = true},
        {SHOT_SPIRAL, .repeats = 2, .every_ticks = 96, .rest_ticks = 140, .turn_deg = 16},
        {SHOT_SPEEDING, .repeats = 4, .every_ticks = 25, .rest_ticks = 80, .aimed = true},
    }, { // fans through its spirals
        {SHOT_SPIRAL, .repeats = 1, .every_ticks = 0, .rest_ticks = 30, .turn_deg = 0},
        {SHOT_FAN, .repeats = 3, .every_ticks = 35, .rest_ticks = 50, .aimed = true},
        {SHOT_RING, .repeats = 4, .every_ticks = 34, .rest_ticks = 20, .turn_deg = 5},
        {SHOT_SPEEDING, .repeats = 4, .every_ticks = 25, .rest_ticks = 80, .aimed = true},
    }}},
    {"Night Manta", {{
        {SHOT_POLAR, .repeats = 3, .every_ticks = 55, .rest_ticks = 70, .turn_deg = 15},
        {SHOT_FALLING, .repeats = 4, .every_ticks = 35, .rest_ticks = 70, .turn_deg = 4},
        {SHOT_CURVING, .repeats = 4, .every_ticks = 40, .rest_ticks = 70, .turn_deg = 15},
        {SHOT_SLOWING, .repeats = 3, .every_ticks = 50, .rest_ticks = 100, .turn_deg = 11},
    }, { // rains on its whirlpools
        {SHOT_POLAR, .repeats = 2, .every_ticks = 45, .rest_ticks = 20, .turn_deg = 15},
        {SHOT_FALLING, .repeats = 4, .every_ticks = 30, .rest_ticks = 60, .turn_deg = 8},
        {SHOT_SLOWING, .repeats = 2, .every_ticks = 40, .rest_ticks = 20, .turn_deg = 11},
        {SHOT_CURVING, .repeats = 4, .every_ticks = 36, .rest_ticks = 90, .turn_deg = 15},
    }}},
    {"Red Star", {{
        {SHOT_BOUNCING, .repeats = 3, .every_ticks = 45, .rest_ticks = 110, .turn_deg = 15},
        {SHOT_BOUNCE_AIM, .repeats = 3, .every_ticks = 50, .rest_ticks = 110, .turn_deg = 20},
        {SHOT_BOUNCING_OPEN, .repeats = 3, .every_ticks = 45, .rest_ticks = 100, .turn_deg = 8},
        {SHOT_FAN, .repeats = 5, .every_ticks = 25, .rest_ticks = 70, .aimed = true},
    }, { // hunts you among its bouncing shots
        {SHOT_BOUNCING, .repeats = 3, .every_ticks = 40, .rest_ticks = 25, .turn_deg = 15},
        {SHOT_SPEEDING, .repeats = 4, .every_ticks = 30, .rest_ticks = 70, .aimed = true},
        {SHOT_BOUNCE_AIM, .repeats = 3, .every_ticks = 40, .rest_ticks = 30, .turn_deg = 20},
        {SHOT_SPIRAL, .repeats = 1, .every_ticks = 0, .rest_ticks = 150, .turn_deg = 0},
    }}},
};
// clang-format on
