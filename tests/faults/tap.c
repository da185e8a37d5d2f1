#include "tests/faults/tap.h"

#include "base/memory.h"
#include "tests/faults/raw.h"

static Datagram damaged(Tap *tap, Datagram datagram) {
    // Half the time among the first bytes, where the headers are.
    const uint32_t span = rng_chance(&tap->rng, 0.5F) ? min_uint(20, datagram.size) : datagram.size;
    datagram.bytes[rng_below(&tap->rng, span)] ^= 1 << rng_below(&tap->rng, 8);
    return datagram;
}

// Returns how many arrive for this one.
static size_t pass(Tap *tap, const Datagram *datagram, uint32_t largest, Datagram *out) {
    assert_true(tap->secret == NULL ||
                memmem(datagram->bytes, datagram->size, tap->secret, strlen(tap->secret)) == NULL);
    tap->largest_seen = max_uint(tap->largest_seen, datagram->size);
    if (tap->is_cut || (largest > 0 && datagram->size > largest)) {
        return 0;
    }
    size_t count = 0;
    if (datagram->size > 0 && rng_chance(&tap->rng, tap->damage_share)) {
        out[0] = out[1] = damaged(tap, *datagram);
        out[2] = *datagram;
        count = 3;
    }
    out[count++] = *datagram;
    return count;
}

static size_t receive(NetPath *path, int64_t now_us, Datagram *datagrams, size_t capacity) {
    Tap *tap = (Tap *)path;
    size_t count = 0;
    while (count < capacity) {
        Datagram heard;
        if (tap->waiting_count > 0) {
            datagrams[count++] = tap->waiting[tap->next_waiting++];
            tap->waiting_count--;
        } else if (tap->udp->receive(tap->udp, now_us, &heard, 1) == 1) {
            tap->waiting_count = pass(tap, &heard, tap->largest_down, tap->waiting);
            tap->next_waiting = 0;
        } else {
            break;
        }
    }
    return count;
}

static size_t transmit(NetPath *path, int64_t now_us, const Datagram *datagrams, size_t count) {
    Tap *tap = (Tap *)path;
    size_t refused = 0;
    for (const Datagram *datagram = datagrams; datagram < datagrams + count; datagram++) {
        if (tap->copier_fd != 0) {
            raw_send(tap->copier_fd, datagram->route.remote, datagram->bytes, datagram->size);
        }
        tap->bytes_up += datagram->size;
        Datagram copies[TAP_MOST_COPIES];
        refused +=
            tap->udp->send(tap->udp, now_us, copies, pass(tap, datagram, tap->largest_up, copies));
    }
    return refused;
}

static void destroy(NetPath *path) {
    Tap *tap = (Tap *)path;
    tap->udp->destroy(tap->udp);
    free(tap);
}

static NetPath *open_at(Address address) {
    Error error;
    NetPath *udp = udp_path_listen(address, &error);
    require(udp != NULL);
    return udp;
}

Tap *tap_create(Address from) {
    Tap *tap = memory_alloc(1, sizeof *tap);
    *tap = (Tap){.path = {receive, transmit, destroy}, .udp = open_at(from)};
    return tap;
}

void tap_move(Tap *tap, Address to) {
    NetPath *old = tap->udp;
    tap->udp = open_at(to);
    old->destroy(old);
}
