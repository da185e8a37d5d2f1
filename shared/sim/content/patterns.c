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
// clang-format on
