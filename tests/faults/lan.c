#include "tests/faults/lan.h"

#include "base/memory.h"
#include "tests/faults/raw.h"
#include "tests/support/rules.h"

enum { LONGEST_SILENCE_MS = 100 };

static Round next_round(void *context) {
    (void)context;
    // With no heat, only the reload limits a gun's rate of fire.
    return (Round){MODE_DEATHMATCH, test_rules("score-limit=0 gun-heat-time=0"),
                   map_create("open", 200, 100)};
}

static void count_line(void *context, const char *line) {
    (void)line;
    ((Lan *)context)->log_lines++;
}

Lan *lan_create(LanSetup setup) {
    Lan *lan = memory_alloc(1, sizeof *lan);
    const int32_t max_players = setup.max_players > 0 ? setup.max_players : 8;
    Error error;
    Address bind;
    require(address_parse_host(setup.bind != NULL ? setup.bind : "127.0.0.1", &bind));
    NetPath *path = udp_path_listen(bind, &error);
    require(path != NULL);
    lan->address = address_with_port(loopback(1), address_port(udp_path_address(path)));
    ListenSetup listen = {.max_clients = (uint32_t)max_players};
    auth_random(&listen.identity, sizeof listen.identity);
    lan->listener = enet_transport_listen(path, &listen, &error);
    require(lan->listener != NULL);
    lan->now_us = setup.start_us > 0 ? setup.start_us : 1000 * US_PER_S;
    lan->marker_fd = raw_open(loopback(1));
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
    return lan_dial_through(lan, tap_create(loopback(1)), (DialSetup){0});
}

Guest *lan_dial_through(Lan *lan, Tap *tap, DialSetup dial) {
    Guest *guest = &lan->guests[lan->guest_count++];
    Error error;
    dial.servers = dial.servers.count > 0 ? dial.servers : (AddressList){1, {lan->address}};
    guest->tap = tap;
    guest->transport = enet_transport_dial_over(&tap->path, &dial, lan->now_us, &error);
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
