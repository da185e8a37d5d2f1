// sortie-bench-registrants PORT COUNT SECONDS: that many listed servers, with no game behind them,
// register at the directory on that port of loopback. Each has a socket, and news every 10 s.
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "base/memory.h"
#include "directory/registrant.h"
#include "net/udp_path.h"
#include "platform/clock.h"

enum { ROUND_US = 100 * US_PER_MS, STARTS_PER_ROUND = 50, ROUNDS_PER_NEWS = 100, MAX_COUNT = 3000 };

typedef struct {
    NetPath *path;
    ServerInfo info;
} Stub;

static void start(Stub *stub, uint32_t number, const AddressList *directory) {
    Error error;
    NetPath *udp = udp_path_dial(directory, false, &error);
    if (udp == NULL) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILED);
    }
    RegistrantSetup setup = {.bound = udp_path_address(udp), .is_listed = true};
    auth_random(&setup.identity, sizeof setup.identity);
    stub->info = (ServerInfo){.map = "crossfire",
                              .mode = (Mode)(number % MODE_COUNT),
                              .bots = number % 5,
                              .players = number % 17,
                              .max_players = 16,
                              .needs_password = number % 7 == 0};
    snprintf(stub->info.name, sizeof stub->info.name, "Friday night tanks %u", number);
    stub->path = registrant_create(udp, &setup);
    registrant_set_directory(stub->path, directory);
    registrant_set_info(stub->path, &stub->info);
}

int main(int argc, char **argv) {
    const uint32_t count = argc == 4 ? (uint32_t)strtoul(argv[2], NULL, 10) : 0;
    if (count == 0 || count > MAX_COUNT) {
        fputs("Usage: sortie-bench-registrants PORT COUNT SECONDS, for 1 to 3000 servers.\n",
              stderr);
        return EXIT_BAD_USAGE;
    }
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    const AddressList directory = {
        1, {address_ipv4(ADDRESS_LOOPBACK, (uint16_t)strtoul(argv[1], NULL, 10))}};
    const int64_t end_us = clock_now_us() + strtol(argv[3], NULL, 10) * US_PER_S;
    Stub *stubs = memory_alloc(count, sizeof *stubs);
    for (uint32_t round = 1; clock_now_us() < end_us; round++) {
        const int64_t next_us = clock_now_us() + ROUND_US;
        for (uint32_t i = 0; i < count && i < round * STARTS_PER_ROUND; i++) {
            if (stubs[i].path == NULL) {
                start(&stubs[i], i, &directory);
            }
            stubs[i].info.players =
                (stubs[i].info.players + ((round + i) % ROUNDS_PER_NEWS == 0)) % 17;
            Datagram pings[4];
            stubs[i].path->receive(stubs[i].path, clock_now_us(), pings, COUNT_OF(pings));
        }
        clock_sleep_until(next_us);
    }
    for (uint32_t i = 0; i < count && stubs[i].path != NULL; i++) {
        stubs[i].path->destroy(stubs[i].path);
    }
    free(stubs);
    return EXIT_OK;
}
