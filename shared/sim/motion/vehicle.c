#include "sim/motion/vehicle.h"

#include "sim/motion/triggers.h"

static const float hull_ease = 0.2F;
static const float salvo_spread_rad = 0.3F;
enum { MISSILE_MUZZLE_PX = 12 };

static float snap_px(float px) {
    return (float)round_to_int(px * VEHICLE_UNITS_PER_PX) / VEHICLE_UNITS_PER_PX;
}

// Toward zero, so that a coasting tank comes to rest.
static float snap_speed(float px_per_tick) {
    return (float)(int32_t)(px_per_tick * VEHICLE_UNITS_PER_PX) / VEHICLE_UNITS_PER_PX;
}

static float snap_angle(float rad) {
    return angle_unpack(angle_pack(rad, VEHICLE_ANGLE_BITS), VEHICLE_ANGLE_BITS);
}

static float wanted_aim_rad(const Vehicle *vehicle, Input input) {
    return input.buttons & BUTTON_AIMING ? angle_unpack(input.aim, AIM_BITS) : vehicle->heading_rad;
}

static void fly(Vehicle *plane, const Arena *arena, Input input) {
    const Rules *rules = &arena->rules;
    Pose pose = motion_plane((Pose){plane->position, plane->heading_rad}, input_stick(input),
                             rules->plane_speed, rules->plane_ease);
    if (plane->dodge_ticks > 0) {
        pose.position = vec2_add(plane->position, plane->velocity);
    }
    const Vec2 position = rect_clamp(map_bounds(&arena->map), pose.position);
    plane->velocity = vec2_sub(position, plane->position);
    plane->position = position;
    plane->heading_rad = pose.heading_rad;
    plane->aim_rad = rules->gun_aims ? wanted_aim_rad(plane, input) : pose.heading_rad;
}

static void drive(Vehicle *tank, const Arena *arena, Input input) {
    const Vec2 stick = input_stick(input);
    const DriveLaw dash = {.resistance = 1, .coyote_ticks = arena->drive.coyote_ticks};
    const bool is_dashing = tank->dodge_ticks > 0;
    const DriveState state = drive_step(
        (DriveState){tank->position, tank->velocity, tank->air_ticks},
        is_dashing ? &dash : &arena->drive, &arena->map, stick, (input.buttons & BUTTON_JUMP) != 0);
    tank->position = state.position;
    tank->velocity = state.velocity;
    tank->air_ticks = state.air_ticks;
    if (arena->map.side_view && stick.x != 0) {
        tank->heading_rad = stick.x < 0 ? ANGLE_PI : 0;
    } else if (!arena->map.side_view && !vec2_is_zero(stick)) {
        tank->heading_rad = angle_ease(tank->heading_rad, angle_of(stick), hull_ease);
    }
    tank->aim_rad = motion_turret(tank->aim_rad, wanted_aim_rad(tank, input),
                                  arena->rules.turret_turn * RAD_PER_DEG * TICK_S);
}

static Vec2 dodge_direction(const Vehicle *vehicle, const Arena *arena, Input input) {
    Vec2 stick = input_stick(input);
    stick.y = arena->map.side_view && !body_flies(vehicle->kind) ? 0 : stick.y;
    return vec2_is_zero(stick) ? angle_direction(vehicle->heading_rad) : vec2_unit(stick);
}

// A dodge is a velocity that the vehicle keeps, whatever the stick says, until its time is up.
static void time_dodge(Vehicle *vehicle, const Arena *arena, Input input) {
    const Rules *rules = &arena->rules;
    vehicle->dodge_ticks = tick_down(vehicle->dodge_ticks);
    vehicle->dodge_reload_ticks = tick_down(vehicle->dodge_reload_ticks);
    if ((input.buttons & BUTTON_DODGE) == 0 || vehicle->dodge_reload_ticks > 0 ||
        ticks_from_s(rules->dodge_s) == 0) {
        return;
    }
    const float speed = quantity_value(body_specs[vehicle->kind].vehicle.dodge_speed, rules);
    vehicle->dodge_ticks = ticks_from_s(rules->dodge_s);
    vehicle->dodge_reload_ticks = vehicle->dodge_ticks + vehicle_dodge_reload_ticks(vehicle, rules);
    vehicle->velocity = vec2_scale(dodge_direction(vehicle, arena, input), speed * TICK_S);
    vehicle->heat = rules->dodge_cools_gun && vehicle->jam_ticks == 0 ? 0 : vehicle->heat;
}

WeaponSet vehicle_step(Vehicle *vehicle, const Arena *arena, Input input) {
    time_dodge(vehicle, arena, input);
    if (body_flies(vehicle->kind)) {
        fly(vehicle, arena, input);
    } else {
        drive(vehicle, arena, input);
    }
    vehicle->position = (Vec2){snap_px(vehicle->position.x), snap_px(vehicle->position.y)};
    vehicle->velocity = (Vec2){snap_speed(vehicle->velocity.x), snap_speed(vehicle->velocity.y)};
    vehicle->heading_rad = snap_angle(vehicle->heading_rad);
    vehicle->aim_rad = snap_angle(vehicle->aim_rad);
    vehicle->power_ticks = tick_down(vehicle->power_ticks);
    vehicle->power = vehicle->power_ticks > 0 ? vehicle->power : PICKUP_NONE;
    return triggers_step(vehicle, arena, input);
}

Launch vehicle_launch(const Vehicle *vehicle, const Arena *arena, Weapon weapon, Tick tick,
                      Side side) {
    return launch_make(arena, weapon_shot(weapon, vehicle->kind, vehicle->power), tick, side.owner,
                       side.team, (Pose){vehicle->position, vehicle->aim_rad});
}

Pose vehicle_missile_pose(const Vehicle *vehicle, uint32_t number, uint32_t count) {
    const float offset_rad = ((float)number - (float)(count - 1) / 2) * salvo_spread_rad;
    const float heading_rad = angle_wrap(vehicle->aim_rad + offset_rad);
    // Within the hull, so never beyond a wall.
    return (Pose){vec2_along(vehicle->position, angle_direction(heading_rad), MISSILE_MUZZLE_PX),
                  heading_rad};
}

uint32_t vehicle_most_locks(const Vehicle *vehicle, const Rules *rules) {
    const int32_t locks = quantity_whole(body_specs[vehicle->kind].vehicle.locks, rules);
    return (uint32_t)min_int(locks + (int32_t)upgrades_perk(vehicle->upgrades, PERK_LOCKS),
                             LOCKS_MAX);
}

int32_t vehicle_ticks_per_lock(const Vehicle *vehicle, const Rules *rules) {
    const float lock_s = quantity_value(body_specs[vehicle->kind].vehicle.lock_s, rules);
    return upgrades_hasten(vehicle->upgrades, PERK_LOCK_HASTE, ticks_from_s(lock_s));
}

int32_t vehicle_reload_ticks(const Vehicle *vehicle, const Rules *rules, Weapon weapon) {
    return upgrades_hasten(vehicle->upgrades,
                           weapon_specs[weapon].homes ? PERK_MISSILE_HASTE : PERK_GUN_HASTE,
                           weapon_reload_ticks(weapon, rules, vehicle->power));
}

int32_t vehicle_dodge_reload_ticks(const Vehicle *vehicle, const Rules *rules) {
    return upgrades_hasten(vehicle->upgrades, PERK_DODGE_HASTE,
                           ticks_from_s(rules->dodge_reload_s));
}

int32_t vehicle_windup_ticks(const Vehicle *vehicle) {
    int32_t ticks = 0;
    for (Weapon weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        ticks = max_int(ticks, vehicle->windup_ticks[weapon]);
    }
    return ticks;
}

bool vehicle_equal(const Vehicle *a, const Vehicle *b) {
    bool equal = a->position.x == b->position.x && a->position.y == b->position.y &&
                 a->velocity.x == b->velocity.x && a->velocity.y == b->velocity.y &&
                 a->heading_rad == b->heading_rad && a->aim_rad == b->aim_rad &&
                 a->air_ticks == b->air_ticks && a->power == b->power &&
                 a->power_ticks == b->power_ticks && a->kind == b->kind &&
                 a->upgrades == b->upgrades && a->volleys == b->volleys && a->heat == b->heat &&
                 a->jam_ticks == b->jam_ticks && a->lock_ticks == b->lock_ticks &&
                 a->dodge_ticks == b->dodge_ticks && a->dodge_reload_ticks == b->dodge_reload_ticks;
    for (Weapon weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        equal = equal && a->reload_ticks[weapon] == b->reload_ticks[weapon] &&
                a->windup_ticks[weapon] == b->windup_ticks[weapon];
    }
    return equal;
}
