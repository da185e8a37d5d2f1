#include "sim/content/shot_spec.h"

#include "sim/content/patterns.h"
#include "sim/content/tick.h"

enum { TURRET_MUZZLE_PX = 22, TOWER_MUZZLE_PX = 26, BULLET_LIFE_TICKS = 20 * TICKS_PER_S };

static ShotSpec gun_spec(ShotKind kind, Mode mode, const Rules *rules) {
    ShotSpec spec = {.path = PATH_STRAIGHT,
                     .layer = LAYER_BULLETS,
                     .count = 1,
                     .muzzle_px = mode == MODE_COOP ? rules->gun_muzzle_px : TURRET_MUZZLE_PX,
                     .speed = rules->bullet_speed,
                     .radius_px = rules->bullet_radius_px,
                     .life_ticks = BULLET_LIFE_TICKS,
                     .damage = mode == MODE_COOP ? 1 : rules->bullet_damage};
    if (kind == SHOT_GUN_SPREAD) {
        spec.count = 5;
        spec.spread_rad = 7 * RAD_PER_DEG;
    } else if (mode == MODE_COOP) {
        spec.count = 2;
        spec.barrel_gap_px = rules->gun_spacing_px;
        // Side by side, the two then cover the line of fire.
        spec.closest_gap_px = rules->gun_converges
                                  ? min_float(rules->bullet_radius_px, rules->gun_spacing_px)
                                  : rules->gun_spacing_px;
    }
    return spec;
}

static ShotSpec shell_spec(ShotKind kind, bool side_view, const Rules *rules) {
    ShotSpec spec = {.path = PATH_STEPPED,
                     .layer = LAYER_SHELLS,
                     .count = 1,
                     .muzzle_px = TURRET_MUZZLE_PX,
                     .speed = rules->shell_speed,
                     .radius_px = rules->shell_radius_px,
                     .law = {.max_speed = 2.5F * rules->shell_speed,
                             .gravity = side_view ? rules->shell_gravity : 0},
                     .bounces = rules->shell_bounces,
                     .life_ticks = ticks_from_s(rules->shell_life_s),
                     .damage = rules->shell_damage};
    if (kind == SHOT_SHELL_SPREAD) {
        spec.count = 3;
        spec.spread_rad = 11 * RAD_PER_DEG;
    } else if (kind == SHOT_SHELL_CURVING) {
        // A pincer: the pair swings out, round any cover, and meets on the line of aim.
        spec.count = 2;
        spec.spread_rad = 56 * RAD_PER_DEG;
        spec.law.turn_rad = 80 * RAD_PER_DEG;
        spec.alternates = true;
    } else if (kind == SHOT_SHELL_SPEEDING) {
        spec.law.acceleration = 3 * rules->shell_speed;
    }
    return spec;
}

static ShotSpec tower_spec(const Rules *rules) {
    return (ShotSpec){.path = PATH_STEPPED,
                      .layer = LAYER_PATTERN_SHOTS,
                      .count = 1,
                      .muzzle_px = TOWER_MUZZLE_PX,
                      .speed = rules->tower_shot_speed,
                      .radius_px = 6,
                      .law = {.max_speed = rules->tower_shot_speed},
                      .life_ticks =
                          ticks_from_s(2.5F * rules->tower_range_px / rules->tower_shot_speed),
                      .damage = 1};
}

ShotSpec shot_spec_make(ShotKind kind, Mode mode, bool side_view, const Rules *rules) {
    if (shot_kind_is_bullet(kind)) {
        return gun_spec(kind, mode, rules);
    }
    if (kind < SHOT_TOWER) {
        return shell_spec(kind, side_view, rules);
    }
    ShotSpec spec =
        kind == SHOT_TOWER ? tower_spec(rules) : pattern_spec(kind, rules->pattern_speed);
    spec.delay_ticks = kind == SHOT_REAIMED ? 0 : ticks_from_s(rules->launch_warning_s);
    return spec;
}
