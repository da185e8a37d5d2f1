// driver.h: drives a tank, from above or from the side.
#pragma once

#include "ai/climber.h"
#include "ai/gunner.h"
#include "ai/route.h"

typedef struct {
    Vec2 goal;               // where it is going when no rival is in view
    int32_t goal_thoughts;   // until it picks another
    int32_t detour_thoughts; // while positive, it goes to `goal` whatever it sees
    int32_t sated_thoughts;  // while positive, it ignores pickups
    int32_t errand_thoughts; // spent going for a pickup

    Vec2 anchor; // it has stayed near here for `anchored_thoughts`
    int32_t anchored_thoughts;

    float strafe; // 1 or -1
    int32_t strafe_thoughts;
    float range_px; // that it likes to fight at

    Move move;
    int32_t held_thoughts; // of the same stick
    Route route;
    Climber climber;
} Driver;

void driver_start(Driver *driver, const Vehicle *vehicle);
void driver_think(Driver *driver, Gunner *gunner, const Senses *senses, Rng *rng);
Move driver_move(Driver *driver, const Arena *arena, const Vehicle *vehicle);
