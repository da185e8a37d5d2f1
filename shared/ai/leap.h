// leap.h: one jump or drop to another ledge, rehearsed with the game's own drive_step.
#pragma once

#include "ai/steering.h"

// Zeroed is no leap.
typedef struct {
    bool active, jumps, airborne;
    Tile to;
    int32_t run_ticks;  // before jumping
    int32_t rise_ticks; // after jumping, before steering across: to clear a ledge overhead
    int32_t age_ticks;
} Leap;

// Finds a leap that ends on the ledge of `to`. False if none does from here.
bool leap_plan(Leap *leap, const Arena *arena, DriveState tank, Tile to);

// The move for the next tick. The leap ends when the tank has landed.
Move leap_step(Leap *leap, const Arena *arena, DriveState tank);

// The tile that a tank stands on. False if it is in the air.
bool leap_footing(const Map *map, Vec2 position, Tile *tile);

// The stick that brings a tank to rest at `x_px`.
float leap_stick_toward(const DriveLaw *law, DriveState tank, float x_px);
