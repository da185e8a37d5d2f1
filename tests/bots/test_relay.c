#include <sys/resource.h>
#include <unistd.h>

#include "base/clock.h"
#include "client/bots/run/machine.h"
#include "net/relay.h"
#include "tests/bots/loopback.h"
#include "tests/support/test.h"

typedef struct {
    int server, client;
    Relay *relay;
    uint16_t port; // the relay's
} Bench;

static Bench bench_create(Impairment impairment) {
    Bench bench = {.server = loopback_open(), .client = loopback_open()};
    Error error;
    const Address server = {ADDRESS_LOOPBACK, loopback_port(bench.server)};
    bench.relay = relay_start(server, impairment, 1, &error);
    require(bench.relay != NULL);
    bench.port = relay_address(bench.relay).port;
    return bench;
}

static void bench_destroy(const Bench *bench) {
    relay_stop(bench->relay);
    close(bench->server);
    close(bench->client);
}

static void send_number(int handle, uint16_t port, uint32_t number) {
    loopback_send(handle, port, &number, sizeof number);
}

static uint32_t receive_number(int handle, uint16_t *from_port) {
    uint32_t number = 0;
    require(loopback_receive(handle, &number, sizeof number, from_port) == sizeof number);
    return number;
}

TEST(half_the_lag_is_added_in_each_direction) {
    const Bench bench = bench_create((Impairment){.lag_ms = 100});
    uint16_t port = 0;
    const int64_t sent_us = clock_now_us();
    send_number(bench.client, bench.port, 7);
    assert_int_equal(receive_number(bench.server, &port), 7);
    const int64_t answered_us = clock_now_us();
    send_number(bench.server, port, 8);
    assert_int_equal(receive_number(bench.client, &port), 8);
    assert_int_equal(port, bench.port);
    assert_true(answered_us - sent_us >= 49000);
    assert_true(clock_now_us() - answered_us >= 49000);
    bench_destroy(&bench);
}

TEST(each_of_a_thousand_clients_has_its_own_socket_and_answers) {
    enum { CLIENTS = 1100, BATCH = 100 };
    Error error;
    if (!machine_allow_files(2 * CLIENTS + 32, &error)) {
        skip();
    }
    const Bench bench = bench_create((Impairment){.lag_ms = 2, .jitter_ms = 1});
    int clients[CLIENTS];
    bool port_seen[UINT16_MAX + 1] = {0};
    uint16_t port = 0;
    for (uint32_t first = 0; first < CLIENTS; first += BATCH) {
        for (uint32_t i = first; i < first + BATCH; i++) {
            clients[i] = loopback_open();
            send_number(clients[i], bench.port, i);
        }
        for (uint32_t i = 0; i < BATCH; i++) {
            const uint32_t number = receive_number(bench.server, &port);
            assert_false(port_seen[port]);
            port_seen[port] = true;
            send_number(bench.server, port, number);
        }
    }
    for (uint32_t i = 0; i < CLIENTS; i++) {
        assert_int_equal(receive_number(clients[i], &port), i);
        close(clients[i]);
    }
    assert_int_equal(relay_totals(bench.relay).lost, 0);
    bench_destroy(&bench);
}

TEST(a_goodbye_in_flight_arrives_when_the_relay_stops) {
    Bench bench = bench_create((Impairment){.lag_ms = 2000});
    send_number(bench.client, bench.port, 7);
    relay_stop(bench.relay);
    bench.relay = NULL;
    assert_int_equal(receive_number(bench.server, &(uint16_t){0}), 7);
    bench_destroy(&bench);
}

TEST(a_datagram_that_the_relay_has_no_socket_for_counts_as_its_own_loss) {
    const Bench bench = bench_create((Impairment){.lag_ms = 2});
    struct rlimit limit;
    require(getrlimit(RLIMIT_NOFILE, &limit) == 0);
    require(setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, limit.rlim_max}) == 0);
    send_number(bench.client, bench.port, 7);
    for (int poll = 0; poll < 6000 && relay_totals(bench.relay).lost == 0; poll++) {
        usleep(10000);
    }
    require(setrlimit(RLIMIT_NOFILE, &limit) == 0);
    assert_int_equal(relay_totals(bench.relay).lost, 1);
    send_number(bench.client, bench.port, 8);
    assert_int_equal(receive_number(bench.server, &(uint16_t){0}), 8);
    bench_destroy(&bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(half_the_lag_is_added_in_each_direction),
        cmocka_unit_test(each_of_a_thousand_clients_has_its_own_socket_and_answers),
        cmocka_unit_test(a_goodbye_in_flight_arrives_when_the_relay_stops),
        cmocka_unit_test(a_datagram_that_the_relay_has_no_socket_for_counts_as_its_own_loss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
