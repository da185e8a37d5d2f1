// visibility.h: extracts from the world what one viewer may know.
#pragma once

#include "sim/world/world.h"

typedef struct {
    PlayerSlot self;    // NO_INDEX for a spectator
    PlayerSlot watched; // whom a spectator or a wrecked player looks at, or NO_INDEX
} Viewer;

// An index of one tick of the world, shared by all viewers.
typedef struct Visibility Visibility;

Visibility *visibility_create(const World *world);
void visibility_destroy(Visibility *visibility);
// Call after each step, before the functions below.
void visibility_update(Visibility *visibility);

// Keeps `watched` on someone worth watching. A `step` of 1 or -1 moves on to another.
void visibility_choose_watched(const Visibility *visibility, Viewer *viewer, int32_t step);

// In a crowd, threats and the nearest come first.
void visibility_extract(Visibility *visibility, Viewer viewer, View *view);

enum { VISIBILITY_EVENT_TICKS = 2 };

// The events of the last `ticks` steps, at most VISIBILITY_EVENT_TICKS, that this viewer should
// get. Returns how many it wrote, oldest first.
uint32_t visibility_events(Visibility *visibility, Viewer viewer, int32_t ticks, Event *events,
                           uint32_t capacity);
