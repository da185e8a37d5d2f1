#include "sim/content/patterns.h"

#include "sim/content/tick.h"

// In px, seconds and degrees. A `spread` of 0 makes a full ring.
typedef struct {
    int32_t count;
    float spread, speed, life;
    int32_t stagger_ticks;
    float acceleration, min_speed, turn, gravity;
    bool polar, alternates, reaim;
    int32_t bounces;
    uint32_t edges;
} Pattern;

// clang-format off
static const Pattern patterns[SHOT_KIND_COUNT] = {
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

ShotSpec pattern_spec(ShotKind kind, float pace) {
    const Pattern *row = &patterns[kind];
    const float spread_deg = row->spread > 0 ? row->spread : 360 / (float)row->count;
    // Pace scales time, so a pattern keeps its shape.
    return (ShotSpec){
        .path = row->polar ? PATH_POLAR : PATH_STEPPED,
        .layer = LAYER_PATTERN_SHOTS,
        .count = row->count,
        .spread_rad = spread_deg * RAD_PER_DEG,
        .stagger_ticks = row->stagger_ticks,
        .muzzle_px = kind == SHOT_REAIMED ? 0 : 44,
        .speed = row->speed * pace,
        .radius_px = 7,
        .law = {.acceleration = row->acceleration * pace * pace,
                .min_speed = row->min_speed * pace,
                .max_speed = 600 * pace,
                .turn_rad = row->turn * RAD_PER_DEG * pace,
                .gravity = row->gravity * pace * pace,
                .edges = row->edges,
                .reaim = row->reaim},
        .alternates = row->alternates,
        .bounces = row->bounces,
        .life_ticks = ticks_from_s(row->life / pace),
        .damage = 1,
    };
}
