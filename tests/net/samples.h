// samples.h: seeded values for property tests.
#pragma once

#include <stddef.h>

#include "base/rng.h"

// From 0 to `max`, of every magnitude, and often at either end.
uint32_t any_up_to(Rng *rng, uint32_t max);
bool any_bool(Rng *rng);
void any_bytes(Rng *rng, void *bytes, size_t size);
// Clean text, often as long as the limits allow. The rest of the buffer is zeroed.
void any_text(Rng *rng, char *text, size_t capacity, size_t max_characters);
