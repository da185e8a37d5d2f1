// Who may join, as whom, and what they are told if not.
#include <stdio.h>

#include "tests/match/match.h"
#include "tests/support/test.h"

static Pilot *join(Match *match, PilotSetup setup) {
    setup.link = CLEAN_LINK;
    Pilot *pilot = match_join(match, setup);
    match_run(match, 0.5);
    return pilot;
}

static PlayerInfo info_of(const Pilot *pilot) {
    PlayerInfo info;
    require(server_player(pilot->match->server, client_slot(pilot->client), &info));
    return info;
}

static void assert_refused(Match *match, PilotSetup setup, Reason reason, const char *words) {
    Pilot *pilot = join(match, setup);
    assert_int_equal(client_close_reason(pilot->client), reason);
    assert_contains(client_close_sentence(pilot->client), words);
    match_leave(match, pilot);
}

TEST(bots_give_way_until_the_server_is_full) {
    Match *match = match_create((MatchSetup){.max_players = 2, .policy.bots = 2});
    join(match, (PilotSetup){0});
    assert_int_equal(server_stats(match->server).bots, 1);
    Pilot *second = join(match, (PilotSetup){0});
    assert_refused(match, (PilotSetup){0}, REASON_FULL, "full");
    match_assert_in_step(match);
    match_leave(match, second);
    match_run(match, 0.5);
    assert_int_equal(server_stats(match->server).bots, 1);
    match_destroy(match);
}

TEST(no_bot_in_a_crowd_needs_a_number_after_its_name) {
    enum { BOTS = 200 };
    Match *match = match_create((MatchSetup){.max_players = BOTS, .policy.bots = BOTS});
    match_run(match, 0.5);
    for (int32_t slot = 0; slot < BOTS; slot++) {
        PlayerInfo info;
        require(server_player(match->server, (PlayerSlot)slot, &info));
        assert_null(strchr(info.name, '('));
    }
    match_destroy(match);
}

TEST(a_password_is_needed_and_guesses_are_limited_by_address) {
    Match *match = match_create((MatchSetup){.policy.password = "se#cret; x"});
    assert_refused(match, (PilotSetup){0}, REASON_PASSWORD_NEEDED, "needs a password");
    for (int32_t guess = 0; guess < 5; guess++) {
        assert_refused(match, (PilotSetup){.password = "se"}, REASON_WRONG_PASSWORD, "wrong");
    }
    assert_refused(match, (PilotSetup){.password = "se#cret; x"}, REASON_TOO_MANY_GUESSES,
                   "Too many");
    match_run(match, 15);
    join(match, (PilotSetup){.password = "se#cret; x"});
    match_assert_in_step(match);
    match_destroy(match);
}

TEST(one_address_is_limited_unless_it_is_loopback) {
    Match *match = match_create((MatchSetup){.policy.max_per_address = 2});
    for (int32_t i = 0; i < 2; i++) {
        join(match, (PilotSetup){.host = 0x0A000001});
    }
    assert_refused(match, (PilotSetup){.host = 0x0A000001}, REASON_ADDRESS_FULL,
                   "--max-per-address");
    for (int32_t i = 0; i < 3; i++) {
        join(match, (PilotSetup){0});
    }
    match_assert_in_step(match);
    match_destroy(match);
}

static Reason ban_one_range(void *context, const PlayerKey *key, Address address, char *detail) {
    (void)context, (void)key;
    AddressRange range;
    require(address_range_parse("192.0.2.0/24", &range));
    snprintf(detail, CHAT_BYTES, "Not from there.");
    return address_range_holds(range, address) ? REASON_BANNED : REASON_NONE;
}

TEST(limits_and_bans_follow_a_player_who_moves_and_count_an_ipv6_prefix_as_one) {
    Match *match = match_create(
        (MatchSetup){.policy.max_per_address = 2, .hooks.check_access = ban_one_range});
    static const struct {
        const char *host;
        Reason reason;
    } moves[] = {{"2001:db8::1", REASON_NONE},
                 {"2001:db8::2", REASON_NONE},
                 {"2001:db8::3", REASON_ADDRESS_FULL},
                 {"2001:db8:0:1::3", REASON_NONE},
                 {"192.0.2.9", REASON_BANNED}};
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++) {
        const Pilot *pilot = join(match, (PilotSetup){0});
        virtual_net_move(pilot->transport, moves[i].host);
        match_run(match, 1);
        assert_int_equal(client_close_reason(pilot->client), moves[i].reason);
    }
    match_destroy(match);
}

static Reason ban_everyone(void *context, const PlayerKey *key, Address address, char *detail) {
    (void)context, (void)key, (void)address;
    snprintf(detail, CHAT_BYTES, "It ends in 2 hours.");
    return REASON_BANNED;
}

TEST(bans_kicks_and_shutdown_come_with_their_words) {
    Match *match = match_create((MatchSetup){.hooks.check_access = ban_everyone});
    assert_refused(match, (PilotSetup){0}, REASON_BANNED,
                   "banned from this server. It ends in 2 hours.");
    match_destroy(match);

    match = match_create((MatchSetup){0});
    Pilot *kicked = join(match, (PilotSetup){0});
    Pilot *other = join(match, (PilotSetup){0});
    server_kick(match->server, client_slot(kicked->client), REASON_KICKED, "Be nice.");
    match_run(match, 0.2);
    assert_contains(client_close_sentence(kicked->client), "removed from the server. Be nice.");
    server_close_all(match->server, REASON_SHUTDOWN);
    match_run(match, 0.2);
    assert_int_equal(client_close_reason(other->client), REASON_SHUTDOWN);
    assert_true(server_is_asleep(match->server));
    match_destroy(match);
}

static void add_up_points(void *context, const PlayerInfo *player, uint32_t points,
                          uint32_t deaths) {
    (void)deaths;
    *(uint32_t *)((Match *)context)->context += player->bot ? 0 : points;
}

TEST(someone_who_returns_within_a_minute_has_score_and_team_back) {
    Match *match = match_create((MatchSetup){.mode = MODE_TEAMS,
                                             .map = "open",
                                             .rules = "score-limit=0",
                                             .policy.bots = 6,
                                             .hooks.scored = add_up_points});
    uint32_t reported = 0;
    match->context = &reported;
    join(match, (PilotSetup){.spectate = true});
    Pilot *pilot = join(match, (PilotSetup){.key = 7});
    for (int32_t second = 0; second < 300 && info_of(pilot).score < 2; second++) {
        match_run(match, 1);
    }
    server_set_paused(match->server, true);
    const PlayerInfo before = info_of(pilot);
    assert_true(before.score >= 2);
    for (int32_t away_s = 50; away_s <= 70; away_s += 20) {
        match_leave(match, pilot);
        match_run(match, away_s);
        assert_int_equal(reported, before.score);
        pilot = join(match, (PilotSetup){.key = 7});
        assert_int_equal(info_of(pilot).score, away_s < 60 ? before.score : 0);
        assert_true(away_s > 60 || info_of(pilot).team == before.team);
    }
    match_destroy(match);
}

TEST(a_second_live_client_with_one_key_is_a_guest_but_a_silent_one_is_replaced) {
    Match *match = match_create((MatchSetup){0});
    Pilot *first = join(match, (PilotSetup){.key = 7, .name = "Twin"});
    Pilot *second = join(match, (PilotSetup){.key = 7, .name = "Twin"});
    assert_false(info_of(first).guest);
    assert_true(info_of(second).guest);
    assert_string_equal(info_of(second).name, "Twin (2)");
    assert_true(pilot_heard(second, "guest"));
    virtual_net_set_dark(first->transport, true);
    match_run(match, 3);
    assert_false(info_of(join(match, (PilotSetup){.key = 7})).guest);
    assert_int_equal(server_stats(match->server).people, 2);
    match_destroy(match);
}

TEST(chat_reaches_whom_it_should_at_a_limited_rate) {
    Match *match = match_create((MatchSetup){.mode = MODE_TEAMS, .policy.motd = "Welcome!"});
    Pilot *blue = join(match, (PilotSetup){0});
    Pilot *red = join(match, (PilotSetup){0});
    Pilot *mate = join(match, (PilotSetup){0});
    assert_int_equal(info_of(mate).team, info_of(blue).team);
    assert_true(pilot_heard(red, "Welcome!"));
    client_say(blue->client, CHAT_TEAM, "go left");
    match_run(match, 0.2);
    assert_true(pilot_heard(mate, "go left"));
    assert_false(pilot_heard(red, "go left"));
    for (int32_t i = 0; i < 10; i++) {
        client_say(blue->client, CHAT_ALL, i == 0 ? "first \x1b[2J%s" : "last");
    }
    match_run(match, 0.2);
    assert_true(pilot_heard(red, "first [2J%s"));
    assert_true(pilot_heard(blue, "too fast"));
    server_set_tags(match->server, client_slot(red->client), true, false);
    client_say(red->client, CHAT_ALL, "hush");
    match_run(match, 0.2);
    assert_false(pilot_heard(blue, "hush"));
    assert_true(pilot_heard(red, "muted"));
    match_destroy(match);
}

TEST(players_choose_teams_but_teams_stay_even) {
    Match *match = match_create((MatchSetup){.mode = MODE_TEAMS, .policy.bots = 4});
    Pilot *pilot = join(match, (PilotSetup){0});
    const Team wanted = info_of(pilot).team == TEAM_RED ? TEAM_BLUE : TEAM_RED;
    client_request_role(pilot->client, wanted == TEAM_RED ? ROLE_RED : ROLE_BLUE);
    // The request arrives while the client is loading a change of rules.
    const Rules rules = server_arena(match->server)->rules;
    server_set_rules(match->server, &rules);
    match_run(match, 2);
    assert_int_equal(info_of(pilot).team, wanted);
    assert_int_equal(world_team_size(server_world(match->server), wanted), 2);

    server_set_policy(match->server, &(ServerPolicy){0});
    Pilot *other = join(match, (PilotSetup){0});
    client_request_role(other->client, wanted == TEAM_RED ? ROLE_RED : ROLE_BLUE);
    match_run(match, 1);
    assert_true(pilot_heard(other, "too large"));
    match_destroy(match);
}

TEST(an_idle_player_becomes_a_spectator) {
    Match *match = match_create((MatchSetup){.mode = MODE_DEATHMATCH, .policy.idle_s = 3});
    Pilot *idle = join(match, (PilotSetup){.script = pilot_stands_still});
    Pilot *busy = join(match, (PilotSetup){.hold_fire = true});
    match_run(match, 4);
    assert_true(info_of(idle).spectator && pilot_heard(idle, "idle"));
    assert_false(info_of(busy).spectator);
    match_destroy(match);
}

TEST(an_empty_server_does_not_play) {
    Match *match = match_create((MatchSetup){.policy.bots = 4});
    match_run(match, 2);
    assert_true(server_is_asleep(match->server));
    assert_int_equal(server_stats(match->server).ticks, 0);
    match_destroy(match);
}

TEST(five_hundred_join_at_once) {
    Match *match = match_create((MatchSetup){.mode = MODE_DEATHMATCH, .max_players = 500});
    for (int32_t i = 0; i < 500; i++) {
        match_join(match, (PilotSetup){.link = CLEAN_LINK, .script = pilot_stands_still});
    }
    match_run(match, 1.5);
    match_assert_in_step(match);
    match_destroy(match);
}

TEST(a_client_that_is_killed_and_started_at_once_has_its_name_and_score_back) {
    // The dead client holds the last seat.
    Match *match = match_create((MatchSetup){
        .mode = MODE_DEATHMATCH, .map = "open", .rules = "score-limit=0", .max_players = 2});
    join(match, (PilotSetup){.script = pilot_stands_still});
    Pilot *killed = join(match, (PilotSetup){.key = 7, .name = "Ace"});
    for (int32_t second = 0; second < 300 && info_of(killed).score == 0; second++) {
        match_run(match, 1);
    }
    server_set_paused(match->server, true);
    const uint32_t score = info_of(killed).score;
    assert_true(score > 0);
    virtual_net_set_dark(killed->transport, true);
    const Pilot *restarted = join(match, (PilotSetup){.key = 7, .name = "Ace"});
    match_run(match, 2);
    assert_int_equal(client_state(restarted->client), CLIENT_PLAYING);
    assert_string_equal(info_of(restarted).name, "Ace");
    assert_false(info_of(restarted).guest);
    assert_int_equal(info_of(restarted).score, score);
    match_destroy(match);
}

TEST(a_live_client_that_is_slow_to_load_keeps_its_key) {
    Match *match = match_create((MatchSetup){0});
    Pilot *slow = join(match, (PilotSetup){.key = 7});
    slow->is_frozen = true;
    server_start_round(match->server, match_round(match));
    const Pilot *second = join(match, (PilotSetup){.key = 7});
    match_run(match, 3);
    slow->is_frozen = false;
    match_run(match, 1);
    assert_false(info_of(slow).guest);
    assert_true(info_of(second).guest);
    match_assert_in_step(match);
    match_destroy(match);
}

TEST(namesakes_take_the_lowest_free_number) {
    Match *match = match_create((MatchSetup){.policy.bots = 6});
    assert_string_equal(info_of(join(match, (PilotSetup){.name = "Pilot"})).name, "Pilot");
    Pilot *second = join(match, (PilotSetup){.name = "Pilot"});
    assert_string_equal(info_of(second).name, "Pilot (2)");
    join(match, (PilotSetup){.name = "Pilot (3)"});
    join(match, (PilotSetup){.name = "Pilot (-1)"});
    assert_string_equal(info_of(join(match, (PilotSetup){.name = "Pilot"})).name, "Pilot (4)");
    match_leave(match, second);
    match_run(match, 0.5);
    assert_string_equal(info_of(join(match, (PilotSetup){.name = "Pilot"})).name, "Pilot (2)");
    match_destroy(match);
}

TEST(team_chat_never_reaches_opponents_or_spectators) {
    Match *match = match_create((MatchSetup){.mode = MODE_TEAMS});
    Pilot *blue = join(match, (PilotSetup){0});
    Pilot *red = join(match, (PilotSetup){0});
    Pilot *watcher = join(match, (PilotSetup){.spectate = true});
    server_start_round(match->server, match_round(match));
    client_say(blue->client, CHAT_TEAM, "while loading");
    match_run(match, 1);
    assert_false(pilot_heard(red, "while loading"));
    assert_false(pilot_heard(watcher, "while loading"));
    assert_true(pilot_heard(blue, "nobody heard that"));

    server_start_round(match->server, match_round(match));
    client_say(watcher->client, CHAT_TEAM, "from the stands");
    match_run(match, 1);
    assert_false(pilot_heard(red, "from the stands"));
    assert_true(pilot_heard(watcher, "from the stands"));

    match->setup.mode = MODE_DEATHMATCH;
    server_start_round(match->server, match_round(match));
    match_run(match, 1);
    client_say(blue->client, CHAT_TEAM, "every tank for itself");
    match_run(match, 0.2);
    assert_false(pilot_heard(red, "every tank"));
    match_destroy(match);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bots_give_way_until_the_server_is_full),
        cmocka_unit_test(no_bot_in_a_crowd_needs_a_number_after_its_name),
        cmocka_unit_test(a_password_is_needed_and_guesses_are_limited_by_address),
        cmocka_unit_test(one_address_is_limited_unless_it_is_loopback),
        cmocka_unit_test(limits_and_bans_follow_a_player_who_moves_and_count_an_ipv6_prefix_as_one),
        cmocka_unit_test(bans_kicks_and_shutdown_come_with_their_words),
        cmocka_unit_test(someone_who_returns_within_a_minute_has_score_and_team_back),
        cmocka_unit_test(a_second_live_client_with_one_key_is_a_guest_but_a_silent_one_is_replaced),
        cmocka_unit_test(chat_reaches_whom_it_should_at_a_limited_rate),
        cmocka_unit_test(players_choose_teams_but_teams_stay_even),
        cmocka_unit_test(an_idle_player_becomes_a_spectator),
        cmocka_unit_test(an_empty_server_does_not_play),
        cmocka_unit_test(five_hundred_join_at_once),
        cmocka_unit_test(a_client_that_is_killed_and_started_at_once_has_its_name_and_score_back),
        cmocka_unit_test(a_live_client_that_is_slow_to_load_keeps_its_key),
        cmocka_unit_test(namesakes_take_the_lowest_free_number),
        cmocka_unit_test(team_chat_never_reaches_opponents_or_spectators),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
