// selection.h: picks the most urgent of many candidates in linear time.
#pragma once

#include <stdint.h>

enum { URGENCY_LEVELS = 128 };

// Keeps the `limit` items with the lowest rank, in their order, and returns how many that is.
// Ranks are below URGENCY_LEVELS.
uint32_t selection_keep(uint32_t *items, const uint8_t *ranks, uint32_t count, uint32_t limit);
