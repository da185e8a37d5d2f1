#include "tests/net/samples.h"

#include <string.h>

#include "base/memory.h"

uint32_t any_up_to(Rng *rng, uint32_t max) {
    const uint32_t shift = rng_below(rng, 33);
    const uint32_t value = (uint32_t)((rng_next(rng) >> 32 >> shift) % ((uint64_t)max + 1));
    return rng_chance(rng, 0.3F) ? max - value : value;
}

bool any_bool(Rng *rng) {
    return rng_chance(rng, 0.5F);
}

void any_bytes(Rng *rng, void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        ((uint8_t *)bytes)[i] = (uint8_t)rng_next(rng);
    }
}

void any_text(Rng *rng, char *text, size_t capacity, size_t max_characters) {
    static const char *const characters[] = {"a", "%", "\"", "é", "李", "🚀"};
    memset(text, 0, capacity);
    char *end = text;
    for (uint32_t left = any_up_to(rng, (uint32_t)max_characters); left > 0; left--) {
        const char *character = characters[rng_below(rng, COUNT_OF(characters))];
        if (end + strlen(character) < text + capacity) {
            end = stpcpy(end, character);
        }
    }
}
