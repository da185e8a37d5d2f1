#include "tests/faults/lan.h"

#include <sys/time.h>

#include "base/memory.h"
#include "tests/faults/raw.h"
#include "tests/support/rules.h"

enum { LONGEST_SILENCE_MS = 100 };

// Stops the clock that ENet reads, so that only lan_step moves it, however busy the machine is.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the C library's are reserved
int gettimeofday(struct timeval *restrict now, void *restrict zone) {
    (void)zone;
    *now = (struct timeval){0};
    return 0;
}

static Round next_round(void *context) {
    (void)context;
    return (Round){MODE_DEATHMATCH, test_rules("score-limit=0"), map_create("open", 200, 100)};
}

static void count_line(void *context, const char *line) {
    (void)line;
    ((Lan *)context)->log_lines++;
}

Lan *lan_create(LanSetup setup) {
    Lan *lan = memory_alloc(1, sizeof *lan);
    const int32_t max_players = setup.max_players > 0 ? setup.max_players : 8;
    Error error;
    lan->listener =
        enet_transport_listen((ListenSetup){{ADDRESS_LOOPBACK, 0}, (uint32_t)max_players}, &error);
    require(lan->listener != NULL);
    lan->address = enet_transport_address(lan->listener);
    lan->now_us = setup.start_us > 0 ? setup.start_us : 1000 * US_PER_S;
    lan->marker_fd = raw_open(ADDRESS_LOOPBACK);
    lan->server = server_create(&(ServerSetup){.max_players = max_players,
                                               .first_tick = setup.first_tick,
                                               .policy = {.bots = setup.bots},
                                               .hooks = {.next_round = next_round},
                                               .log = {count_line, lan, LOG_DEBUG}},
                                lan->listener);
    lan->bystander = lan_join(lan);
    return lan;
}

void lan_finish(Lan *lan) {
    lan->before_tick = NULL;
    lan_run(lan, 0.25);
    const Client *bystander = lan->bystander->client;
    assert_string_equal(client_close_sentence(bystander), "");
    assert_int_equal(client_state(bystander), CLIENT_PLAYING);
    assert_int_equal(client_stats(bystander).desyncs, 0);
    assert_between(lan->longest_silence_ms, 1, LONGEST_SILENCE_MS);
    lan_dismiss_guests(lan);
    client_destroy(lan->bystander->client);
    server_destroy(lan->server);
    lan->listener->destroy(lan->listener);
    close(lan->marker_fd);
    free(lan);
}

// Loopback keeps order, so once a marker has come back, so has everything before it.
void lan_settle(const Lan *lan) {
    uint8_t marker = 0;
    raw_send(lan->marker_fd, raw_address(lan->marker_fd), &marker, 1);
    require(recv(lan->marker_fd, &marker, 1, 0) == 1);
}

static Input held_input(void *context) {
    return ((const Guest *)context)->input;
}

void lan_step(Lan *lan) {
    lan->now_us += (int64_t)TICK_US;
    enet_time_set((uint32_t)(lan->now_us / US_PER_MS));
    for (Guest *guest = lan->guests; guest < lan->guests + lan->guest_count; guest++) {
        if (!guest->is_frozen) {
            client_update(guest->client, lan->now_us, held_input, guest);
        }
    }
    if (lan->bystander != NULL) {
        lan->longest_silence_ms =
            max_float(lan->longest_silence_ms, client_stats(lan->bystander->client).silent_ms);
    }
    if (lan->before_tick != NULL) {
        lan->before_tick(lan);
    }
    lan_settle(lan);
    server_tick(lan->server, lan->now_us);
    lan_settle(lan);
}

void lan_run(Lan *lan, double seconds) {
    for (int64_t left = llround(seconds * TICKS_PER_S); left > 0; left--) {
        lan_step(lan);
    }
}

Guest *lan_dial(Lan *lan) {
    Guest *guest = &lan->guests[lan->guest_count++];
    Error error;
    guest->transport = enet_transport_connect(lan->address, lan->now_us, &error);
    require(guest->transport != NULL);
    ClientSetup setup = {.name = "Guest"};
    memcpy(setup.identity.seed, &lan->guest_count, sizeof lan->guest_count);
    guest->client = client_create(&setup, guest->transport, lan->now_us);
    return guest;
}

Guest *lan_join(Lan *lan) {
    Guest *guest = lan_dial(lan);
    WITHIN(lan, 1, client_vehicle(guest->client) != NULL);
    return guest;
}

void lan_dismiss_guests(Lan *lan) {
    for (; lan->guest_count > 1; lan->guest_count--) {
        client_destroy(lan->guests[lan->guest_count - 1].client);
        lan->guests[lan->guest_count - 1] = (Guest){0};
    }
}

uint64_t lan_drops(const Lan *lan, Reason reason) {
    return server_stats(lan->server).drops[reason];
}
