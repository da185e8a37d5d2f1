#include "sim/motion/vehicle.h"

static const float hull_ease = 0.2F;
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
    const Pose pose = motion_plane((Pose){plane->position, plane->heading_rad}, input_stick(input),
                                   rules->plane_speed, rules->plane_ease);
    const Vec2 position = rect_clamp(map_bounds(&arena->map), pose.position);
    plane->velocity = vec2_sub(position, plane->position);
    plane->position = position;
    plane->heading_rad = pose.heading_rad;
    plane->aim_rad = rules->gun_aims ? wanted_aim_rad(plane, input) : pose.heading_rad;
}

static void drive(Vehicle *tank, const Arena *arena, Input input) {
    const Vec2 stick = input_stick(input);
    const DriveState state =
        drive_step((DriveState){tank->position, tank->velocity, tank->air_ticks}, &arena->drive,
                   &arena->map, stick, (input.buttons & BUTTON_JUMP) != 0);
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

static WeaponSet pull_triggers(Vehicle *vehicle, const Arena *arena, Input input) {
    WeaponSet fired = 0;
    for (Weapon weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        int32_t *reload_ticks = &vehicle->reload_ticks[weapon];
        *reload_ticks = tick_down(*reload_ticks);
        if (*reload_ticks == 0 && (input.buttons & weapon_specs[weapon].trigger) != 0 &&
            arena_carries(arena, vehicle->kind, weapon)) {
            *reload_ticks = weapon_reload_ticks(weapon, &arena->rules, vehicle->power);
            fired |= WEAPON_BIT(weapon);
        }
    }
    return fired;
}

WeaponSet vehicle_step(Vehicle *vehicle, const Arena *arena, Input input) {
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
    return pull_triggers(vehicle, arena, input);
}

Launch vehicle_launch(const Vehicle *vehicle, const Arena *arena, Weapon weapon, Tick tick,
                      Side side) {
    return launch_make(arena, weapon_shot(weapon, vehicle->kind, vehicle->power), tick, side.owner,
                       side.team, (Pose){vehicle->position, vehicle->aim_rad});
}

Pose vehicle_missile_pose(const Vehicle *vehicle) {
    // Within the hull, so never beyond a wall.
    const Vec2 direction = angle_direction(vehicle->aim_rad);
    return (Pose){vec2_along(vehicle->position, direction, MISSILE_MUZZLE_PX), vehicle->aim_rad};
}

bool vehicle_equal(const Vehicle *a, const Vehicle *b) {
    bool equal = a->position.x == b->position.x && a->position.y == b->position.y &&
                 a->velocity.x == b->velocity.x && a->velocity.y == b->velocity.y &&
                 a->heading_rad == b->heading_rad && a->aim_rad == b->aim_rad &&
                 a->air_ticks == b->air_ticks && a->power == b->power &&
                 a->power_ticks == b->power_ticks && a->kind == b->kind;
    for (Weapon weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        equal = equal && a->reload_ticks[weapon] == b->reload_ticks[weapon];
    }
    return equal;
}
