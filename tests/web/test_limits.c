// The web thread alone, with small limits, and the test in the tick thread's place.
#include <stdatomic.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "net/header.h"
#include "net/udp_path.h"
#include "server/web/web.h"
#include "tests/web/browser.h"

enum { NEVER_MS = 600000, WHOLE = FRAME_FINAL | FRAME_BINARY, LARGE_FILE_BYTES = 24 << 20 };

#define UNTIL(condition)                                                                           \
    for (int32_t tries = 0; !(condition); tries++, usleep(1000))                                   \
    require(tries < 60000)

static const WebLimits roomy = {100, 100, NEVER_MS, NEVER_MS, NEVER_MS};

typedef struct {
    TestPath folder;
    Web *web;
    NetPath *path;
    Address address;
    atomic_int wakes;
} Port;

static void count_wake(void *context) {
    ((Port *)context)->wakes++;
}

static void open_port(Port *port, WebLimits limits, const char *proxy, size_t script_size) {
    *port = (Port){.folder = scratch_create()};
    const TestPath root = page_write(&port->folder);
    require(truncate(scratch_path(&root, PAGE_SCRIPT).text, (off_t)script_size) == 0);
    const Address loopback = address_ipv4(ADDRESS_LOOPBACK, 0);
    WebSetup setup = {.address = loopback, .root = root.text, .limits = limits};
    setup.has_proxy = address_range_parse(proxy, &setup.proxy);
    Error error;
    require(web_open(&setup, &port->web, &error) == EXIT_OK);
    port->path = web_merge_path(port->web, udp_path_listen(loopback, &error));
    port->address = web_address(port->web);
    web_start(port->web, count_wake, port);
}

static void close_port(const Port *port) {
    port->path->destroy(port->path);
    web_close(port->web);
    scratch_remove(&port->folder);
}

static Datagram next_datagram(NetPath *path) {
    Datagram datagram;
    UNTIL(path->receive(path, 0, &datagram, 1) == 1);
    return datagram;
}

TEST(a_message_of_any_fragments_is_one_datagram_and_wakes_the_server) {
    Port port;
    open_port(&port, roomy, "", 0);
    const int fd = browser_open_socket(port.address, "");
    static const uint8_t bytes[DATAGRAM_MAX_BYTES] = {[0] = 1, [DATAGRAM_MAX_BYTES - 1] = 2};
    assert_int_equal(port.wakes, 0);
    browser_send_frame(fd, WHOLE, bytes, 0);
    browser_send_frame(fd, FRAME_BINARY, bytes, 1000);
    browser_send_frame(fd, FRAME_FINAL | FRAME_MORE, bytes + 1000, sizeof bytes - 1000);
    UNTIL(port.wakes == 1);
    const Datagram datagram = next_datagram(port.path);
    assert_int_equal(datagram.size, sizeof bytes);
    assert_memory_equal(datagram.bytes, bytes, sizeof bytes);
    browser_send_frame(fd, WHOLE, bytes, 1);
    UNTIL(port.wakes == 2);
    close(fd);
    close_port(&port);
}

TEST(text_and_oversized_messages_end_the_socket) {
    Port port;
    open_port(&port, roomy, "", 0);
    static const uint8_t bytes[DATAGRAM_MAX_BYTES + 1];
    const int sockets[] = {browser_open_socket(port.address, ""),
                           browser_open_socket(port.address, ""),
                           browser_open_socket(port.address, "")};
    browser_send_frame(sockets[0], FRAME_FINAL | FRAME_TEXT, "hello", 5);
    browser_send_frame(sockets[1], WHOLE, bytes, sizeof bytes);
    browser_send_frame(sockets[2], FRAME_BINARY, bytes, DATAGRAM_MAX_BYTES);
    browser_send_frame(sockets[2], FRAME_FINAL | FRAME_MORE, bytes, 1);
    for (size_t i = 0; i < COUNT_OF(sockets); i++) {
        assert_true(browser_await_end(sockets[i]));
    }
    assert_int_equal(port.wakes, 0);
    close_port(&port);
}

TEST(a_flood_of_messages_is_dropped_before_the_tick_sees_it) {
    enum { SENT = 1500 };
    Port port;
    open_port(&port, roomy, "", 0);
    const int fd = browser_open_socket(port.address, "");
    const int64_t start_us = clock_now_us();
    for (int32_t i = 0; i < SENT; i++) {
        browser_send_frame(fd, WHOLE, "x", 1);
    }
    uint64_t received = 0;
    UNTIL((received += port.path->receive(port.path, 0, &(Datagram){0}, 1)) +
              web_stats(port.web).dropped_in ==
          SENT);
    assert_between(received, 16, 17 + 40.0 * (double)(clock_now_us() - start_us) / US_PER_S);
    close(fd);
    close_port(&port);
}

// Of its number, as the wire's counter is.
static void send_sealed(const Port *port, Route route, uint32_t number) {
    Datagram datagram = {.route = route, .size = DATAGRAM_MAX_BYTES};
    header_write((Header){.kind = DATAGRAM_PAYLOAD, .number = number}, datagram.bytes);
    assert_int_equal(port->path->send(port->path, 0, &datagram, 1), 0);
}

TEST(a_socket_that_is_not_read_keeps_no_backlog_on_the_server) {
    enum { READER_BUFFER_BYTES = 128 << 10, SENT = 2000 };
    Port port;
    open_port(&port, roomy, "", 0);
    const int fd = browser_open_socket(port.address, "");
    setsockopt(fd, SOL_SOCKET, SO_RCVBUF, &(int){READER_BUFFER_BYTES / 2}, sizeof(int));
    NetPath *reader = browser_path(fd, port.address);
    browser_send_frame(fd, WHOLE, "x", 1);
    const Route route = next_datagram(port.path).route;
    for (uint32_t number = 0; number < SENT; number++) {
        send_sealed(&port, route, number);
        usleep(200);
    }
    // Only what the reader's own system took in comes before the next fresh one.
    uint32_t old_count = 0;
    for (Datagram datagram = {0}; header_read(&datagram).number < SENT; usleep(200)) {
        send_sealed(&port, route, SENT);
        old_count += (uint32_t)reader->receive(reader, 0, &datagram, 1);
    }
    assert_between(old_count, 1, 20 + (double)READER_BUFFER_BYTES / DATAGRAM_MAX_BYTES);
    assert_true(web_stats(port.web).dropped_out > SENT / 2);
    reader->destroy(reader);
    const Datagram notice = next_datagram(port.path);
    assert_int_equal(notice.size, 0);
    assert_int_equal(notice.route.web_socket, route.web_socket);
    close_port(&port);
}

TEST(a_datagram_for_a_closed_socket_never_reaches_the_next_one) {
    Port port;
    open_port(&port, roomy, "", 0);
    Route routes[2];
    NetPath *reader = browser_path(-1, port.address);
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        browser_path_replace(reader, -1);
        UNTIL(web_stats(port.web).connections == 0);
        browser_path_replace(reader, browser_open_socket(port.address, ""));
        reader->send(reader, 0, &(Datagram){.size = 1}, 1);
        routes[i] = next_datagram(port.path).route;
    }
    send_sealed(&port, routes[0], 1);
    send_sealed(&port, routes[1], 2);
    const Datagram first = next_datagram(reader);
    assert_int_equal(header_read(&first).number, 2);
    reader->destroy(reader);
    close_port(&port);
}

TEST(a_stalled_request_makes_way_and_a_socket_does_not) {
    Port port;
    open_port(&port, (WebLimits){2, 100, NEVER_MS, NEVER_MS, NEVER_MS}, "", 0);
    const int first = browser_open_socket(port.address, "");
    const int stalled = browser_connect(port.address);
    const int second = browser_open_socket(port.address, "");
    assert_int_equal(web_stats(port.web).refusals, 1);
    assert_true(browser_await_end(stalled));
    UNTIL(web_stats(port.web).sockets == 2);
    assert_int_equal(browser_ask(port.address, "GET", "/", "").code, 0);
    close(first);
    UNTIL(web_stats(port.web).connections == 1);
    assert_output(browser_ask(port.address, "GET", "/", ""), 200, PAGE_TEXT);
    close(second);
    close_port(&port);
}

TEST(one_address_has_only_its_share_of_the_connections) {
    Port port;
    open_port(&port, (WebLimits){100, 2, NEVER_MS, NEVER_MS, NEVER_MS}, "127.0.0.1", 0);
    const int held[] = {browser_open_socket(port.address, FROM("2001:db8::1")),
                        browser_open_socket(port.address, FROM("2001:db8::2"))};
    assert_output(browser_ask(port.address, "GET", "/", FROM("2001:db8::3")), 429, "Too many");
    assert_output(browser_ask(port.address, "GET", "/", FROM("2001:db8:1::3")), 200, PAGE_TEXT);
    close(held[0]);
    close(held[1]);
    close_port(&port);
}

static void assert_is_ended(WebLimits limits, const char *sent) {
    Port port;
    open_port(&port, limits, "", LARGE_FILE_BYTES);
    const int fd =
        sent != NULL ? browser_connect(port.address) : browser_open_socket(port.address, "");
    UNTIL(web_stats(port.web).connections == 1);
    dprintf(fd, "%s", sent != NULL ? sent : "");
    UNTIL(web_stats(port.web).connections == 0);
    assert_true(browser_await_end(fd));
    close_port(&port);
}

TEST(a_request_a_download_and_an_unused_socket_each_run_out_of_time) {
    assert_is_ended((WebLimits){100, 100, 1500, NEVER_MS, NEVER_MS}, "GET / HTTP/1.1\r\nHo");
    assert_is_ended((WebLimits){100, 100, NEVER_MS, 1500, NEVER_MS},
                    "GET /" PAGE_SCRIPT " HTTP/1.1\r\nHost: localhost\r\n\r\n");
    assert_is_ended((WebLimits){100, 100, NEVER_MS, NEVER_MS, 1500}, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_message_of_any_fragments_is_one_datagram_and_wakes_the_server),
        cmocka_unit_test(text_and_oversized_messages_end_the_socket),
        cmocka_unit_test(a_flood_of_messages_is_dropped_before_the_tick_sees_it),
        cmocka_unit_test(a_socket_that_is_not_read_keeps_no_backlog_on_the_server),
        cmocka_unit_test(a_datagram_for_a_closed_socket_never_reaches_the_next_one),
        cmocka_unit_test(a_stalled_request_makes_way_and_a_socket_does_not),
        cmocka_unit_test(one_address_has_only_its_share_of_the_connections),
        cmocka_unit_test(a_request_a_download_and_an_unused_socket_each_run_out_of_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
