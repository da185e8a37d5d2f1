// Clocks that run out, and counters that wrap.
#include "client/core/state.h"
#include "server/core/state.h"
#include "tests/faults/raw.h"

// Only ENet's timers can deliver a message that was lost, and they run on the time that we hand in.
TEST(a_lost_message_is_sent_again_by_the_callers_clock) {
    Lan *lan = lan_create((LanSetup){0});
    lan_run(lan, 3);
    server_say(lan->server, NO_INDEX, "Still there?");
    lan->listener->flush(lan->listener);
    lan_settle(lan);
    Datagram lost[8];
    NetPath *udp = lan->bystander->tap->udp;
    assert_true(udp->receive(udp, lan->now_us, lost, 8) > 0);
    ChatLine line;
    WITHIN(lan, 1, client_poll_chat(lan->bystander->client, &line));
    lan_finish(lan);
}

TEST(milliseconds_ticks_and_event_numbers_wrap_in_play) {
    Lan *lan = lan_create((LanSetup){.first_tick = UINT32_MAX - 5 * TICKS_PER_S,
                                     .start_us = (INT64_C(1) << 32) * US_PER_MS - 3 * US_PER_S});
    Guest *guest = lan->bystander;
    lan_run(lan, 2);
    EventQueue *queue = &lan->server->seats[client_slot(guest->client)].connection->replica.events;
    queue->first = queue->end = guest->client->events.next_number = UINT32_MAX - 100;
    Event event;
    while (client_poll_event(guest->client, &event)) {
    }
    uint16_t received = 0;
    for (int32_t sent = 0; sent < 10 * TICKS_PER_S; sent++) {
        event_queue_push(queue, (Event){.kind = EVENT_BLAST,
                                        .tick = world_tick(lan->server->world),
                                        .subject = (uint16_t)sent,
                                        .actor = NO_INDEX});
        lan_step(lan);
        while (client_poll_event(guest->client, &event)) {
            assert_int_equal(event.subject, received++);
        }
    }
    assert_true(received > 9 * TICKS_PER_S && queue->end < 1000 &&
                client_view(guest->client)->tick < 1000);
    assert_int_equal(client_stats(guest->client).snapshots_lost, 0);
    lan_finish(lan);
}

TEST(the_epoch_on_the_wire_wraps_in_play) {
    Lan *lan = lan_create((LanSetup){0});
    const Client *client = lan->bystander->client;
    const Rules rules = server_arena(lan->server)->rules;
    for (int32_t change = 0; change < 2 * (EPOCH_MASK + 1); change++) {
        server_set_rules(lan->server, &rules);
        WITHIN(lan, 0.2,
               client_epoch(client) == lan->server->epoch &&
                   client_state(client) == CLIENT_PLAYING);
    }
    lan_finish(lan);
}

TEST(a_client_waits_four_seconds_for_a_server_that_never_answers) {
    Lan *lan = lan_create((LanSetup){0});
    const int mute = raw_open(loopback(1));
    lan->address = raw_address(mute);
    const Guest *guest = lan_dial(lan);
    lan_run(lan, 3.9);
    assert_int_equal(client_state(guest->client), CLIENT_JOINING);
    WITHIN(lan, 0.2, client_close_reason(guest->client) == REASON_NO_ANSWER);
    close(mute);
    lan_finish(lan);
}

// Counts messages that hold their own number, and checks that none is missing.
static void take_numbered(Transport *transport, int64_t now_us, uint32_t taken[CHANNEL_COUNT]) {
    transport->receive(transport, now_us);
    for (TransportEvent event; transport->poll(transport, &event);) {
        assert_int_not_equal(event.kind, TRANSPORT_CLOSED);
        if (event.kind == TRANSPORT_MESSAGE) {
            assert_memory_equal(event.bytes, &taken[event.channel], sizeof *taken);
            taken[event.channel]++;
        }
    }
}

// A player reaches the wrap of the state channel's after 36 minutes.
TEST(enets_sequence_numbers_wrap_on_both_channels_in_both_directions) {
    enum { MESSAGES = 70000, PER_TICK = 35 };
    Lan *lan = lan_create((LanSetup){0});
    Error error;
    NetPath *path = udp_path_listen(loopback(1), &error);
    const DialSetup dial = {.servers = {1, {udp_path_address(path)}}};
    Transport *ends[2] = {enet_transport_listen(path, &(ListenSetup){.max_clients = 1}, &error),
                          enet_transport_dial(&dial, lan->now_us, &error)};
    uint32_t taken[2][CHANNEL_COUNT] = {0};
    for (int32_t first = -10 * PER_TICK; first < MESSAGES + PER_TICK; first += PER_TICK) {
        lan_step(lan);
        for (int32_t end = 0; end < 2; end++) {
            take_numbered(ends[end], lan->now_us, taken[end]);
            for (int32_t number = max_int(first, 0); number < min_int(first + PER_TICK, MESSAGES);
                 number++) {
                ends[end]->send(ends[end], 0, CHANNEL_STATE, (const uint8_t *)&number,
                                sizeof number);
                ends[end]->send(ends[end], 0, CHANNEL_RELIABLE, (const uint8_t *)&number,
                                sizeof number);
            }
            ends[end]->flush(ends[end]);
            lan_settle(lan);
        }
    }
    for (int32_t end = 0; end < 2; end++) {
        assert_int_equal(taken[end][CHANNEL_STATE], MESSAGES);
        assert_int_equal(taken[end][CHANNEL_RELIABLE], MESSAGES);
        ends[end]->destroy(ends[end]);
    }
    lan_finish(lan);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lost_message_is_sent_again_by_the_callers_clock),
        cmocka_unit_test(milliseconds_ticks_and_event_numbers_wrap_in_play),
        cmocka_unit_test(the_epoch_on_the_wire_wraps_in_play),
        cmocka_unit_test(a_client_waits_four_seconds_for_a_server_that_never_answers),
        cmocka_unit_test(enets_sequence_numbers_wrap_on_both_channels_in_both_directions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
