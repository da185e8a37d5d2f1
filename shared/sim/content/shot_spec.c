#include "sim/content/shot_spec.h"

#include "base/angle.h"
#include "sim/content/patterns.h"
#include "sim/content/tick.h"

enum { TURRET_MUZZLE_PX = 22, BULLET_LIFE_TICKS = 20 * TICKS_PER_S };

// clang-format off
#define PLANE_BULLET .family = FAMILY_BULLET, .muzzle_px = BY_RULE(gun_muzzle_px),                 \
                     .speed = BY_RULE(bullet_speed), .damage = FIXED(1), .clears_walls = true
#define UPGRADE_BULLET(speed_share, hits) .family = FAMILY_BULLET, .muzzle_px = FIXED(16),         \
                     .speed = BY_RULE_TIMES(bullet_speed, speed_share), .damage = FIXED(hits)
#define TANK_SHELL .family = FAMILY_SHELL, .muzzle_px = FIXED(TURRET_MUZZLE_PX),                   \
                   .speed = BY_RULE(shell_speed), .damage = BY_RULE(shell_damage)

const ShotRow shot_rows[SHOT_KIND_COUNT] = {
    [SHOT_GUN] = {.family = FAMILY_BULLET, .count = 1, .muzzle_px = FIXED(TURRET_MUZZLE_PX),
                  .speed = BY_RULE(bullet_speed), .damage = BY_RULE(bullet_damage)},
    [SHOT_TWIN_GUN] = {PLANE_BULLET, .count = 2, .is_twin = true},
    [SHOT_GUN_SPREAD] = {PLANE_BULLET, .count = 5, .spread_deg = 7},
    [SHOT_SHELL] = {TANK_SHELL, .count = 1},
    [SHOT_SHELL_SPREAD] = {TANK_SHELL, .count = 3, .spread_deg = 11},
    // A pincer: the pair swings out, round any cover, and meets on the line of aim.
    [SHOT_SHELL_CURVING] = {TANK_SHELL, .count = 2, .spread_deg = 56, .turn_deg = 80,
                            .alternates = true},
    [SHOT_SHELL_SPEEDING] = {TANK_SHELL, .count = 1, .acceleration = BY_RULE_TIMES(shell_speed, 3)},
    [SHOT_ZONE_TOWER] = {.family = FAMILY_TOWER, .count = 1, .muzzle_px = FIXED(26),
                         .speed = BY_RULE_TIMES(tower_shot_speed, 1.3F),
                         .damage = BY_RULE(zone_tower_damage)},
    [SHOT_TOWER] = {.family = FAMILY_TOWER, .count = 1, .muzzle_px = FIXED(26),
                    .speed = BY_RULE(tower_shot_speed), .damage = FIXED(1)},
    [SHOT_BULWARK] = {.family = FAMILY_TOWER, .count = 3, .spread_deg = 17, .muzzle_px = FIXED(36),
                      .speed = BY_RULE(bulwark_shot_speed), .damage = FIXED(1)},
    [SHOT_HORNET] = {.family = FAMILY_TOWER, .count = 3, .spread_deg = 8, .muzzle_px = FIXED(20),
                     .speed = BY_RULE(hornet_shot_speed), .damage = FIXED(1)},
    [SHOT_DRONE] = {UPGRADE_BULLET(1, 2), .count = 1},
    [SHOT_OWN_RING] = {UPGRADE_BULLET(0.55F, 2), .count = 18, .spread_deg = 20, .life_s = 1},
    [SHOT_OWN_SPIRAL] = {UPGRADE_BULLET(0.3F, 3), .count = 4, .spread_deg = 90, .turn_deg = 130,
                         .is_polar = true, .life_s = 1.6F},
    [SHOT_OWN_PINCER] = {UPGRADE_BULLET(0.75F, 2), .count = 2, .spread_deg = 100, .turn_deg = 165,
                         .alternates = true, .life_s = 0.9F},
    [SHOT_RICOCHET] = {UPGRADE_BULLET(1, 2), .count = 1, .starts_inside = true, .life_s = 0.5F},
    [SHOT_SHRAPNEL] = {UPGRADE_BULLET(0.65F, 2), .count = 15, .spread_deg = 24, .life_s = 0.5F},
    [SHOT_CLUSTER] = {UPGRADE_BULLET(0.65F, 3), .count = 12, .spread_deg = 30,
                      .starts_inside = true, .life_s = 0.5F},
};
// clang-format on

static ShotSpec row_spec(const ShotRow *row, const Rules *rules) {
    return (ShotSpec){.path = PATH_STEPPED,
                      .count = row->count,
                      .spread_rad = row->spread_deg * RAD_PER_DEG,
                      .muzzle_px = quantity_value(row->muzzle_px, rules),
                      .speed = quantity_value(row->speed, rules),
                      .law = {.acceleration = quantity_value(row->acceleration, rules),
                              .turn_rad = row->turn_deg * RAD_PER_DEG},
                      .alternates = row->alternates,
                      .damage = quantity_whole(row->damage, rules)};
}

static ShotSpec bullet_spec(const ShotRow *row, const Rules *rules) {
    ShotSpec spec = row_spec(row, rules);
    const ShotPath curve = row->is_polar ? PATH_POLAR : PATH_STEPPED;
    spec.path = row->turn_deg != 0 ? curve : PATH_STRAIGHT;
    spec.law.max_speed = spec.speed;
    spec.layer = LAYER_BULLETS;
    spec.clears_walls = row->clears_walls;
    spec.radius_px = rules->bullet_radius_px;
    spec.life_ticks = row->life_s > 0 ? ticks_from_s(row->life_s) : BULLET_LIFE_TICKS;
    if (row->is_twin) {
        spec.barrel_gap_px = rules->gun_spacing_px;
        // Side by side, the two then cover the line of fire.
        spec.closest_gap_px = rules->gun_converges
                                  ? min_float(rules->bullet_radius_px, rules->gun_spacing_px)
                                  : rules->gun_spacing_px;
    }
    return spec;
}

static ShotSpec shell_spec(const ShotRow *row, bool side_view, const Rules *rules) {
    ShotSpec spec = row_spec(row, rules);
    spec.layer = LAYER_SHELLS;
    spec.radius_px = rules->shell_radius_px;
    spec.law.max_speed = 2.5F * spec.speed;
    spec.law.gravity = side_view ? rules->shell_gravity : 0;
    spec.bounces = rules->shell_bounces;
    spec.life_ticks = ticks_from_s(rules->shell_life_s);
    return spec;
}

static ShotSpec tower_spec(const ShotRow *row, const Rules *rules) {
    ShotSpec spec = row_spec(row, rules);
    spec.layer = LAYER_PATTERN_SHOTS;
    spec.radius_px = 6;
    spec.law.max_speed = spec.speed;
    spec.life_ticks = ticks_from_s(2.5F * rules->tower_range_px / spec.speed);
    spec.delay_ticks = ticks_from_s(rules->launch_warning_s);
    return spec;
}

static ShotSpec pattern_spec(ShotKind kind, const Rules *rules) {
    const float pace = rules->pattern_speed;
    const Pattern *row = &patterns[kind];
    const float spread_deg = row->spread > 0 ? row->spread : 360 / (float)row->count;
    // Pace scales time, so a pattern keeps its shape.
    return (ShotSpec){
        .path = row->polar ? PATH_POLAR : PATH_STEPPED,
        .layer = LAYER_PATTERN_SHOTS,
        .count = row->count,
        .spread_rad = spread_deg * RAD_PER_DEG,
        .delay_ticks = kind == SHOT_REAIMED ? 0 : ticks_from_s(rules->launch_warning_s),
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

ShotSpec shot_spec_make(ShotKind kind, bool side_view, const Rules *rules) {
    const ShotRow *row = &shot_rows[kind];
    switch (row->family) {
    case FAMILY_BULLET:
        return bullet_spec(row, rules);
    case FAMILY_SHELL:
        return shell_spec(row, side_view, rules);
    case FAMILY_TOWER:
        return tower_spec(row, rules);
    case FAMILY_PATTERN:
        break;
    }
    return pattern_spec(kind, rules);
}
