// tap.h: a client's path over UDP, which a test can move, narrow, damage and watch.
#pragma once

#include "base/rng.h"
#include "net/udp_path.h"

enum { TAP_MOST_COPIES = 4 };

typedef struct {
    NetPath path;
    NetPath *udp;
    bool is_cut;
    uint32_t largest_up, largest_down; // larger datagrams are lost; 0 for no limit
    float damage_share;                // of datagrams each way also arrive damaged, and again whole
    Rng rng;
    int copier_fd;      // unless 0, it sends a copy of each datagram just before the real one
    const char *secret; // unless NULL, no datagram may hold it
    uint32_t largest_seen;
    uint64_t bytes_up;
    Datagram waiting[TAP_MOST_COPIES];
    size_t waiting_count, next_waiting;
} Tap;

Tap *tap_create(Address from);
// Goes on from a new socket, as if a router had forgotten the old one.
void tap_move(Tap *tap, Address to);
