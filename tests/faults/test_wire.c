// What the wire promises on a network that reads, damages, copies, moves and narrows.
#include "base/memory.h"
#include "server/core/state.h"
#include "tests/faults/raw.h"

static Address host(const char *text) {
    Address address;
    require(address_parse_host(text, &address));
    return address;
}

static void require_ipv6(void) {
    UdpSocket udp;
    Error error;
    if (udp_open(&(UdpSetup){.address = host("::1")}, &udp, &error) != UDP_OPENED) {
        skip();
    }
    udp_close(udp);
}

static Guest *join_through(Lan *lan, Tap *tap, DialSetup dial) {
    Guest *guest = lan_dial_through(lan, tap, dial);
    WITHIN(lan, 3, client_vehicle(guest->client) != NULL);
    return guest;
}

static Address address_at_server(const Lan *lan, const Guest *guest) {
    PlayerInfo player;
    require(server_player(lan->server, client_slot(guest->client), &player));
    return player.address;
}

// Returns the longest wait for a snapshot.
static float play_on(Lan *lan, const Guest *guest, int32_t seconds) {
    float longest_ms = 0;
    for (int32_t tick = 0; tick < seconds * TICKS_PER_S; tick++) {
        lan_step(lan);
        longest_ms = max_float(longest_ms, client_stats(guest->client).silent_ms);
    }
    assert_string_equal(client_close_sentence(guest->client), "");
    assert_int_equal(client_stats(guest->client).desyncs, 0);
    return longest_ms;
}

static void assert_chat_returns(Lan *lan, const Guest *guest, const char *text) {
    client_say(guest->client, CHAT_ALL, text);
    ChatLine line;
    WITHIN(lan, 1, client_poll_chat(guest->client, &line) && strcmp(line.text, text) == 0);
}

TEST(no_datagram_shows_what_it_carries_or_passes_the_floor_of_ipv6) {
    Lan *lan = lan_create((LanSetup){.max_players = 200, .bots = 200});
    Tap *tap = tap_create(loopback(1));
    tap->secret = "\xAA\xAA\xAA\xAA\xAA\xAA";
    const Guest *guest = join_through(lan, tap, (DialSetup){0});
    uint8_t stripes[MESSAGE_MAX_BYTES];
    memset(stripes, 0xAA, sizeof stripes);
    play_on(lan, guest, 1);
    lan->listener->send(lan->listener, 1, CHANNEL_RELIABLE, stripes, sizeof stripes);
    guest->transport->send(guest->transport, 0, CHANNEL_RELIABLE, stripes, sizeof stripes);
    WITHIN(lan, 1, client_state(guest->client) == CLIENT_CLOSED);
    assert_int_equal(tap->largest_seen, 1232);
    lan_finish(lan);
}

TEST(a_fifth_of_datagrams_also_arriving_damaged_and_twice_drops_and_desyncs_nobody) {
    Lan *lan = lan_create((LanSetup){.max_players = 64, .bots = 8});
    for (uint32_t i = 0; i < 40; i++) {
        Tap *tap = tap_create(loopback(1));
        tap->damage_share = 0.2F;
        tap->rng.state = i;
        lan_dial_through(lan, tap, (DialSetup){0})->input = input_make((Vec2){1, 0}, 0, BUTTON_GUN);
    }
    lan_run(lan, 10);
    for (const Guest *guest = &lan->guests[1]; guest <= &lan->guests[40]; guest++) {
        const ClientStats stats = client_stats(guest->client);
        assert_string_equal(client_close_sentence(guest->client), "");
        assert_int_equal(client_state(guest->client), CLIENT_PLAYING);
        assert_int_equal(stats.desyncs + stats.snapshots_lost, 0);
        assert_true(stats.traffic.forged > 20 && stats.traffic.repeated > 20);
    }
    assert_true(lan->listener->totals.forged > 1000 && lan->listener->totals.repeated > 1000);
    assert_int_equal(server_stats(lan->server).joins, 41);
    lan_finish(lan);
}

TEST(a_player_plays_on_from_a_new_port_and_a_new_address) {
    Lan *lan = lan_create((LanSetup){0});
    const Guest *guest = join_through(lan, tap_create(loopback(1)),
                                      (DialSetup){.impairment = {.lag_ms = 150, .jitter_ms = 20}});
    static const uint32_t stops[] = {1, 2, 3, 1};
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        tap_move(guest->tap, loopback(stops[i]));
        assert_between(play_on(lan, guest, 2), 100, 500);
        assert_true(
            address_equal(address_at_server(lan, guest), udp_path_address(guest->tap->udp)));
    }
    assert_int_equal(lan->listener->totals.moves, COUNT_OF(stops));
    assert_chat_returns(lan, guest, "Still here");
    lan_finish(lan);
}

TEST(copies_from_elsewhere_steal_nothing_even_when_they_come_first) {
    Lan *lan = lan_create((LanSetup){0});
    const Guest *guest = lan_join(lan);
    const Address home = address_at_server(lan, guest);
    guest->tap->copier_fd = raw_open(loopback(2));
    guest->tap->bytes_up = 0;
    assert_between(play_on(lan, guest, 3), 0, 40);
    assert_chat_returns(lan, guest, "Mine");
    assert_true(address_equal(address_at_server(lan, guest), home));
    assert_int_equal(lan->listener->totals.moves, 0);
    assert_between(raw_empty(guest->tap->copier_fd).bytes, 1, (double)guest->tap->bytes_up);
    close(guest->tap->copier_fd);
    guest->tap->copier_fd = 0;
    lan_finish(lan);
}

TEST(a_server_with_two_addresses_answers_from_the_one_that_was_asked) {
    static const char *const binds[] = {"0.0.0.0", "::"};
    for (size_t i = 0; i < COUNT_OF(binds); i++) {
        Lan *lan = lan_create((LanSetup){.bind = binds[i]});
        lan->address = address_with_port(loopback(7), address_port(lan->address));
        const Guest *guest = lan_join(lan);
        assert_true(address_equal(wire_peer_address(wire_of(guest->transport), 0), lan->address));
        assert_between(play_on(lan, guest, 1), 0, 40);
        lan_finish(lan);
    }
}

TEST(ipv6_and_ipv4_play_together_and_the_first_address_that_answers_wins) {
    require_ipv6();
    Lan *lan = lan_create((LanSetup){.bind = "::"});
    const int mute = raw_open(loopback(1));
    const Address v6 = address_with_port(host("::1"), address_port(lan->address));
    const DialSetup dial = {.servers = {2, {raw_address(mute), v6}}};
    const Guest *guest = join_through(lan, tap_create((Address){0}), dial);
    assert_string_equal(address_host_text(address_at_server(lan, guest)).text, "::1");
    assert_string_equal(address_host_text(address_at_server(lan, lan->bystander)).text,
                        "127.0.0.1");
    assert_chat_returns(lan, guest, "Six");
    assert_int_equal(raw_empty(mute).datagrams, 1);
    close(mute);
    lan_finish(lan);
}

TEST(a_client_without_ipv6_joins_by_a_names_other_address) {
    Lan *lan = lan_create((LanSetup){0});
    const DialSetup dial = {.servers = {2, {address_with_port(host("::1"), 7), lan->address}}};
    join_through(lan, tap_create(loopback(1)), dial);
    lan_finish(lan);
}

TEST(a_path_that_drops_large_datagrams_is_named_within_six_seconds) {
    Lan *lan = lan_create((LanSetup){0});
    for (int32_t way = 0; way < 2; way++) {
        Tap *tap = tap_create(loopback(1));
        *(way == 0 ? &tap->largest_up : &tap->largest_down) = 1200;
        const Guest *guest = lan_dial_through(lan, tap, (DialSetup){0});
        WITHIN(lan, 6, client_state(guest->client) == CLIENT_CLOSED);
        assert_contains(client_close_sentence(guest->client), "drops large datagrams");
    }
    lan_finish(lan);
}

static void say_at_length(Lan *lan) {
    char line[CHAT_BYTES] = "";
    for (size_t i = 0; i < CHAT_MAX_CHARACTERS; i++) {
        memcpy(&line[3 * i], "\u20AC", sizeof "\u20AC");
    }
    if (world_tick(server_world(lan->server)) % TICKS_PER_S == 0) {
        server_say(lan->server, NO_INDEX, line);
    }
}

TEST(a_path_that_narrows_in_play_is_named_too_but_a_lossy_one_is_not) {
    Lan *lan = lan_create((LanSetup){0});
    const Guest *narrowed = lan_join(lan);
    const Guest *lossy = lan_dial_through(lan, tap_create(loopback(1)),
                                          (DialSetup){.impairment = {400, 50, 20}, .seed = 1});
    WITHIN(lan, 25, client_vehicle(lossy->client) != NULL);
    lan_run(lan, 5);
    lan->before_tick = say_at_length;
    narrowed->tap->largest_down = 576;
    WITHIN(lan, 6, client_state(narrowed->client) == CLIENT_CLOSED);
    assert_int_equal(client_close_reason(narrowed->client), REASON_LARGE_DATAGRAMS_LOST);
    play_on(lan, lossy, 120);
    lan_finish(lan);
}

TEST(a_kick_keeps_its_reason_when_enets_own_goodbyes_are_all_lost) {
    Lan *lan = lan_create((LanSetup){0});
    const Guest *guest = lan_join(lan);
    guest->tap->largest_down = SEAL_BYTES + 1;
    server_kick(lan->server, client_slot(guest->client), REASON_KICKED, "Enough.");
    WITHIN(lan, 2, client_close_reason(guest->client) == REASON_KICKED);
    lan_finish(lan);
}

TEST(a_client_that_requires_a_key_tells_another_server_nothing) {
    Lan *lan = lan_create((LanSetup){0});
    const Fingerprint right = fingerprint_of(&lan->listener->server_key);
    const Guest *guest = lan_dial_through(lan, tap_create(loopback(1)),
                                          (DialSetup){.required = fingerprint_of(&(ServerKey){0})});
    WITHIN(lan, 1, client_close_reason(guest->client) == REASON_WRONG_KEY);
    assert_string_equal(client_server_fingerprint(guest->client).text, right.text);
    assert_contains(client_close_sentence(guest->client), right.text);
    assert_int_equal(wire_of(guest->transport)->slots[0].seal.sent, 0);
    join_through(lan, tap_create(loopback(1)), (DialSetup){.required = right});
    lan_finish(lan);
}

// A false server, which passes every message between its one player and the real server.
static void pass_messages_on(Lan *lan) {
    Transport **ends = lan->context;
    for (int32_t from = 0; from < 2; from++) {
        Transport *to = ends[1 - from];
        ends[from]->receive(ends[from], lan->now_us);
        for (TransportEvent event; ends[from]->poll(ends[from], &event);) {
            if (event.kind == TRANSPORT_MESSAGE) {
                to->send(to, 0, event.channel, event.bytes, event.size);
            }
        }
        to->flush(to);
    }
}

TEST(a_server_cannot_pass_a_players_proof_on_to_another) {
    Lan *lan = lan_create((LanSetup){0});
    Error error;
    NetPath *path = udp_path_listen(loopback(1), &error);
    Transport *ends[2] = {enet_transport_listen(path, &(ListenSetup){.max_clients = 1}, &error)};
    lan_dial_through(lan, tap_create(loopback(1)),
                     (DialSetup){.servers = {1, {udp_path_address(path)}}});
    // It dials the real server later, so that its player is there to be challenged.
    const DialSetup onward = {.servers = {1, {lan->address}}, .impairment = {.lag_ms = 100}};
    ends[1] =
        enet_transport_dial_over(&tap_create(loopback(1))->path, &onward, lan->now_us, &error);
    lan->context = ends;
    lan->before_tick = pass_messages_on;
    WITHIN(lan, 2, server_stats(lan->server).refusals[REASON_BAD_KEY] == 1);
    assert_int_equal(server_stats(lan->server).joins, 1);
    ends[0]->destroy(ends[0]);
    ends[1]->destroy(ends[1]);
    lan_finish(lan);
}

// The first release's probes, byte for byte: FF FF "So", then kind, version, token and cookie.
TEST(the_first_release_and_this_one_tell_each_other_that_they_differ) {
    Lan *lan = lan_create((LanSetup){0});
    const int fd = raw_open(loopback(1));
    const uint8_t question[20] = {0xFF, 0xFF, 'S', 'o', 0, 0, 0, 0, 1, 0, 0, 0, 7};
    uint8_t answer[64];
    raw_send(fd, lan->address, question, sizeof question);
    lan_step(lan);
    assert_int_equal(recv(fd, answer, sizeof answer, MSG_DONTWAIT), 20);
    const uint8_t ours[16] = {0xFF, 0xFF, 'S', 'o', 1, 0, 0, 0, PROTOCOL_VERSION, 0, 0, 0, 7};
    assert_memory_equal(answer, ours, sizeof ours);

    lan->address = raw_address(fd);
    const Guest *guest = lan_dial(lan);
    for (int32_t tick = 0; tick < TICKS_PER_S; tick++) {
        if (recv(fd, answer, sizeof answer, MSG_DONTWAIT) == 20 && answer[4] == 0) {
            answer[4] = answer[8] = 1;
            raw_send(fd, udp_path_address(guest->tap->udp), answer, 20);
        }
        lan_step(lan);
    }
    assert_contains(client_close_sentence(guest->client), "another version of Sortie (protocol 1;");
    close(fd);
    lan_finish(lan);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_datagram_shows_what_it_carries_or_passes_the_floor_of_ipv6),
        cmocka_unit_test(
            a_fifth_of_datagrams_also_arriving_damaged_and_twice_drops_and_desyncs_nobody),
        cmocka_unit_test(a_player_plays_on_from_a_new_port_and_a_new_address),
        cmocka_unit_test(copies_from_elsewhere_steal_nothing_even_when_they_come_first),
        cmocka_unit_test(a_server_with_two_addresses_answers_from_the_one_that_was_asked),
        cmocka_unit_test(ipv6_and_ipv4_play_together_and_the_first_address_that_answers_wins),
        cmocka_unit_test(a_client_without_ipv6_joins_by_a_names_other_address),
        cmocka_unit_test(a_path_that_drops_large_datagrams_is_named_within_six_seconds),
        cmocka_unit_test(a_path_that_narrows_in_play_is_named_too_but_a_lossy_one_is_not),
        cmocka_unit_test(a_kick_keeps_its_reason_when_enets_own_goodbyes_are_all_lost),
        cmocka_unit_test(a_client_that_requires_a_key_tells_another_server_nothing),
        cmocka_unit_test(a_server_cannot_pass_a_players_proof_on_to_another),
        cmocka_unit_test(the_first_release_and_this_one_tell_each_other_that_they_differ),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
