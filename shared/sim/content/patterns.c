#include "sim/content/patterns.h"

// clang-format off
const Pattern patterns[SHOT_KIND_COUNT] = {
    [SHOT_RING]     = {.count = 18, .speed = 170, .life = 5.5F},
    [SHOT_FAN]      = {.count = 5, .spread = 16, .speed = 270, .life = 4},
    [SHOT_SPIRAL]   = {.count = 32, .spread = 23, .speed = 180, .life = 5, .stagger_ticks = 3},
    [SHOT_SPEEDING] = {.count = 3, .spread = 22, .speed = 60, .life = 3.5F, .acceleration = 300},
    [SHOT_SLOWING]  = {.count = 16, .speed = 430, .life = 6, .acceleration = -300, .min_speed = 90},
    [SHOT_CURVING]  = {.count = 12, .speed = 200, .life = 4.5F, .turn = 32, .alternates = true},
    [SHOT_FALLING]  = {.count = 7, .spread = 17, .speed = 260, .life = 4.5F, .gravity = 200},
    [SHOT_POLAR]    = {.count = 12, .speed = 105, .life = 7, .turn = 16, .polar = true},
    [SHOT_BOUNCING] = {.count = 8, .speed = 210, .life = 7, .bounces = 2, .edges = EDGES_ALL},
    [SHOT_BOUNCING_OPEN] = {.count = 7, .spread = 26, .speed = 240, .life = 6.5F, .bounces = 3,
                            .edges = EDGE_LEFT | EDGE_TOP | EDGE_RIGHT},
    [SHOT_BOUNCE_AIM] = {.count = 6, .speed = 280, .life = 4, .bounces = 1, .edges = EDGES_ALL,
                         .reaim = true},
    [SHOT_REAIMED]  = {.count = 1, .speed = 280, .life = 5},
};

const BossMove boss_moves[BOSS_COUNT][BOSS_MOVES] = {
    {
        {SHOT_RING, .repeats = 3, .every_ticks = 45, .rest_ticks = 60, .turn_deg = 10},
        {SHOT_FAN, .repeats = 3, .every_ticks = 35, .rest_ticks = 60, .aimed = true},
        {SHOT_SPIRAL, .repeats = 2, .every_ticks = 96, .rest_ticks = 140, .turn_deg = 16},
        {SHOT_SPEEDING, .repeats = 4, .every_ticks = 25, .rest_ticks = 80, .aimed = true},
    },
    {
        {SHOT_POLAR, .repeats = 3, .every_ticks = 55, .rest_ticks = 70, .turn_deg = 15},
        {SHOT_FALLING, .repeats = 4, .every_ticks = 35, .rest_ticks = 70, .turn_deg = 4},
        {SHOT_CURVING, .repeats = 4, .every_ticks = 40, .rest_ticks = 70, .turn_deg = 15},
        {SHOT_SLOWING, .repeats = 3, .every_ticks = 50, .rest_ticks = 100, .turn_deg = 11},
    },
    {
        {SHOT_BOUNCING, .repeats = 3, .every_ticks = 45, .rest_ticks = 110, .turn_deg = 15},
        {SHOT_BOUNCE_AIM, .repeats = 3, .every_ticks = 50, .rest_ticks = 110, .turn_deg = 20},
        {SHOT_BOUNCING_OPEN, .repeats = 3, .every_ticks = 45, .rest_ticks = 100, .turn_deg = 8},
        {SHOT_FAN, .repeats = 5, .every_ticks = 25, .rest_ticks = 70, .aimed = true},
    },
};
// clang-format on
