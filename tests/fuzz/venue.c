#include "tests/fuzz/venue.h"

#include <string.h>

#include "platform/clock.h"
#include "tests/fuzz/checks.h"

enum { SEATS = 6, FIRST_HOST = 0x0A000001 };

static void tick(void *context, int64_t now_us) {
    host_tick(context, now_us);
}

static Host *open_host(Crowd *crowd, Logger log) {
    static const char settings[] = "mode = deathmatch\nmap = random:24x16\n";
    static char *const arguments[] = {"sortie-server", NULL};
    Error error;
    Config config = config_defaults();
    config.max_players = SEATS;
    Rotation rotation;
    check(config_parse(&config, "fuzz.ini", settings, strlen(settings), &error));
    check(rotation_load(&config, 1, &rotation, &error));
    HostSetup setup = {{1, arguments}, SEATS, .started_us = crowd->now_us, .log = log};
    check(store_open(NULL, log, &setup.store, &error) == DATABASE_OPENED);
    return host_create(&setup, config, rotation, &crowd->server_end.transport);
}

Venue venue_open(const Hello hellos[PUPPETS], Logger log) {
    // The store tells by the real clock whether a ban is over.
    Crowd *crowd = crowd_create("", clock_now_us());
    Host *host = open_host(crowd, log);
    crowd->tick = tick;
    crowd->context = host;
    crowd_wait(crowd, 2); // the bystander joins first
    for (PeerId peer = 0; peer < PUPPETS; peer++) {
        crowd_join(crowd, peer, FIRST_HOST + peer, (uint8_t)peer, &hellos[peer]);
    }
    crowd_wait(crowd, 3);
    for (PeerId peer = 0; peer < PUPPETS; peer++) {
        crowd_play(crowd, peer, world_tick(server_world(host->server)), NULL, 0);
    }
    crowd_wait(crowd, 1);
    check(server_stats(host->server).people == PUPPETS + 1);
    return (Venue){crowd, host};
}

void venue_close(Venue venue) {
    Store *store = venue.host->setup.store;
    host_destroy(venue.host);
    check(store_stop(store, clock_now_us() + 60 * US_PER_S) && store_stats(store).failures == 0);
    store_destroy(store);
    crowd_destroy(venue.crowd);
}
