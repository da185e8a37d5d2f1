#include "net/bad_path.h"
#include "platform/clock.h"
#include "tests/support/test.h"

// The path behind the bad one.
typedef struct {
    NetPath path;
    Datagram waiting; // unless its size is 0
    uint32_t sent;
    bool refuses;
} Stub;

static size_t give(NetPath *path, int64_t now_us, Datagram *datagrams, size_t capacity) {
    (void)now_us, (void)capacity;
    Stub *stub = (Stub *)path;
    datagrams[0] = stub->waiting;
    stub->waiting.size = 0;
    return datagrams[0].size > 0;
}

static size_t take(NetPath *path, int64_t now_us, const Datagram *datagrams, size_t count) {
    (void)now_us, (void)datagrams;
    Stub *stub = (Stub *)path;
    stub->sent += count;
    return stub->refuses ? count : 0;
}

static void keep(NetPath *path) {
    (void)path;
}

static const Datagram seven = {.size = 1, .bytes = {7}};

TEST(half_the_lag_is_added_on_the_way_out) {
    Stub stub = {.path = {give, take, keep}};
    NetPath *path = bad_path_create(&stub.path, (Impairment){.lag_ms = 100}, 1);
    path->send(path, US_PER_S, &seven, 1);
    assert_int_equal(path->send_held(path, US_PER_S + 49999), US_PER_S + 50000);
    assert_int_equal(stub.sent, 0);
    assert_int_equal(path->send_held(path, US_PER_S + 50000), INT64_MAX);
    assert_int_equal(stub.sent, 1);
    path->destroy(path);
}

TEST(the_other_half_runs_from_the_arrival_however_late_it_is_read) {
    Stub stub = {.path = {give, take, keep}, .waiting = seven};
    stub.waiting.age_us = 10000;
    NetPath *path = bad_path_create(&stub.path, (Impairment){.lag_ms = 100}, 1);
    Datagram heard[2];
    assert_int_equal(path->receive(path, US_PER_S, heard, 2), 0);
    assert_int_equal(path->receive(path, US_PER_S + 39999, heard, 2), 0);
    assert_int_equal(path->receive(path, US_PER_S + 40000, heard, 2), 1);
    assert_true(heard[0].size == 1 && heard[0].bytes[0] == 7);
    path->destroy(path);
}

TEST(a_late_refusal_is_reported_and_a_goodbye_in_flight_still_leaves) {
    Stub stub = {.path = {give, take, keep}, .refuses = true};
    NetPath *path = bad_path_create(&stub.path, (Impairment){.lag_ms = 2000}, 1);
    assert_int_equal(path->send(path, 0, &seven, 1), 0);
    path->send_held(path, US_PER_S);
    assert_int_equal(path->send(path, US_PER_S, &seven, 1), 1);
    path->destroy(path);
    assert_int_equal(stub.sent, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(half_the_lag_is_added_on_the_way_out),
        cmocka_unit_test(the_other_half_runs_from_the_arrival_however_late_it_is_read),
        cmocka_unit_test(a_late_refusal_is_reported_and_a_goodbye_in_flight_still_leaves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
