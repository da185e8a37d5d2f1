// vehicle.h: one tick of a player's plane or tank. The server and prediction both call this.
#pragma once

#include "sim/content/input.h"
#include "sim/motion/launch.h"

// A vehicle ends each tick on this grid, so that its exact state takes few bits to send.
enum { VEHICLE_UNITS_PER_PX = 256, VEHICLE_ANGLE_BITS = 12 };

typedef struct {
    Vec2 position;
    Vec2 velocity; // px per tick
    float heading_rad, aim_rad;
    int32_t air_ticks;
    int32_t reload_ticks[WEAPON_COUNT];
    int32_t power_ticks;
    PickupKind power;
    BodyKind kind;
} Vehicle;

// Returns the weapons that fired.
WeaponSet vehicle_step(Vehicle *vehicle, const Arena *arena, Input input);

// What a weapon that does not home launches on the tick it fires.
Launch vehicle_launch(const Vehicle *vehicle, const Arena *arena, Weapon weapon, Tick tick,
                      Side side);
// Where a homing missile starts.
Pose vehicle_missile_pose(const Vehicle *vehicle);

bool vehicle_equal(const Vehicle *a, const Vehicle *b);
