// Whole games by invite, through the real wire and a real directory, on a virtual clock.
#include "base/histogram.h"
#include "base/memory.h"
#include "client/core/client.h"
#include "directory/invite_transport.h"
#include "directory/registrant.h"
#include "platform/clock.h"
#include "server/core/server.h"
#include "server/maps/catalog.h"
#include "tests/directory/internet/internet.h"
#include "tests/support/rules.h"
#include "tests/support/test.h"

enum { MAX_GUESTS = 8, STEPS_PER_TICK = 8 };

static const Identity host_identity = {{1}};

typedef struct {
    NetPath *machine;
    Transport *transport;
    Client *client;
    Brain *brain;
    Scene *scene;
} Guest;

typedef struct {
    Internet *internet;
    NetPath *registrant;
    Transport *transport;
    Server *server;
    Address banned;
    uint64_t steps;
    Histogram measures[MEASURE_COUNT];
    Scene scene;
    uint32_t guest_count;
    Guest guests[MAX_GUESTS];
} Game;

static Address home(uint32_t number, uint16_t port) {
    return address_ipv4(0xC6120000 + number, port); // in 198.18.0.0/15
}

static Round next_round(void *context) {
    (void)context;
    Round round = {.mode = MODE_COOP, .rules = test_rules(NULL)};
    require(catalog_load("random", 32, 5, &round.map, &(Error){0}));
    return round;
}

static Reason check_access(void *context, const PlayerKey *key, Address address, char *detail) {
    (void)key;
    detail[0] = '\0';
    return address_group(address) == address_group(((Game *)context)->banned) ? REASON_BANNED
                                                                              : REASON_NONE;
}

static Input play(void *context) {
    const Guest *guest = context;
    if (client_arena(guest->client) == NULL) {
        return (Input){0};
    }
    if (brain_is_due(guest->brain) && client_scene(guest->client, SCENE_FOR_BOT, guest->scene)) {
        brain_think(guest->brain, client_arena(guest->client), guest->scene);
    }
    return brain_act(guest->brain, client_arena(guest->client), client_vehicle(guest->client));
}

static void run(Game *game, double seconds) {
    for (int64_t left = llround(seconds * TICKS_PER_S * STEPS_PER_TICK); left > 0; left--) {
        internet_step(game->internet, (int64_t)(TICK_US / STEPS_PER_TICK));
        const int64_t now_us = game->internet->now_us;
        for (Guest *guest = game->guests; guest < game->guests + game->guest_count; guest++) {
            NetPath *path = invite_transport_path(guest->transport);
            if (now_us >= client_next_tick_us(guest->client)) {
                client_update(guest->client, now_us, play, guest);
            }
            path->send_held(path, now_us);
        }
        if (++game->steps % STEPS_PER_TICK == 0) {
            server_tick(game->server, now_us);
        }
    }
}

static Game *game_create(int32_t max_per_address) {
    Game *game = memory_alloc(1, sizeof *game);
    game->internet = internet_create();
    internet_start_directory(game->internet);
    const RegistrantSetup setup = {
        .identity = host_identity, .bound = home(1, DEFAULT_PORT), .invite_number = 1};
    game->registrant =
        registrant_create(internet_attach(game->internet, setup.bound, false), &setup);
    const AddressList directory = internet_directory_address();
    registrant_set_directory(game->registrant, &directory);
    game->transport =
        enet_transport_listen(game->registrant, &(ListenSetup){32, host_identity}, &(Error){0});
    game->server = server_create(
        &(ServerSetup){
            .max_players = 32,
            .seed = 5,
            .policy = {.max_per_address = max_per_address},
            .hooks = {.context = game, .next_round = next_round, .check_access = check_access}},
        game->transport);
    run(game, 0.5);
    require(registrant_state(game->registrant).is_registered);
    return game;
}

static void game_destroy(Game *game) {
    for (Guest *guest = game->guests; guest < game->guests + game->guest_count; guest++) {
        client_destroy(guest->client);
        brain_destroy(guest->brain);
    }
    server_destroy(game->server);
    game->transport->destroy(game->transport);
    internet_destroy(game->internet);
    free(game);
}

static void record(void *context, Measure measure, double value) {
    histogram_add(&((Game *)context)->measures[measure], value);
}

static Guest *join(Game *game, Address address, bool is_walled, Impairment link) {
    const int64_t now_us = game->internet->now_us;
    Guest *guest = &game->guests[game->guest_count++];
    guest->machine = internet_attach(game->internet, address, is_walled);
    const RendezvousSetup setup = {.directory = internet_directory_address(),
                                   .code = server_card_code_of(&host_identity, 1)};
    guest->transport = invite_transport_over(
        rendezvous_create(bad_path_create(guest->machine, link, game->guest_count), &setup, now_us),
        &(Fingerprint){""});
    const ClientSetup client = {
        .name = "Guest", .identity = {{(uint8_t)game->guest_count}}, .meter = {record, game}};
    guest->client = client_create(&client, guest->transport, now_us);
    guest->brain = brain_create((BrainSetup){.skill = SKILL_NORMAL, .seed = game->guest_count});
    guest->scene = &game->scene;
    return guest;
}

static void assert_plays(const Guest *guest, Way way) {
    assert_string_equal(client_close_sentence(guest->client), "");
    assert_int_equal(client_state(guest->client), CLIENT_PLAYING);
    assert_int_equal(invite_transport_way(guest->transport), way);
    assert_int_equal(client_stats(guest->client).desyncs, 0);
}

static void assert_closed(const Guest *guest, Reason reason) {
    assert_string_equal(reason_name(client_close_reason(guest->client)), reason_name(reason));
}

TEST(a_slow_link_joins_within_five_seconds_by_either_way) {
    Game *game = game_create(16);
    const Guest *direct = join(game, home(2, 1), false, (Impairment){150, 20, 0});
    const Guest *relayed = join(game, home(3, 1), true, (Impairment){150, 20, 0});
    run(game, 5);
    assert_plays(direct, WAY_IPV4);
    assert_plays(relayed, WAY_RELAY);
    assert_int_equal(directory_stats(game->internet->directory).connections, 2);
    game_destroy(game);
}

static double percentile(const Game *game, Measure measure, double share) {
    require(game->measures[measure].count > 0);
    return histogram_percentile(&game->measures[measure], share);
}

// The figures of tests/match/test_feel.c.
TEST(a_bad_link_feels_local_through_the_relay) {
    enum { PLAY_S = 60 };
    Game *game = game_create(16);
    for (uint32_t i = 0; i < MAX_GUESTS; i++) {
        join(game, home(2 + i, 1), true, (Impairment){150, 20, 5});
    }
    run(game, PLAY_S);
    assert_between(percentile(game, MEASURE_OWN_ERROR_PX, 0.99), 0, 0.5);
    assert_between(percentile(game, MEASURE_MISSILE_ERROR_PX, 0.99), 0, 1);
    assert_between(percentile(game, MEASURE_INPUT_MARGIN_MS, 0.5), 0, 90);
    assert_between(percentile(game, MEASURE_INTERP_DELAY_MS, 0.5), 0, 90);
    for (const Guest *guest = game->guests; guest < game->guests + MAX_GUESTS; guest++) {
        assert_plays(guest, WAY_RELAY);
        const ClientStats stats = client_stats(guest->client);
        assert_between((double)stats.stalled_frames / (double)stats.frames, 0, 0.01);
        assert_between((double)stats.traffic.bytes_in / PLAY_S, 1, 8000);
    }
    const DirectoryStats stats = directory_stats(game->internet->directory);
    assert_int_equal(stats.dropped_datagrams, 0);
    assert_int_equal(game->transport->totals.socket_errors, 0);
    game_destroy(game);
}

static void note_size(void *context, Address from, const Datagram *datagram) {
    (void)from;
    uint32_t *largest = context;
    *largest = max_uint(*largest, datagram->size);
}

TEST(a_large_map_comes_through_the_relay_in_datagrams_that_fit) {
    Game *game = game_create(16);
    Round round = {.mode = MODE_DEATHMATCH, .rules = test_rules(NULL)};
    require(catalog_load("random:400x400", 32, 5, &round.map, &(Error){0}));
    const Guest *guest = join(game, home(2, 1), true, (Impairment){0});
    run(game, 3);
    uint32_t largest = 0;
    game->internet->tap = note_size;
    game->internet->context = &largest;
    server_start_round(game->server, round);
    run(game, 12); // past the wire's next proof of the size
    assert_plays(guest, WAY_RELAY);
    assert_int_equal(client_arena(guest->client)->map.width, 400);
    assert_in_range(largest, RELAYED_MAX_BYTES, DATAGRAM_MAX_BYTES);
    assert_int_equal(game->transport->totals.socket_errors, 0);
    game_destroy(game);
}

TEST(bans_and_limits_follow_a_relayed_players_own_address) {
    Game *game = game_create(1);
    game->banned = home(4, 0);
    const Guest *first = join(game, home(2, 1), true, (Impairment){0});
    const Guest *other = join(game, home(3, 1), true, (Impairment){0});
    const Guest *banned = join(game, home(4, 1), true, (Impairment){0});
    run(game, 3);
    const Guest *housemate = join(game, home(2, 2), true, (Impairment){0});
    run(game, 3);
    assert_plays(first, WAY_RELAY);
    assert_plays(other, WAY_RELAY);
    assert_closed(banned, REASON_BANNED);
    assert_closed(housemate, REASON_ADDRESS_FULL);

    internet_move(first->machine, home(5, 1));
    internet_move(other->machine, home(4, 2));
    run(game, 6);
    assert_plays(first, WAY_RELAY);
    assert_closed(other, REASON_BANNED);
    game_destroy(game);
}

// Loopback is exempt from the server's limits.
TEST(a_player_on_the_directorys_machine_does_not_pass_for_loopback) {
    Game *game = game_create(16);
    const Guest *guest = join(game, address_ipv4(ADDRESS_LOOPBACK, 1), true, (Impairment){0});
    run(game, 3);
    PlayerInfo player;
    require(server_player(game->server, client_slot(guest->client), &player));
    assert_true(address_equal(player.address, internet_directory_address().items[0]));
    game_destroy(game);
}

TEST(cargo_that_the_directory_did_not_seal_is_not_believed) {
    Game *game = game_create(16);
    Datagram probe;
    probe.size = (uint32_t)probe_write(&(Probe){.kind = PROBE_ASK_COOKIE}, probe.bytes);
    Datagram forged = {.route = {.remote = home(1, DEFAULT_PORT)}};
    forged.size = (uint32_t)directory_message_write(
        &(DirectoryMessage){.kind = DIRECTORY_NAMED_CARGO,
                            .cargo = {1, home(7, 1), {probe.bytes, probe.size}}},
        forged.bytes);
    NetPath *liar = internet_attach(game->internet, internet_directory_address().items[0], false);
    liar->send(liar, game->internet->now_us, &forged, 1);
    liar->destroy(liar);
    run(game, 0.1);
    assert_int_equal(game->transport->totals.datagrams_in, 0);
    game_destroy(game);
}

TEST(when_the_directory_dies_direct_players_play_on_and_it_is_rejoined) {
    Game *game = game_create(16);
    const Guest *direct = join(game, home(2, 1), false, (Impairment){0});
    const Guest *relayed = join(game, home(3, 1), true, (Impairment){0});
    run(game, 3);
    game->internet->directory_is_cut_off = true; // so that it says no goodbye
    internet_stop_directory(game->internet);
    const Guest *late = join(game, home(4, 1), false, (Impairment){0});
    run(game, 5);
    assert_closed(relayed, REASON_RELAY_LOST);
    assert_closed(late, REASON_NO_DIRECTORY);

    game->internet->directory_is_cut_off = false;
    internet_start_directory(game->internet);
    const Guest *early = join(game, home(5, 1), false, (Impairment){0});
    run(game, 15);
    assert_closed(early, REASON_UNKNOWN_INVITE);
    const Guest *later = join(game, home(6, 1), true, (Impairment){0});
    run(game, 3);
    assert_plays(later, WAY_RELAY);
    assert_plays(direct, WAY_IPV4);
    game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slow_link_joins_within_five_seconds_by_either_way),
        cmocka_unit_test(a_bad_link_feels_local_through_the_relay),
        cmocka_unit_test(a_large_map_comes_through_the_relay_in_datagrams_that_fit),
        cmocka_unit_test(bans_and_limits_follow_a_relayed_players_own_address),
        cmocka_unit_test(a_player_on_the_directorys_machine_does_not_pass_for_loopback),
        cmocka_unit_test(cargo_that_the_directory_did_not_seal_is_not_believed),
        cmocka_unit_test(when_the_directory_dies_direct_players_play_on_and_it_is_rejoined),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
