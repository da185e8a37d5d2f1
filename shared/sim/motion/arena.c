#include "sim/motion/arena.h"

#include "sim/content/tick.h"

Arena arena_create(Mode mode, const Rules *rules, Map map) {
    Arena arena = {.mode = mode, .map = map};
    arena_set_rules(&arena, rules);
    return arena;
}

static Shape capsule(float between_centres_px, float radius_px) {
    return (Shape){.half_length_px = between_centres_px / 2, .radius_px = radius_px};
}

static Shape shape_of(BodyKind kind, const Rules *rules) {
    switch (kind) {
    case BODY_PLANE:
    case BODY_WRECK:
        return capsule(rules->plane_length_px, rules->plane_radius_px);
    case BODY_TANK:
        return (Shape){rules->tank_length_px / 2, rules->tank_width_px / 2, 0};
    case BODY_MISSILE:
        return capsule(rules->missile_length_px, rules->missile_radius_px);
    case BODY_SEEKER:
        return capsule(0, 8);
    case BODY_PLAYER_TANK:
        return capsule(0, 15);
    case BODY_BOSS:
        return capsule(0, 56);
    case BODY_PICKUP:
        return capsule(0, rules->pickup_radius_px);
    default:
        return capsule(0, 22);
    }
}

void arena_set_rules(Arena *arena, const Rules *rules) {
    arena->rules = *rules;
    for (Layer layer = 0; layer < LAYER_COUNT; layer++) {
        arena->meets[layer] = layers_met_by(arena->mode, layer);
    }
    for (BodyKind kind = 0; kind < BODY_KIND_COUNT; kind++) {
        arena->shapes[kind] = shape_of(kind, rules);
    }
    for (ShotKind kind = 0; kind < SHOT_KIND_COUNT; kind++) {
        arena->shots[kind] = shot_spec_make(kind, arena->mode, arena->map.side_view, rules);
    }
    arena->drive = (DriveLaw){rules->acceleration, rules->resistance, rules->gravity, rules->jump,
                              rules->coyote_ticks};
}

void arena_destroy(Arena *arena) {
    map_destroy(&arena->map);
}

int32_t arena_full_health(const Arena *arena, BodyKind kind) {
    const Rules *rules = &arena->rules;
    switch (kind) {
    case BODY_PLANE:
        return rules->plane_lives;
    case BODY_PLAYER_TANK:
        return rules->armour;
    case BODY_TANK:
        return rules->tank_health;
    case BODY_TOWER:
        return rules->tower_health;
    case BODY_LAUNCHER:
        return rules->seeker_launcher_health;
    case BODY_BOSS:
        return rules->boss_health;
    default:
        return 1;
    }
}

int32_t arena_reload_ticks(const Arena *arena, Weapon weapon, PickupKind power) {
    const Rules *rules = &arena->rules;
    if (weapon == WEAPON_GUN) {
        return power == PICKUP_RAPID ? rules->gun_reload_ticks / 2 : rules->gun_reload_ticks;
    }
    return ticks_from_s(weapon == WEAPON_CANNON ? rules->cannon_reload_s : rules->homing_reload_s);
}
