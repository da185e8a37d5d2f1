// Traffic from addresses that have not joined.
#include "base/memory.h"
#include "base/rng.h"
#include "server/core/state.h"
#include "tests/faults/raw.h"

enum { ELSEWHERE = 2, LARGEST_DATAGRAM = 65507 };

typedef struct {
    int fd;
    uint32_t cookie, requests;
    size_t size; // of each piece of junk
    Rng rng;
} Stranger;

static void send_junk(Lan *lan) {
    static uint8_t bytes[LARGEST_DATAGRAM];
    Stranger *stranger = lan->context;
    for (size_t count = stranger->size > ENET_PROTOCOL_MAXIMUM_MTU ? 70 : 20; count > 0; count--) {
        for (size_t i = 0; i < 64; i++) {
            bytes[i] = (uint8_t)rng_next(&stranger->rng);
        }
        // Half of it is addressed to the bystander's own connection.
        if (count % 2 == 0) {
            const uint32_t connection = wire_of(lan->listener)->slots[0].seal.connection;
            header_write((Header){DATAGRAM_PAYLOAD, connection, UINT32_MAX}, bytes);
        }
        raw_send(stranger->fd, lan->address, bytes, stranger->size);
    }
}

TEST(junk_of_any_size_gets_no_answer_and_delays_nobody) {
    static const size_t sizes[] = {
        0, 1, 2, 3, 20, 52, 256, 1232, 1233, 4096, 4097, 9000, LARGEST_DATAGRAM};
    Lan *lan = lan_create((LanSetup){0});
    lan_run(lan, 2);
    Stranger stranger = {.fd = raw_open(loopback(ELSEWHERE))};
    const uint32_t log_lines = lan->log_lines;
    const uint64_t late_inputs = server_stats(lan->server).late_inputs;
    lan->context = &stranger;
    lan->before_tick = send_junk;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        stranger.size = sizes[i];
        lan_run(lan, 0.5);
        if (server_stats(lan->server).late_inputs != late_inputs) {
            fail_msg("datagrams of %zu bytes held up a player's inputs", sizes[i]);
        }
    }
    assert_int_equal(raw_empty(stranger.fd).datagrams, 0);
    assert_int_equal(lan->log_lines, log_lines);
    close(stranger.fd);
    lan_finish(lan);
}

TEST(empty_datagrams_do_not_deafen_a_client) {
    Lan *lan = lan_create((LanSetup){0});
    const int fd = raw_open(loopback(ELSEWHERE));
    const Address client = udp_path_address(lan->bystander->tap->udp);
    for (int32_t i = 0; i < 100; i++) {
        raw_send(fd, client, "", 0);
    }
    close(fd);
    lan_finish(lan);
}

static bool request_is_answered(Lan *lan, int fd, uint32_t cookie) {
    raw_request(fd, lan->address, cookie, (uint32_t)lan->now_us);
    lan_run(lan, 5);
    return raw_empty(fd).datagrams > 0;
}

TEST(a_cookie_is_needed_and_serves_one_sender_for_a_minute_at_most) {
    Lan *lan = lan_create((LanSetup){0});
    const int fd = raw_open(loopback(ELSEWHERE));
    const int other_port = raw_open(loopback(ELSEWHERE));
    const uint32_t cookie = raw_fetch_cookie(lan, fd);
    assert_false(request_is_answered(lan, fd, 0));
    assert_false(request_is_answered(lan, fd, cookie + 1));
    assert_false(request_is_answered(lan, other_port, cookie));
    lan_run(lan, 14);
    assert_true(request_is_answered(lan, fd, cookie));
    lan_run(lan, 26);
    assert_false(request_is_answered(lan, fd, cookie));
    assert_int_equal(lan->listener->totals.rejected, 4);
    close(fd);
    close(other_port);
    lan_finish(lan);
}

TEST(an_unverified_address_is_never_sent_more_than_it_sent) {
    Lan *lan = lan_create((LanSetup){0});
    // The longest entry that a server can have.
    ServerPolicy policy = {0};
    for (size_t i = 0; i < (SERVER_NAME_BYTES - 1) / 3; i++) {
        memcpy(&policy.name[3 * i], "\u20AC", 3);
    }
    server_set_policy(lan->server, &policy);
    memset(lan->server->arena.map.name, 'm', MAP_NAME_BYTES - 1);

    const int fd = raw_open(loopback(ELSEWHERE));
    size_t answers = 0;
    for (uint32_t variant = 0; variant < 8; variant++) {
        uint8_t bytes[PROBE_MAX_BYTES];
        probe_write(
            &(Probe){.kind = (ProbeKind)(variant / 2), .version = PROTOCOL_VERSION + variant % 2},
            bytes);
        for (size_t size = 0; size <= sizeof bytes; size++) {
            raw_send(fd, lan->address, bytes, size);
            lan_step(lan);
            const Haul haul = raw_empty(fd);
            assert_true(haul.bytes <= size && haul.datagrams <= 1);
            // Two servers must not be made to answer each other for ever.
            assert_true(haul.datagrams == 0 || variant / 2 == PROBE_ASK_COOKIE ||
                        variant / 2 == PROBE_ASK_INFO);
            answers += haul.datagrams;
        }
    }
    assert_true(answers > 100);
    // A handshake's answers are all of the largest size, so a shorter request gets none.
    uint8_t request[DATAGRAM_MAX_BYTES] = {[HEADER_BYTES] = 9};
    header_write((Header){DATAGRAM_REQUEST, 0, raw_fetch_cookie(lan, fd)}, request);
    for (size_t size = sizeof request - 1; size <= sizeof request; size++) {
        raw_send(fd, lan->address, request, size);
        lan_run(lan, 5);
        assert_int_equal(raw_empty(fd).bytes, size == sizeof request ? size : 0);
    }
    close(fd);
    lan_finish(lan);
}

// Within one tick.
static size_t count_answers(Lan *lan, int fd, ProbeKind kind, int32_t questions) {
    size_t answers = 0;
    for (int32_t asked = 0; asked < questions; asked += 50) {
        for (int32_t i = 0; i < 50; i++) {
            raw_ask(fd, lan->address, kind, PROTOCOL_VERSION);
        }
        lan_settle(lan);
        enet_transport_drain(lan->listener);
        lan_settle(lan);
        answers += raw_empty(fd).datagrams;
    }
    return answers;
}

TEST(probes_are_limited_and_server_lists_cannot_use_up_the_cookies) {
    Lan *lan = lan_create((LanSetup){0});
    const int fd = raw_open(loopback(ELSEWHERE));
    for (int32_t second = 0; second < 2; second++) {
        lan_run(lan, 1.1);
        assert_int_equal(count_answers(lan, fd, PROBE_ASK_INFO, 200), 40);
        assert_int_equal(count_answers(lan, fd, PROBE_ASK_COOKIE, 5000), 4000);
    }
    close(fd);
    lan_finish(lan);
}

static void send_requests(const Lan *lan, Stranger *stranger) {
    for (int32_t i = 0; i < 50; i++) {
        raw_request(stranger->fd, lan->address, stranger->cookie, ++stranger->requests);
    }
}

static uint32_t count_free_slots(Lan *lan) {
    uint32_t count = 0;
    for (PeerId id = 0; id < lan->listener->peer_capacity; id++) {
        count += wire_of(lan->listener)->slots[id].phase == SLOT_FREE;
    }
    return count;
}

static void flood_from_two_addresses(Lan *lan) {
    Stranger *strangers = lan->context;
    send_requests(lan, &strangers[0]);
    send_requests(lan, &strangers[1]);
}

TEST(newcomers_get_in_through_a_flood_of_handshakes_that_never_finish) {
    Lan *lan = lan_create((LanSetup){0});
    Stranger strangers[2];
    for (uint32_t i = 0; i < COUNT_OF(strangers); i++) {
        strangers[i] = (Stranger){.fd = raw_open(loopback(ELSEWHERE + i))};
        strangers[i].cookie = raw_fetch_cookie(lan, strangers[i].fd);
    }
    lan->context = strangers;
    lan->before_tick = flood_from_two_addresses;
    lan_run(lan, 1.2);
    assert_int_equal(count_free_slots(lan), 0);
    for (int32_t i = 0; i < 5; i++) {
        lan_join(lan);
    }
    lan->before_tick = NULL;
    WITHIN(lan, 4.5, count_free_slots(lan) == lan->listener->peer_capacity - lan->guest_count);
    close(strangers[0].fd);
    close(strangers[1].fd);
    lan_finish(lan);
}

static uint32_t count_slots_keyed_now(Lan *lan) {
    const Wire *wire = wire_of(lan->listener);
    uint32_t count = 0;
    for (PeerId id = 0; id < lan->listener->peer_capacity; id++) {
        count +=
            wire->slots[id].phase == SLOT_OPENING && wire->slots[id].phase_since_us == lan->now_us;
    }
    return count;
}

TEST(a_stream_of_bad_handshakes_gets_only_its_share_of_each_tick) {
    Lan *lan = lan_create((LanSetup){.max_players = 1000});
    lan_run(lan, 2);
    const uint64_t late_inputs = server_stats(lan->server).late_inputs;
    Stranger stranger = {.fd = raw_open(loopback(ELSEWHERE))};
    stranger.cookie = raw_fetch_cookie(lan, stranger.fd);
    for (int32_t tick = 0; tick < TICKS_PER_S; tick++) {
        const uint64_t rejected = lan->listener->totals.rejected;
        send_requests(lan, &stranger);
        send_requests(lan, &stranger);
        lan_step(lan);
        assert_int_equal(count_slots_keyed_now(lan), 8);
        assert_true(lan->listener->totals.rejected - rejected >= 100 - 64);
    }
    assert_int_equal(server_stats(lan->server).late_inputs, late_inputs);
    close(stranger.fd);
    lan_finish(lan);
}

// As the limit on connections per address would, were loopback not exempt from it.
static void refuse_strangers(Lan *lan) {
    for (PeerId id = 0; id < lan->listener->peer_capacity; id++) {
        Connection *connection = &lan->server->connections[id];
        if (connection->phase != CONNECTION_UNUSED &&
            address_group(connection->address) == address_group(loopback(ELSEWHERE))) {
            connection->kick_reason = REASON_ADDRESS_FULL;
        }
    }
}

// A new stranger dials on each tick, and each falls silent as soon as the server has let it in.
static void connect_and_ignore_the_refusal(Lan *lan) {
    lan_dial_through(lan, tap_create(loopback(ELSEWHERE)), (DialSetup){0});
    for (Guest *guest = lan->guests; guest < lan->guests + lan->guest_count; guest++) {
        guest->is_frozen |=
            wire_of(guest->transport)->slots[0].phase == SLOT_OPEN &&
            address_group(udp_path_address(guest->tap->udp)) == address_group(loopback(ELSEWHERE));
    }
    refuse_strangers(lan);
}

TEST(newcomers_get_in_past_refused_peers_that_never_leave_and_the_log_stays_short) {
    Lan *lan = lan_create((LanSetup){0});
    lan->before_tick = connect_and_ignore_the_refusal;
    lan->log_lines = 0;
    const int64_t start_us = lan->now_us;
    lan_run(lan, 9.7);
    assert_int_equal(count_free_slots(lan), 0);
    lan_join(lan);
    assert_true(server_stats(lan->server).refusals[REASON_ADDRESS_FULL] > 100);
    assert_between(lan->log_lines, 20, 22 + (double)(lan->now_us - start_us) / US_PER_S);
    lan_finish(lan);
}

static void keep_alive(Lan *lan) {
    Transport *transport = lan->context;
    transport->receive(transport, lan->now_us);
    for (TransportEvent event; transport->poll(transport, &event);) {
    }
}

TEST(a_peer_that_never_says_hello_is_closed) {
    Lan *lan = lan_create((LanSetup){0});
    Guest *guest = lan_dial(lan);
    guest->is_frozen = true;
    lan->context = guest->transport;
    lan->before_tick = keep_alive;
    lan_run(lan, 19);
    assert_int_equal(lan->server->connection_count, 2);
    WITHIN(lan, 2, server_stats(lan->server).refusals[REASON_JOIN_TOO_SLOW] == 1);
    lan_finish(lan);
}

static void join_all_at_once(Lan *lan, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        lan_dial(lan);
    }
    for (uint32_t i = 0; i < lan->guest_count; i++) {
        WITHIN(lan, 5, client_state(lan->guests[i].client) >= CLIENT_PLAYING);
    }
}

TEST(five_hundred_join_at_once) {
    Lan *lan = lan_create((LanSetup){.max_players = 501});
    const int64_t start_us = lan->now_us;
    join_all_at_once(lan, 500);
    assert_between(lan->now_us - start_us, 0, 3 * US_PER_S);
    assert_int_equal(server_stats(lan->server).people, 501);
    lan_finish(lan);
}

TEST(a_crowd_at_a_small_server_is_told_that_it_is_full) {
    Lan *lan = lan_create((LanSetup){.max_players = 8});
    join_all_at_once(lan, 100);
    uint32_t told = 0;
    for (uint32_t i = 0; i < lan->guest_count; i++) {
        told += client_close_reason(lan->guests[i].client) == REASON_FULL;
    }
    assert_int_equal(told, 101 - 8);
    lan_finish(lan);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(junk_of_any_size_gets_no_answer_and_delays_nobody),
        cmocka_unit_test(empty_datagrams_do_not_deafen_a_client),
        cmocka_unit_test(a_cookie_is_needed_and_serves_one_sender_for_a_minute_at_most),
        cmocka_unit_test(an_unverified_address_is_never_sent_more_than_it_sent),
        cmocka_unit_test(probes_are_limited_and_server_lists_cannot_use_up_the_cookies),
        cmocka_unit_test(newcomers_get_in_through_a_flood_of_handshakes_that_never_finish),
        cmocka_unit_test(
            newcomers_get_in_past_refused_peers_that_never_leave_and_the_log_stays_short),
        cmocka_unit_test(a_stream_of_bad_handshakes_gets_only_its_share_of_each_tick),
        cmocka_unit_test(a_peer_that_never_says_hello_is_closed),
        cmocka_unit_test(five_hundred_join_at_once),
        cmocka_unit_test(a_crowd_at_a_small_server_is_told_that_it_is_full),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
