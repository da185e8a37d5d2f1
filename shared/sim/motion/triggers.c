#include "sim/motion/triggers.h"

static void reload(Vehicle *vehicle, const Rules *rules, Weapon weapon) {
    vehicle->reload_ticks[weapon] = vehicle_reload_ticks(vehicle, rules, weapon);
    if (weapon == WEAPON_GUN && vehicle->upgrades != 0) {
        vehicle->volleys = (vehicle->volleys + 1) % VOLLEY_CYCLE;
    }
}

static bool fires_on_release(Vehicle *vehicle, const Rules *rules, Weapon weapon, bool is_held) {
    if (vehicle->reload_ticks[weapon] > 0 || (!is_held && vehicle->lock_ticks == 0)) {
        return false;
    }
    if (is_held && vehicle_ticks_per_lock(vehicle, rules) > 0) {
        vehicle->lock_ticks = min_int(vehicle->lock_ticks + 1, LOCK_TICKS_MAX);
        return false;
    }
    vehicle->lock_ticks = 0;
    reload(vehicle, rules, weapon);
    return true;
}

// The reload runs from the press, so that a wind-up does not lengthen the time between shots.
static bool fires_after_windup(Vehicle *vehicle, const Rules *rules, Weapon weapon, bool is_held) {
    int32_t *windup_ticks = &vehicle->windup_ticks[weapon];
    if (*windup_ticks > 0) {
        return --*windup_ticks == 0;
    }
    if (!is_held || vehicle->reload_ticks[weapon] > 0) {
        return false;
    }
    reload(vehicle, rules, weapon);
    *windup_ticks = ticks_from_s(quantity_value(weapon_specs[weapon].windup_s, rules));
    return *windup_ticks == 0;
}

// Rounded up, so that the whole range takes no longer than `seconds`.
static int32_t heat_per_tick(float seconds) {
    const int32_t ticks = max_int(1, ticks_from_s(seconds));
    return (HEAT_FULL + ticks - 1) / ticks;
}

static void add_heat(Vehicle *vehicle, const Rules *rules, int32_t heat) {
    if (vehicle->jam_ticks == 0 && rules->gun_heat_s > 0) {
        vehicle->heat = min_int(vehicle->heat + heat, HEAT_FULL);
        vehicle->jam_ticks = vehicle->heat == HEAT_FULL ? ticks_from_s(rules->gun_jam_s) : 0;
    }
}

static void step_heat(Vehicle *vehicle, const Rules *rules, bool is_working) {
    if (vehicle->jam_ticks > 0) {
        vehicle->heat -= vehicle->heat / vehicle->jam_ticks--;
    } else if (is_working) {
        const float endurance = 1 + upgrades_perk(vehicle->upgrades, PERK_GUN_ENDURANCE);
        add_heat(vehicle, rules, heat_per_tick(rules->gun_heat_s * endurance));
    } else if (vehicle->heat > 0) {
        vehicle->heat = max_int(vehicle->heat - heat_per_tick(rules->gun_cool_s), 0);
    }
}

static bool may_fire(const Vehicle *vehicle, const WeaponSpec *spec) {
    return spec->homes || (vehicle->jam_ticks == 0 && !(spec->heats && vehicle->lock_ticks > 0));
}

WeaponSet triggers_step(Vehicle *vehicle, const Arena *arena, Input input) {
    const Rules *rules = &arena->rules;
    bool gun_is_working = false;
    WeaponSet fired = 0;
    for (Weapon weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        const WeaponSpec *spec = &weapon_specs[weapon];
        const bool is_held = (input.buttons & spec->trigger) != 0 && may_fire(vehicle, spec) &&
                             arena_carries(arena, vehicle->kind, weapon);
        vehicle->reload_ticks[weapon] = tick_down(vehicle->reload_ticks[weapon]);
        if (spec->homes ? fires_on_release(vehicle, rules, weapon, is_held)
                        : fires_after_windup(vehicle, rules, weapon, is_held)) {
            fired |= WEAPON_BIT(weapon);
            add_heat(vehicle, rules, round_to_int(quantity_value(spec->heat, rules) * HEAT_FULL));
        }
        gun_is_working = gun_is_working || (spec->heats && vehicle->reload_ticks[weapon] > 0);
    }
    step_heat(vehicle, rules, gun_is_working);
    return fired;
}
