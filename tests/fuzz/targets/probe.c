// A probe, through its parser and then, over loopback, as the reply to a search for servers.
#include <netinet/in.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "net/discovery.h"
#include "platform/udp.h"
#include "tests/fuzz/checks.h"

enum { TOKEN_OFFSET = 12, TOKEN_BYTES = 4, LARGEST_TRIED_BYTES = 1400, PATIENCE_MS = 10000 };

static void check_info(const ServerInfo *info) {
    check(is_plain_line(info->name) && is_plain_line(info->map) && info->mode < MODE_COUNT);
    check(info->players <= MAX_PLAYERS && info->bots <= MAX_PLAYERS &&
          info->max_players <= MAX_PLAYERS);
}

static void check_rewrite(const Probe *probe, size_t size) {
    uint8_t bytes[PROBE_MAX_BYTES];
    Probe again;
    const size_t written = probe_write(probe, bytes);
    check(written <= size && probe_read(bytes, written, &again));
    check(again.token == probe->token && strcmp(again.info.name, probe->info.name) == 0);
}

// Answers the question with these bytes, but with the token that it must repeat.
static void reply(int server, const uint8_t *data, size_t size) {
    uint8_t question[PROBE_MAX_BYTES];
    struct sockaddr_in asker = {0};
    socklen_t asker_size = sizeof asker;
    check(recvfrom(server, question, sizeof question, 0, (struct sockaddr *)&asker, &asker_size) ==
          PROBE_MAX_BYTES);
    uint8_t answer[LARGEST_TRIED_BYTES];
    memcpy(answer, data, size);
    memcpy(answer + TOKEN_OFFSET, question + TOKEN_OFFSET, TOKEN_BYTES);
    check(sendto(server, answer, size, 0, (struct sockaddr *)&asker, asker_size) == (ssize_t)size);
}

static uint32_t count_servers_found(const uint8_t *data, size_t size) {
    struct sockaddr_in own = {.sin_family = AF_INET, .sin_addr = {htonl(ADDRESS_LOOPBACK)}};
    socklen_t own_size = sizeof own;
    const int server = socket(AF_INET, SOCK_DGRAM, 0);
    check(bind(server, (struct sockaddr *)&own, own_size) == 0);
    check(getsockname(server, (struct sockaddr *)&own, &own_size) == 0);
    Error error;
    Discovery *discovery = discovery_create(&error);
    check(discovery != NULL);

    discovery_ask(discovery, address_ipv4(ADDRESS_LOOPBACK, ntohs(own.sin_port)), 0);
    reply(server, data, size);
    discovery_wait(discovery, PATIENCE_MS);
    discovery_receive(discovery, 0);
    const uint32_t count = discovery_servers(discovery)->count;
    check_info(&discovery_servers(discovery)->servers[0].info);
    discovery_destroy(discovery);
    close(server);
    return count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Probe probe;
    const bool is_valid = probe_read(data, size, &probe);
    if (is_valid) {
        check_info(&probe.info);
        check_rewrite(&probe, size);
    }
    if (size <= LARGEST_TRIED_BYTES) {
        const bool is_answer = is_valid && probe.kind == PROBE_INFO && size <= DATAGRAM_MAX_BYTES;
        check(count_servers_found(data, size) == is_answer);
    }
    return 0;
}
