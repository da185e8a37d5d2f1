// lan.h: the server core and client cores in one process, joined by real ENet on loopback. The test
// owns the clock, so timeouts take no time. A bystander plays throughout.
#pragma once

#include "client/core/client.h"
#include "net/enet_link.h"
#include "net/wire_state.h"
#include "platform/clock.h"
#include "server/core/server.h"
#include "tests/faults/tap.h"
#include "tests/support/test.h"

typedef struct {
    Client *client;
    Transport *transport; // the client's
    Tap *tap;             // the transport's
    Input input;
    bool is_frozen; // it is not updated
} Guest;

typedef struct {
    int32_t max_players; // 0 is 8
    int32_t bots;
    Tick first_tick;
    int64_t start_us;
    const char *bind; // NULL is 127.0.0.1
} LanSetup;

typedef struct Lan Lan;

struct Lan {
    Transport *listener;
    Address address; // that guests dial
    Server *server;
    int64_t now_us;
    uint32_t log_lines;

    Guest *bystander;
    float longest_silence_ms; // between the bystander's snapshots
    Guest guests[MAX_PLAYERS];
    uint32_t guest_count;

    void (*before_tick)(Lan *lan);
    void *context;
    int marker_fd;
};

// Deathmatch on an open map.
Lan *lan_create(LanSetup setup);
// Checks that the bystander stayed in step and never went short of snapshots, and frees everything.
void lan_finish(Lan *lan);

// Updates every guest, and then ticks the server.
void lan_step(Lan *lan);
void lan_run(Lan *lan, double seconds);
// Returns when the kernel has delivered all that was sent.
void lan_settle(const Lan *lan);

#define WITHIN(lan, seconds, condition)                                                            \
    for (const int64_t end_us = (lan)->now_us + (int64_t)((seconds)*US_PER_S); !(condition);       \
         lan_step(lan))                                                                            \
        if ((lan)->now_us > end_us)                                                                \
    fail_msg("not within %s s: %s", #seconds, #condition)

// Starts to join.
Guest *lan_dial(Lan *lan);
// The same, through this tap. With no servers in the setup, it dials the LAN's.
Guest *lan_dial_through(Lan *lan, Tap *tap, DialSetup dial);
// Returns once the guest is playing.
Guest *lan_join(Lan *lan);
// Everyone but the bystander says goodbye.
void lan_dismiss_guests(Lan *lan);
uint64_t lan_drops(const Lan *lan, Reason reason);

static inline Address loopback(uint32_t last_byte) {
    return address_ipv4(ADDRESS_LOOPBACK - 1 + last_byte, 0);
}

static inline Wire *wire_of(Transport *transport) {
    return ((EnetLink *)transport)->wire;
}

static inline ENetHost *host_of(Transport *transport) {
    return ((EnetLink *)transport)->host;
}
