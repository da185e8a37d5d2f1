// What the real client says when it cannot play: one sentence, and exit 1.
#include <arpa/inet.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#include "net/probe.h"
#include "tests/host/rig.h"

static Process start_client(uint16_t port) {
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%u", port);
    return process_start(
        ARGS("sortie", address, "--no-discovery", "--size", "640x360", "--duration", "600"));
}

static void assert_ends_with(Process *client, const char *sentence) {
    assert_int_equal(process_wait(client), 1);
    assert_contains(client->err, sentence);
    assert_string_equal(strchr(strstr(client->err, sentence), '\n'), "\n");
    process_destroy(client);
}

// A socket that answers nothing by itself.
static int open_socket(uint16_t *port) {
    const int fd = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    require(bind(fd, (struct sockaddr *)&address, size) == 0);
    require(getsockname(fd, (struct sockaddr *)&address, &size) == 0);
    *port = ntohs(address.sin_port);
    return fd;
}

TEST(a_server_of_another_version_says_which_side_needs_an_update) {
    uint16_t port = 0;
    struct pollfd server = {.fd = open_socket(&port), .events = POLLIN};
    Process client = start_client(port);
    require(poll(&server, 1, 60000) == 1);
    uint8_t bytes[PROBE_MAX_BYTES];
    struct sockaddr_in from;
    socklen_t from_size = sizeof from;
    assert_int_equal(
        recvfrom(server.fd, bytes, sizeof bytes, 0, (struct sockaddr *)&from, &from_size), 20);
    // The layout that never changes: the mark, then kind, version, token and cookie.
    assert_memory_equal(bytes, "\xFF\xFFSo\0\0\0\0", 8);
    bytes[4] = 1;
    bytes[8] = 200;
    sendto(server.fd, bytes, 20, 0, (struct sockaddr *)&from, from_size);
    char sentence[128];
    snprintf(
        sentence, sizeof sentence,
        "another version of Sortie (protocol 200; this is %d), so this program needs an update.",
        PROTOCOL_VERSION);
    assert_ends_with(&client, sentence);
    close(server.fd);
}

TEST(a_full_server_one_that_dies_and_one_that_is_absent_each_give_their_sentence) {
    uint16_t silent_port = 0;
    const int silent = open_socket(&silent_port);
    Process unanswered = start_client(silent_port);
    Process server = process_start(
        ARGS("sortie-server", "--bind", "127.0.0.1", "--port", "0", "--max-players", "1"));
    const uint16_t port = process_await_port(&server);
    Process player = start_client(port);
    process_await(&player, "joined");
    Process latecomer = start_client(port);
    assert_ends_with(&latecomer, "The server is full.");
    process_destroy(&server);
    assert_ends_with(&player, "The server stopped responding.");
    assert_ends_with(&unanswered, "No server answered");
    close(silent);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_server_of_another_version_says_which_side_needs_an_update),
        cmocka_unit_test(
            a_full_server_one_that_dies_and_one_that_is_absent_each_give_their_sentence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
