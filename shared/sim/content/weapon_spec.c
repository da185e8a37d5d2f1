#include "sim/content/weapon_spec.h"

#include "sim/content/tick.h"

enum { PLANES = BODY_BIT(BODY_PLANE) | BODY_BIT(BODY_FIGHTER), TANKS = BODY_BIT(BODY_PLAYER_TANK) };

// clang-format off
const WeaponSpec weapon_specs[WEAPON_COUNT] = {
    [WEAPON_GUN] = {
        .vehicles = PLANES | TANKS, .trigger = BUTTON_GUN, .heats = true,
        .reload_ticks = BY_RULE(gun_reload_ticks), .quickened_by = PICKUP_RAPID, .shot = SHOT_GUN,
        .variants = {{PLANES, PICKUP_SPREAD, SHOT_GUN_SPREAD},
                     {PLANES, PICKUP_NONE, SHOT_TWIN_GUN}}},
    [WEAPON_CANNON] = {
        .vehicles = TANKS, .trigger = BUTTON_CANNON, .reload_s = BY_RULE(cannon_reload_s),
        .windup_s = BY_RULE(cannon_windup_s), .heat = BY_RULE(cannon_heat), .shot = SHOT_SHELL,
        .variants = {{TANKS, PICKUP_SPREAD, SHOT_SHELL_SPREAD},
                     {TANKS, PICKUP_CURVING, SHOT_SHELL_CURVING},
                     {TANKS, PICKUP_SPEEDING, SHOT_SHELL_SPEEDING}}},
    [WEAPON_MISSILE] = {
        .vehicles = PLANES | TANKS, .trigger = BUTTON_MISSILE,
        .reload_s = BY_RULE(homing_reload_s), .homes = true, .missile = BODY_PLAYER_MISSILE},
};
// clang-format on

ShotKind weapon_shot(Weapon weapon, BodyKind vehicle, PickupKind power) {
    const WeaponSpec *spec = &weapon_specs[weapon];
    for (int32_t i = 0; i < WEAPON_MAX_VARIANTS; i++) {
        const ShotVariant *variant = &spec->variants[i];
        if ((variant->vehicles & BODY_BIT(vehicle)) != 0 &&
            (variant->power == PICKUP_NONE || variant->power == power)) {
            return variant->shot;
        }
    }
    return spec->shot;
}

int32_t weapon_reload_ticks(Weapon weapon, const Rules *rules, PickupKind power) {
    const WeaponSpec *spec = &weapon_specs[weapon];
    const int32_t ticks = quantity_whole(spec->reload_ticks, rules) +
                          ticks_from_s(quantity_value(spec->reload_s, rules));
    return power != PICKUP_NONE && power == spec->quickened_by ? ticks / 2 : ticks;
}
