#include "net/bad_link.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/rng.h"
#include "platform/clock.h"

// Like a router, a link that holds this much loses what comes next.
enum { FIRST_CAPACITY = 64, MAX_QUEUED_BYTES = 256 << 20 };

typedef struct {
    int64_t arrival_us;
    uint64_t number; // keeps packets that arrive together in the order they were sent
    uint32_t tag;
    uint32_t size;
    uint8_t *bytes;
} Flight;

struct BadLink {
    LinkQuality quality;
    Rng rng;
    Flight *heap; // the earliest arrival is first
    size_t count, capacity;
    size_t queued_bytes;
    uint64_t next_number;
    uint8_t *popped_bytes;
};

BadLink *bad_link_create(LinkQuality quality, uint64_t seed) {
    BadLink *link = memory_alloc(1, sizeof *link);
    *link = (BadLink){.quality = quality,
                      .rng = {seed},
                      .heap = memory_alloc(FIRST_CAPACITY, sizeof(Flight)),
                      .capacity = FIRST_CAPACITY};
    return link;
}

void bad_link_destroy(BadLink *link) {
    if (link == NULL) {
        return;
    }
    for (size_t i = 0; i < link->count; i++) {
        free(link->heap[i].bytes);
    }
    free(link->popped_bytes);
    free(link->heap);
    free(link);
}

static bool arrives_before(const Flight *a, const Flight *b) {
    return a->arrival_us != b->arrival_us ? a->arrival_us < b->arrival_us : a->number < b->number;
}

static void heap_insert(BadLink *link, Flight flight) {
    if (link->count == link->capacity) {
        link->capacity *= 2;
        link->heap = memory_resize(link->heap, link->capacity, sizeof *link->heap);
    }
    size_t hole = link->count++;
    for (; hole > 0 && arrives_before(&flight, &link->heap[(hole - 1) / 2]);
         hole = (hole - 1) / 2) {
        link->heap[hole] = link->heap[(hole - 1) / 2];
    }
    link->heap[hole] = flight;
}

static Flight heap_take_first(BadLink *link) {
    const Flight first = link->heap[0];
    const Flight last = link->heap[--link->count];
    size_t hole = 0;
    for (size_t child = 1; child < link->count; child = 2 * hole + 1) {
        if (child + 1 < link->count && arrives_before(&link->heap[child + 1], &link->heap[child])) {
            child++;
        }
        if (!arrives_before(&link->heap[child], &last)) {
            break;
        }
        link->heap[hole] = link->heap[child];
        hole = child;
    }
    link->heap[hole] = last;
    return first;
}

static void send_copy(BadLink *link, int64_t now_us, LinkPacket packet) {
    if (link->queued_bytes + sizeof(Flight) + packet.size > MAX_QUEUED_BYTES) {
        return;
    }
    const float jitter_ms = rng_float(&link->rng, -1, 1) * link->quality.jitter_ms;
    const float delay_ms = link->quality.delay_ms + jitter_ms;
    const Flight flight = {.arrival_us =
                               now_us + (delay_ms > 0 ? (int64_t)(delay_ms * US_PER_MS) : 0),
                           .number = link->next_number++,
                           .tag = packet.tag,
                           .size = (uint32_t)packet.size,
                           .bytes = memory_alloc(packet.size, 1)};
    if (packet.size > 0) {
        memcpy(flight.bytes, packet.bytes, packet.size);
    }
    link->queued_bytes += sizeof(Flight) + packet.size;
    heap_insert(link, flight);
}

void bad_link_push(BadLink *link, int64_t now_us, LinkPacket packet) {
    if (rng_chance(&link->rng, link->quality.loss_percent / 100)) {
        return;
    }
    send_copy(link, now_us, packet);
    if (rng_chance(&link->rng, link->quality.duplicate_percent / 100)) {
        send_copy(link, now_us, packet);
    }
}

bool bad_link_pop(BadLink *link, int64_t now_us, LinkPacket *packet) {
    if (link->count == 0 || link->heap[0].arrival_us > now_us) {
        return false;
    }
    const Flight flight = heap_take_first(link);
    link->queued_bytes -= sizeof(Flight) + flight.size;
    free(link->popped_bytes);
    link->popped_bytes = flight.bytes;
    *packet = (LinkPacket){flight.tag, flight.bytes, flight.size};
    return true;
}

int64_t bad_link_next_us(const BadLink *link) {
    return link->count > 0 ? link->heap[0].arrival_us : INT64_MAX;
}
