// sight.h: extracts from the world what one viewer may know.
#pragma once

#include "sim/world/world.h"

typedef struct {
    PlayerSlot self;    // NO_INDEX for a spectator
    PlayerSlot watched; // whom a spectator or a downed co-op player looks at, or NO_INDEX
} Viewer;

// An index of one tick of the world, shared by all viewers.
typedef struct Sight Sight;

Sight *sight_create(const World *world);
void sight_destroy(Sight *sight);
// Call after each step, before the functions below.
void sight_update(Sight *sight);

// Keeps `watched` on someone worth watching. A `step` of 1 or -1 moves on to another.
void sight_choose_watched(const Sight *sight, Viewer *viewer, int32_t step);

// Starts fetching what this player's view will need.
void sight_prefetch(const Sight *sight, PlayerSlot slot);
// In a crowd, threats and the nearest come first.
void sight_extract(Sight *sight, Viewer viewer, View *view);

enum { SIGHT_EVENT_TICKS = 2 };

// The events of the last `ticks` steps, at most SIGHT_EVENT_TICKS, that this viewer should get.
// Returns how many it wrote, oldest first.
uint32_t sight_events(Sight *sight, Viewer viewer, int32_t ticks, Event *events, uint32_t capacity);
