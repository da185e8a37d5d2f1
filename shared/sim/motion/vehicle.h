// vehicle.h: one tick of a player's plane or tank. The server and prediction both call this.
#pragma once

#include "sim/content/input.h"
#include "sim/content/upgrade_spec.h"
#include "sim/motion/launch.h"

// A vehicle ends each tick on this grid, so that its exact state takes few bits to send.
enum { VEHICLE_UNITS_PER_PX = 256, VEHICLE_ANGLE_BITS = 12 };
enum { HEAT_FULL = 3600, LOCK_TICKS_MAX = 60 * TICKS_PER_S };

typedef struct {
    Vec2 position;
    Vec2 velocity; // px per tick
    float heading_rad, aim_rad;
    int32_t air_ticks;
    int32_t reload_ticks[WEAPON_COUNT];
    int32_t windup_ticks[WEAPON_COUNT]; // until a weapon whose trigger was pulled fires
    int32_t heat;                       // of the gun, up to HEAT_FULL
    int32_t jam_ticks;                  // left, of an overheated gun
    int32_t lock_ticks;                 // that a loaded missile's trigger has been held
    int32_t dodge_ticks;                // left of a dodge, counting the tick just stepped
    int32_t dodge_reload_ticks;
    int32_t power_ticks;
    UpgradeSet upgrades;
    int32_t volleys; // of the gun, up to VOLLEY_CYCLE; counted only with upgrades
    PickupKind power;
    BodyKind kind;
} Vehicle;

// Returns the weapons that fired.
WeaponSet vehicle_step(Vehicle *vehicle, const Arena *arena, Input input);

// What a weapon that does not home launches on the tick it fires.
Launch vehicle_launch(const Vehicle *vehicle, const Arena *arena, Weapon weapon, Tick tick,
                      Side side);
// Where one missile of a salvo starts.
Pose vehicle_missile_pose(const Vehicle *vehicle, uint32_t number, uint32_t count);

// How many targets it can lock at once, up to LOCKS_MAX, and how long each takes.
uint32_t vehicle_most_locks(const Vehicle *vehicle, const Rules *rules);
int32_t vehicle_ticks_per_lock(const Vehicle *vehicle, const Rules *rules);
// The whole waits, with its power and upgrades.
int32_t vehicle_reload_ticks(const Vehicle *vehicle, const Rules *rules, Weapon weapon);
int32_t vehicle_dodge_reload_ticks(const Vehicle *vehicle, const Rules *rules);
// Until every weapon that is winding up has fired.
int32_t vehicle_windup_ticks(const Vehicle *vehicle);

bool vehicle_equal(const Vehicle *a, const Vehicle *b);
