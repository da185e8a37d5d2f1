// bad_link.h: one direction of a bad network, as a pure queue. The caller owns the clock.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    float delay_ms;  // one way
    float jitter_ms; // spread evenly over ± this, so packets can overtake each other
    float loss_percent;
    float duplicate_percent;
} LinkQuality;

typedef struct BadLink BadLink;

typedef struct {
    uint32_t tag; // the caller's, such as which socket it is for
    const uint8_t *bytes;
    size_t size;
} LinkPacket;

BadLink *bad_link_create(LinkQuality quality, uint64_t seed);
void bad_link_destroy(BadLink *link);

// Copies the packet in, unless the link loses it.
void bad_link_push(BadLink *link, int64_t now_us, LinkPacket packet);
// The next packet that has arrived by now. Its bytes last until the next pop.
bool bad_link_pop(BadLink *link, int64_t now_us, LinkPacket *packet);
// When the next packet arrives; INT64_MAX if there is none.
int64_t bad_link_next_us(const BadLink *link);
