// Clients that have joined, and then misbehave.
#include <arpa/inet.h>

#include "base/memory.h"
#include "net/enet_inspect.h"
#include "server/core/state.h"
#include "server/log/log_limit.h"
#include "tests/faults/raw.h"

enum { RELIABLE = ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE };

static Connection *connection_of(const Lan *lan, const Guest *guest) {
    return lan->server->seats[client_slot(guest->client)].connection;
}

static ENetPeer *peer_of(const Lan *lan, const Guest *guest) {
    return ((EnetLink *)lan->listener)->peers[connection_of(lan, guest)->peer].peer;
}

static void assert_is_told_soon(Lan *lan, const Guest *guest, Reason reason) {
    const uint64_t drops = lan_drops(lan, reason);
    WITHIN(lan, 0.5, client_state(guest->client) == CLIENT_CLOSED);
    assert_int_equal(client_close_reason(guest->client), reason);
    assert_int_equal(lan_drops(lan, reason), drops + 1);
}

static void send_message(const Guest *guest, Message message) {
    const PackedMessage packed = message_pack(&message);
    guest->transport->send(guest->transport, 0, CHANNEL_RELIABLE, packed.bytes, packed.size);
}

TEST(a_malformed_or_misplaced_message_ends_the_connection_with_its_reason) {
    Lan *lan = lan_create((LanSetup){0});
    uint8_t junk[MESSAGE_MAX_BYTES];
    memset(junk, 0xFF, sizeof junk);
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        const Guest *guest = lan_join(lan);
        guest->transport->send(guest->transport, 0, channel, junk, sizeof junk);
        assert_is_told_soon(lan, guest, REASON_BAD_MESSAGE);
    }
    static const MessageKind misplaced[] = {MESSAGE_HELLO, MESSAGE_CHALLENGE};
    for (size_t i = 0; i < COUNT_OF(misplaced); i++) {
        const Guest *guest = lan_join(lan);
        send_message(guest, (Message){.kind = misplaced[i]});
        assert_is_told_soon(lan, guest, REASON_BAD_MESSAGE);
    }
    lan_finish(lan);
}

static void assert_command_is_refused(Lan *lan, const void *command, size_t size,
                                      size_t data_bytes) {
    const Guest *guest = lan_join(lan);
    raw_command(guest, command, size, data_bytes);
    assert_is_told_soon(lan, guest, REASON_BAD_MESSAGE);
}

TEST(an_oversized_message_is_refused_at_once) {
    Lan *lan = lan_create((LanSetup){0});
    const ENetProtocolSendReliable whole = {
        {ENET_PROTOCOL_COMMAND_SEND_RELIABLE | RELIABLE, CHANNEL_RELIABLE, htons(2)},
        htons(MESSAGE_MAX_BYTES + 1)};
    assert_command_is_refused(lan, &whole, sizeof whole, 1000);
    const ENetProtocolSendFragment part = {
        .header = {ENET_PROTOCOL_COMMAND_SEND_FRAGMENT | RELIABLE, CHANNEL_RELIABLE, htons(2)},
        .startSequenceNumber = htons(2),
        .dataLength = htons(1000),
        .fragmentCount = htonl(2),
        .totalLength = htonl(32 << 20)};
    assert_command_is_refused(lan, &part, sizeof part, 1000);
    lan_finish(lan);
}

// ENet's own limit counts only the bytes of a message, and each of these costs it far more.
TEST(commands_that_enet_would_hoard_are_refused) {
    Lan *lan = lan_create((LanSetup){0});
    const ENetProtocolSendUnreliable waiting = {
        {ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE, CHANNEL_STATE, htons(5)}, htons(1), 0};
    assert_command_is_refused(lan, &waiting, sizeof waiting, 0);
    ENetProtocolSendFragment part = {
        .header = {ENET_PROTOCOL_COMMAND_SEND_FRAGMENT | RELIABLE, CHANNEL_RELIABLE, htons(5)},
        .startSequenceNumber = htons(5),
        .dataLength = htons(1),
        .fragmentCount = htonl(ENET_PROTOCOL_MAXIMUM_FRAGMENT_COUNT),
        .totalLength = htonl(1)};
    assert_command_is_refused(lan, &part, sizeof part, 1);
    part.header.command = ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT;
    part.fragmentCount = part.totalLength = htonl(2);
    assert_command_is_refused(lan, &part, sizeof part, 1);
    lan_finish(lan);
}

static void send_behind_a_gap(Lan *lan, const Guest *guest, uint16_t count, uint16_t size) {
    for (uint16_t i = 0; i < count && client_state(guest->client) != CLIENT_CLOSED; i++) {
        const ENetProtocolSendReliable command = {
            {ENET_PROTOCOL_COMMAND_SEND_RELIABLE | RELIABLE, CHANNEL_RELIABLE, htons(3 + i)},
            htons(size)};
        raw_command(guest, &command, sizeof command, size);
        if (i % (1000 / (size + 20) + 1) == 0) {
            lan_step(lan);
        }
    }
}

TEST(messages_behind_one_that_never_comes_are_bounded_in_number_and_size) {
    Lan *lan = lan_create((LanSetup){0});
    const Guest *guest = lan_join(lan);
    send_behind_a_gap(lan, guest, 3000, 1);
    assert_between(peer_of(lan, guest)->totalWaitingData, 100, 128);

    guest = lan_join(lan);
    send_behind_a_gap(lan, guest, 100, 1100);
    assert_int_equal(client_close_reason(guest->client), REASON_FLOODING);
    lan_finish(lan);
}

TEST(too_many_messages_end_the_connection_and_reach_neither_log_nor_players) {
    Lan *lan = lan_create((LanSetup){0});
    const Guest *guest = lan_join(lan);
    lan->log_lines = 0;
    for (int32_t i = 0; i < 90; i++) {
        client_say(guest->client, CHAT_ALL, "Hello");
    }
    lan_run(lan, 0.2);
    assert_int_equal(client_state(guest->client), CLIENT_PLAYING);
    for (int32_t i = 0; i < 20; i++) {
        client_say(guest->client, CHAT_ALL, "Hello");
    }
    assert_is_told_soon(lan, guest, REASON_FLOODING);
    int32_t heard = 0;
    for (ChatLine line; client_poll_chat(lan->bystander->client, &line);) {
        heard++;
    }
    assert_int_equal(heard, 5);
    assert_int_equal(lan->log_lines, 5 + 1);
    lan_finish(lan);
}

typedef struct {
    const Lan *lan;
    LogLimit limit;
    uint32_t offered, kept;
} LimitedLog;

static void offer_line(void *context, const char *line) {
    LimitedLog *log = context;
    log->offered++;
    log->kept += log_limit_allows(&log->limit, line, log->lan->now_us);
}

TEST(endless_joins_chat_and_leaves_neither_flood_the_log_nor_hide_other_lines) {
    enum { CROWD = 48, BURST = 10000, PER_S = 20 };
    Lan *lan = lan_create((LanSetup){.max_players = 2 * CROWD});
    LimitedLog log = {.lan = lan};
    lan->server->setup.log = (Logger){offer_line, &log, LOG_INFO};
    const int64_t start_us = lan->now_us;
    while (log.offered < BURST * 5 / 4) {
        for (int32_t i = 0; i < CROWD; i++) {
            lan_dial(lan);
        }
        for (uint32_t i = 1; i <= CROWD; i++) {
            WITHIN(lan, 2, client_state(lan->guests[i].client) >= CLIENT_LOADING);
            client_say(lan->guests[i].client, CHAT_ALL, "Hello");
        }
        lan_step(lan);
        lan_dismiss_guests(lan);
        lan_step(lan);
    }
    assert_true(log.kept < log.offered);
    assert_between(log.kept, BURST, BURST + PER_S * (double)(lan->now_us - start_us) / US_PER_S);
    const uint32_t kept = log.kept;
    log_write(&lan->server->setup.log, LOG_INFO, "console: banned 192.0.2.1");
    assert_int_equal(log.kept, kept + 1);
    lan_finish(lan);
}

// Full throttle and fire, for every tick that the server might still take.
static void send_inputs(Lan *lan, const Guest *guest, uint32_t packets) {
    for (uint32_t i = 0; i < packets; i++) {
        InputPacket packet = {.epoch = client_epoch(guest->client),
                              .sequence = i,
                              .has_ack = true,
                              .acked_tick = client_view(guest->client)->tick,
                              .newest_tick =
                                  world_tick(server_world(lan->server)) + INPUT_BATCH_MAX + i % 64,
                              .count = INPUT_BATCH_MAX};
        for (uint32_t j = 0; j < packet.count; j++) {
            packet.inputs[j] = guest->input;
        }
        uint8_t bytes[INPUT_PACKET_MAX_BYTES];
        guest->transport->send(guest->transport, 0, CHANNEL_STATE, bytes,
                               input_packet_write(&packet, bytes));
    }
}

typedef struct {
    float distance_px;
    int32_t volleys;
} Progress;

static Progress drive_and_fire(Lan *lan, Guest *guest, uint32_t extra_packets) {
    const Vehicle *vehicle = world_vehicle(server_world(lan->server), client_slot(guest->client));
    require(vehicle != NULL);
    const float inward =
        vehicle->position.x < rect_centre(map_bounds(&server_arena(lan->server)->map)).x ? 1 : -1;
    guest->input = input_make((Vec2){inward, 0}, 0, BUTTON_GUN);
    lan_run(lan, 2);
    Progress progress = {0};
    for (int32_t tick = 0; tick < 2 * TICKS_PER_S; tick++) {
        const Vehicle before = *vehicle;
        send_inputs(lan, guest, extra_packets);
        lan_step(lan);
        progress.distance_px += fabsf(vehicle->position.x - before.position.x);
        progress.volleys += vehicle->reload_ticks[WEAPON_GUN] > before.reload_ticks[WEAPON_GUN];
    }
    guest->input = (Input){0};
    return progress;
}

TEST(flooded_inputs_move_and_fire_no_faster) {
    Lan *lan = lan_create((LanSetup){0});
    Guest *guest = lan_join(lan);
    const Progress honest = drive_and_fire(lan, guest, 0);
    const Progress flooded = drive_and_fire(lan, guest, 64);
    assert_true(honest.distance_px > 100 && honest.volleys > 10);
    assert_near(flooded.distance_px, honest.distance_px, 1);
    assert_int_equal(flooded.volleys, honest.volleys);
    assert_int_equal(client_state(guest->client), CLIENT_PLAYING);
    lan_finish(lan);
}

TEST(past_the_byte_limit_nothing_more_is_taken_in) {
    Lan *lan = lan_create((LanSetup){0});
    const Guest *guest = lan_join(lan);
    const ENetPeer *peer = peer_of(lan, guest);
    for (int32_t burst = 0; burst < 30; burst++) {
        send_inputs(lan, guest, 200);
        guest->transport->flush(guest->transport);
        lan_settle(lan);
        enet_transport_drain(lan->listener);
    }
    assert_between(peer->totalWaitingData, 1, 32 << 10);
    assert_is_told_soon(lan, guest, REASON_FLOODING);
    lan_finish(lan);
}

TEST(a_peer_that_sends_but_never_reads_is_dropped_before_its_queue_grows_large) {
    Lan *lan = lan_create((LanSetup){0});
    Guest *guest = lan_join(lan);
    const PeerId peer = connection_of(lan, guest)->peer;
    guest->is_frozen = true;
    char line[CHAT_MAX_CHARACTERS + 1] = "";
    memset(line, 'x', CHAT_MAX_CHARACTERS);
    size_t largest = 0;
    for (int32_t tick = 0; tick < 30 * TICKS_PER_S && lan_drops(lan, REASON_BACKLOG) == 0; tick++) {
        const ENetProtocolPing ping = {{ENET_PROTOCOL_COMMAND_PING, 0xFF, 0}};
        raw_command(guest, &ping, sizeof ping, 0);
        server_say(lan->server, NO_INDEX, line);
        server_say(lan->server, NO_INDEX, line);
        const size_t backlog = lan->listener->backlog(lan->listener, peer);
        largest = backlog > largest ? backlog : largest;
        lan_step(lan);
    }
    assert_int_equal(lan_drops(lan, REASON_BACKLOG), 1);
    assert_between(largest, 255 << 10, 256 << 10);
    assert_int_equal(lan->listener->backlog(lan->listener, peer), 0);
    lan_finish(lan);
}

TEST(a_frozen_client_has_five_seconds_and_then_its_slot_is_used_again) {
    Lan *lan = lan_create((LanSetup){.max_players = 2});
    Guest *guest = lan_join(lan);
    guest->is_frozen = true;
    lan_run(lan, 4.5);
    guest->is_frozen = false;
    lan_run(lan, 1);
    assert_true(client_state(guest->client) == CLIENT_PLAYING &&
                client_stats(guest->client).silent_ms < 100);

    guest->is_frozen = true;
    WITHIN(lan, 5.5, lan_drops(lan, REASON_TIMED_OUT) == 1);
    lan_run(lan, 4);
    const Guest *successor = lan_join(lan);
    assert_int_equal(client_slot(successor->client), client_slot(guest->client));
    // What it says on waking must not be taken for its successor's.
    guest->is_frozen = false;
    WITHIN(lan, 6, client_close_reason(guest->client) == REASON_TIMED_OUT);
    lan_run(lan, 1);
    assert_int_equal(client_state(successor->client), CLIENT_PLAYING);
    lan_finish(lan);
}

// The system gives up a batch at the first send that fails.
TEST(a_peer_that_cannot_be_sent_to_costs_those_after_it_no_snapshot) {
    Lan *lan = lan_create((LanSetup){0});
    const Guest *unreachable = lan_join(lan);
    const Guest *later = lan_join(lan);
    const uint64_t snapshots = client_stats(later->client).snapshots;
    const PeerId peer = connection_of(lan, unreachable)->peer;
    wire_of(lan->listener)->slots[peer].route.remote = loopback(1);
    unreachable->tap->is_cut = true;
    lan_run(lan, 4);
    assert_true(lan->listener->totals.socket_errors > 0);
    assert_near(client_stats(later->client).snapshots - snapshots, 4 * 30, 1);
    WITHIN(lan, 2, lan_drops(lan, REASON_TIMED_OUT) == 1);
    lan_finish(lan);
}

TEST(a_client_refuses_a_malformed_datagram_too) {
    Lan *lan = lan_create((LanSetup){0});
    const Guest *guest = lan_join(lan);
    enet_platform_use(&((EnetLink *)lan->listener)->platform);
    ENetPacket *sequenced = enet_packet_create("?", 1, 0);
    require(enet_peer_send(peer_of(lan, guest), CHANNEL_STATE, sequenced) == 0);
    assert_is_told_soon(lan, guest, REASON_BAD_SERVER);
    lan_finish(lan);
}

typedef struct {
    WireHooks hooks;
    uint32_t mtu;
} MtuClaim;

static void connect_with_claim(Transport *transport, PeerId id) {
    ENetHost *host = host_of(transport);
    const ENetAddress server = enet_address_of_peer(id);
    ((EnetLink *)transport)->peers[id] = (PeerState){.phase = PEER_HALF_OPEN};
    host->mtu = host->peers[0].mtu = ((const MtuClaim *)wire_of(transport)->setup.hooks)->mtu;
    enet_host_connect(host, &server, CHANNEL_COUNT, 0);
}

// The claim must outlive the guest.
static Guest *dial_with_claim(Lan *lan, MtuClaim *claim) {
    Guest *guest = lan_dial(lan);
    WireSetup *setup = &wire_of(guest->transport)->setup;
    claim->hooks = *setup->hooks;
    claim->hooks.keyed = connect_with_claim;
    setup->hooks = &claim->hooks;
    return guest;
}

TEST(a_client_cannot_ask_for_datagrams_larger_than_the_wire_carries) {
    Lan *lan = lan_create((LanSetup){0});
    dial_with_claim(lan, &(MtuClaim){.mtu = ENET_PROTOCOL_MAXIMUM_MTU});
    lan_run(lan, 3);
    assert_int_equal(lan->server->connection_count, 1);
    lan_finish(lan);
}

TEST(a_gap_between_fragments_holds_none_of_the_servers_memory) {
    Lan *lan = lan_create((LanSetup){0});
    const Guest *guest = lan_join(lan);
    uint8_t secret[100];
    memset(secret, 0xAA, sizeof secret);
    for (int32_t i = 0; i < 200; i++) {
        lan->listener->send(lan->listener, connection_of(lan, guest)->peer, CHANNEL_STATE, secret,
                            sizeof secret);
    }
    lan->listener->flush(lan->listener);
    const ENetProtocolSendFragment part = {
        .header = {ENET_PROTOCOL_COMMAND_SEND_FRAGMENT | RELIABLE, CHANNEL_RELIABLE, htons(2)},
        .startSequenceNumber = htons(2),
        .dataLength = htons(1),
        .fragmentCount = htonl(1),
        .totalLength = htonl(sizeof secret)};
    raw_command(guest, &part, sizeof part, 1);
    lan_settle(lan);
    lan->listener->receive(lan->listener, lan->now_us);
    TransportEvent event;
    require(lan->listener->poll(lan->listener, &event) && event.size == sizeof secret);
    assert_memory_equal(event.bytes, (uint8_t[sizeof secret]){0}, sizeof secret);
    lan_finish(lan);
}

TEST(challenges_and_acknowledgements_are_heeded_only_up_to_their_limits) {
    Lan *lan = lan_create((LanSetup){0});
    const Guest *guest = lan_join(lan);
    Slot *slot = wire_of(guest->transport)->slots;
    const uint64_t sent = lan->listener->totals.datagrams_out;
    for (int32_t i = 0; i < 100; i++) {
        Datagram challenge = {.route = slot->route};
        seal_close(&slot->seal, DATAGRAM_CHALLENGE, (NoiseBytes){(uint8_t[8]){0}, 8}, &challenge);
        guest->tap->path.send(&guest->tap->path, lan->now_us, &challenge, 1);
    }
    lan_settle(lan);
    enet_transport_drain(lan->listener);
    assert_int_equal(lan->listener->totals.datagrams_out - sent, 32);

    const uint8_t ack[2 + sizeof(ENetProtocolAcknowledge)] = {0, 0,
                                                              ENET_PROTOCOL_COMMAND_ACKNOWLEDGE};
    uint32_t acks = MAX_RECENT_ACKS - 1;
    assert_int_equal(enet_inspect(NULL, 0, &acks, ack, sizeof ack), DATAGRAM_SOUND);
    assert_int_equal(enet_inspect(NULL, 0, &acks, ack, sizeof ack), DATAGRAM_EARLY);
    lan_finish(lan);
}

TEST(a_client_cannot_claim_to_have_been_banned) {
    Lan *lan = lan_create((LanSetup){0});
    const Guest *guest = lan_join(lan);
    guest->transport->close(guest->transport, 0, REASON_BANNED);
    WITHIN(lan, 1, server_stats(lan->server).people == 1);
    assert_int_equal(lan_drops(lan, REASON_LEFT), 1);
    lan_finish(lan);
}

TEST(the_smallest_mtu_carries_a_crowd_and_the_longest_chat) {
    Lan *lan = lan_create((LanSetup){.max_players = 40, .bots = 40});
    Guest *guest = dial_with_claim(lan, &(MtuClaim){.mtu = ENET_PROTOCOL_MINIMUM_MTU});
    WITHIN(lan, 1, client_state(guest->client) == CLIENT_PLAYING);
    assert_int_equal(connection_of(lan, guest)->replica.max_bytes, 544);
    char text[CHAT_BYTES] = "";
    for (size_t i = 0; i < CHAT_MAX_CHARACTERS; i++) {
        memcpy(&text[3 * i], "\u20AC", sizeof "\u20AC");
    }
    client_say(guest->client, CHAT_ALL, text);
    ChatLine line;
    WITHIN(lan, 1, client_poll_chat(guest->client, &line));
    assert_string_equal(line.text, text);
    lan_run(lan, 2);
    assert_int_equal(
        client_stats(guest->client).desyncs + client_stats(guest->client).snapshots_lost, 0);
    assert_non_null(client_player(guest->client, 39));
    lan_finish(lan);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_malformed_or_misplaced_message_ends_the_connection_with_its_reason),
        cmocka_unit_test(an_oversized_message_is_refused_at_once),
        cmocka_unit_test(commands_that_enet_would_hoard_are_refused),
        cmocka_unit_test(messages_behind_one_that_never_comes_are_bounded_in_number_and_size),
        cmocka_unit_test(too_many_messages_end_the_connection_and_reach_neither_log_nor_players),
        cmocka_unit_test(endless_joins_chat_and_leaves_neither_flood_the_log_nor_hide_other_lines),
        cmocka_unit_test(flooded_inputs_move_and_fire_no_faster),
        cmocka_unit_test(past_the_byte_limit_nothing_more_is_taken_in),
        cmocka_unit_test(a_peer_that_sends_but_never_reads_is_dropped_before_its_queue_grows_large),
        cmocka_unit_test(a_frozen_client_has_five_seconds_and_then_its_slot_is_used_again),
        cmocka_unit_test(a_peer_that_cannot_be_sent_to_costs_those_after_it_no_snapshot),
        cmocka_unit_test(a_client_refuses_a_malformed_datagram_too),
        cmocka_unit_test(a_client_cannot_ask_for_datagrams_larger_than_the_wire_carries),
        cmocka_unit_test(a_gap_between_fragments_holds_none_of_the_servers_memory),
        cmocka_unit_test(challenges_and_acknowledgements_are_heeded_only_up_to_their_limits),
        cmocka_unit_test(a_client_cannot_claim_to_have_been_banned),
        cmocka_unit_test(the_smallest_mtu_carries_a_crowd_and_the_longest_chat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
