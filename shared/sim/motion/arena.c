#include "sim/motion/arena.h"

Arena arena_create(Mode mode, const Rules *rules, Map map) {
    Arena arena = arena_create_custom(&mode_specs[mode], rules, map);
    arena.mode = mode;
    return arena;
}

static WeaponSet weapons_of(BodyKind vehicle, const Rules *rules) {
    const bool can_lock = quantity_whole(body_specs[vehicle].vehicle.locks, rules) > 0;
    WeaponSet weapons = 0;
    for (Weapon weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        const WeaponSpec *spec = &weapon_specs[weapon];
        if ((spec->vehicles & BODY_BIT(vehicle)) != 0 && (can_lock || !spec->homes)) {
            weapons |= WEAPON_BIT(weapon);
        }
    }
    return weapons;
}

Arena arena_create_custom(const ModeSpec *traits, const Rules *rules, Map map) {
    Arena arena = {.mode = MODE_COUNT,
                   .traits = traits,
                   .map = map,
                   .usual_shot = weapon_shot(WEAPON_GUN, traits->vehicle, PICKUP_NONE)};
    for (Layer layer = 0; layer < LAYER_COUNT; layer++) {
        arena.meets[layer] = layers_met_by(traits->collisions, layer);
    }
    arena_set_rules(&arena, rules);
    return arena;
}

void arena_set_rules(Arena *arena, const Rules *rules) {
    arena->rules = *rules;
    arena->top_enemy_speed = 0;
    for (BodyKind kind = 0; kind < BODY_KIND_COUNT; kind++) {
        const BodySpec *spec = &body_specs[kind];
        arena->weapons[kind] = weapons_of(kind, rules) & arena->traits->weapons;
        arena->shapes[kind] = (Shape){quantity_value(spec->length_px, rules) / 2,
                                      quantity_value(spec->width_px, rules) / 2,
                                      quantity_value(spec->radius_px, rules)};
        arena->top_enemy_speed =
            max_float(arena->top_enemy_speed, quantity_value(spec->enemy.speed, rules));
    }
    for (ShotKind kind = 0; kind < SHOT_KIND_COUNT; kind++) {
        arena->shots[kind] = shot_spec_make(kind, arena->map.side_view, rules);
    }
    arena->drive = (DriveLaw){rules->acceleration, rules->resistance, rules->gravity, rules->jump,
                              rules->coyote_ticks};
}

void arena_destroy(Arena *arena) {
    map_destroy(&arena->map);
}

int32_t arena_full_health(const Arena *arena, BodyKind kind) {
    return max_int(1, quantity_whole(body_specs[kind].health, &arena->rules));
}

bool arena_shield_stops(const Arena *arena, BodyKind kind, float aim_rad, Vec2 direction) {
    const float shield_deg = quantity_value(body_specs[kind].enemy.shield_deg, &arena->rules);
    return shield_deg > 0 && -vec2_dot(direction, angle_direction(aim_rad)) >
                                 angle_direction(shield_deg * RAD_PER_DEG / 2).x;
}

int32_t arena_enemy_limit(const Arena *arena) {
    const Vec2 size = map_bounds(&arena->map).max;
    const float screenfuls = size.x * size.y / (VIEW_WIDTH_PX * VIEW_HEIGHT_PX);
    return max_int(1, floor_to_int(screenfuls * (float)arena->rules.wave_crowding));
}

int32_t arena_score_limit(const Arena *arena) {
    const Rules *rules = &arena->rules;
    if (arena->traits->objective != OBJECTIVE_KILLS) {
        return arena->traits->objective == OBJECTIVE_FLAGS ? rules->capture_limit : rules->tickets;
    }
    return mode_has_teams(arena->traits) && rules->score_limit > 0 ? rules->team_score_limit
                                                                   : rules->score_limit;
}
