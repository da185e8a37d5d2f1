// map_random.h: connected maps made from a seed.
#pragma once

#include "sim/motion/map.h"

Map map_random(int32_t width, int32_t height, uint64_t seed);
// About 90 tiles per player slot, in the shape of the screen, and never smaller than 48x27.
Map map_random_for_players(int32_t player_slots, uint64_t seed);
