// Whole matches in which every view that a client decodes must equal the server's.
#include "server/core/state.h"
#include "tests/match/match.h"
#include "tests/support/test.h"

static void assert_scores_agree(Match *match) {
    server_set_paused(match->server, true);
    match_run(match, 3);
    for (uint32_t i = 0; i < match->pilot_count; i++) {
        const Client *client = match->pilots[i]->client;
        const Scoreboard *scores = client_scoreboard(client);
        PlayerInfo info;
        require(server_player(match->server, client_slot(client), &info));
        assert_int_equal(client_view(client)->own.score, info.score);
        assert_int_equal(scores->own.score, info.score);
        assert_true(scores->row_count > 0);
        for (const ScoreRow *row = scores->rows; row < scores->rows + scores->row_count; row++) {
            require(server_player(match->server, row->slot, &info));
            assert_int_equal(row->score, info.score);
            assert_int_equal(row->deaths, info.deaths);
            assert_string_equal(client_player(client, row->slot)->name, info.name);
            assert_true(row == scores->rows || row[-1].score >= row->score);
        }
    }
}

// The tick counter wraps a few seconds in.
static void play_on_a_hostile_link(Mode mode, const char *map, const char *rules) {
    Match *match = match_create((MatchSetup){.mode = mode,
                                             .map = map,
                                             .rules = rules,
                                             .seed = 11,
                                             .first_tick = UINT32_MAX - 500,
                                             .policy.bots = 7});
    for (int32_t i = 0; i < 4; i++) {
        match_join(match, (PilotSetup){.link = HOSTILE_LINK});
    }
    match_run(match, 30);
    match_join(match, (PilotSetup){.link = HOSTILE_LINK});
    match_join(match, (PilotSetup){.link = HOSTILE_LINK, .spectate = true});
    match_run(match, 30);
    assert_scores_agree(match);
    match_assert_in_step(match);
    assert_true(match->pilots[0]->views_checked > 1000);
    assert_true(server_stats(match->server).kills > 5);
    match_destroy(match);
}

TEST(coop_stays_in_step) {
    play_on_a_hostile_link(MODE_COOP, NULL, "upgrade-time=0 start-wave=4");
}

TEST(classic_coop_stays_in_step) {
    play_on_a_hostile_link(MODE_COOP, NULL, "difficulty=classic plane-lives=200");
}

TEST(the_last_boss_stays_in_step) {
    play_on_a_hostile_link(MODE_COOP, NULL,
                           "upgrade-time=0 start-wave=15 plane-lives=200 boss-health=5000");
}

TEST(deathmatch_stays_in_step) {
    play_on_a_hostile_link(MODE_DEATHMATCH, NULL, NULL);
}

TEST(teams_stay_in_step) {
    play_on_a_hostile_link(MODE_TEAMS, "random:40x23", NULL);
}

TEST(rounds_maps_modes_and_rules_change_with_everyone_connected) {
    Match *match = match_create((MatchSetup){.mode = MODE_DEATHMATCH,
                                             .map = "open",
                                             .rules = "time-limit=5 results-time=1",
                                             .policy.bots = 4});
    Pilot *pilot = match_join(match, (PilotSetup){.link = HOSTILE_LINK});
    match_run(match, 15);
    assert_int_equal(server_stats(match->server).rounds, 3);

    match->setup = (MatchSetup){.mode = MODE_COOP, .map = "random:1024x1024", .max_players = 16};
    server_start_round(match->server, match_round(match));
    match_run(match, 5);
    const Arena *arena = client_arena(pilot->client);
    require(arena != NULL);
    assert_int_equal(arena->mode, MODE_COOP);
    assert_memory_equal(arena->map.walls, server_arena(match->server)->map.walls, 1024 * 1024 / 8);

    Rules rules = arena->rules;
    rules.plane_speed = 123;
    const uint64_t rounds = server_stats(match->server).rounds;
    for (int32_t change = 0; change < 70; change++) {
        server_set_rules(match->server, &rules);
        match_run(match, 0.05);
    }
    match_run(match, 5);
    assert_near(client_arena(pilot->client)->rules.plane_speed, 123, 0);
    assert_int_equal(server_stats(match->server).rounds, rounds);
    match_assert_in_step(match);
    match_destroy(match);
}

TEST(a_pause_holds_everything_still_and_play_goes_on_after) {
    Match *match = match_create((MatchSetup){
        .mode = MODE_COOP, .map = "open", .rules = "upgrade-time=0 start-wave=5 plane-lives=200"});
    Pilot *pilot = match_join(match, (PilotSetup){.link = BAD_LINK, .hold_fire = true});
    match_run(match, 7);
    server_set_paused(match->server, true);
    match_run(match, 1);
    require(client_scene(pilot->client, SCENE_FOR_EYES, &match->scene) &&
            match->scene.shot_count > 0);
    const Vec2 before[] = {match->scene.vehicle.position, match->scene.shots[0].position};
    match_run(match, 5);
    require(client_scene(pilot->client, SCENE_FOR_EYES, &match->scene) &&
            match->scene.match.paused);
    const Vec2 after[] = {match->scene.vehicle.position, match->scene.shots[0].position};
    assert_memory_equal(before, after, sizeof before);
    server_set_paused(match->server, false);
    match_run(match, 3);
    assert_false(client_view(pilot->client)->match.paused);
    match_assert_in_step(match);
    match_destroy(match);
}

static int32_t longest_wait_ticks(const View *view) {
    int32_t longest = 0;
    for (uint32_t i = 0; i < view->body_count; i++) {
        longest = max_int(longest, tick_diff(view->tick, view->bodies[i].sampled));
    }
    return longest;
}

TEST(in_a_crowd_own_state_comes_first_and_the_rest_take_turns) {
    Match *match = match_create((MatchSetup){.mode = MODE_DEATHMATCH,
                                             .map = "open",
                                             .max_players = 300,
                                             .rules = "score-limit=0 armour=255",
                                             .policy.bots = 300});
    Pilot *pilot = match_join(match, (PilotSetup){.link = BAD_LINK, .max_bytes = 544});
    match_run(match, 4);
    int32_t longest = 0;
    for (int32_t i = 0; i < 60; i++) {
        match_run(match, 0.05);
        const View *view = client_view(pilot->client);
        require(view != NULL && client_scene(pilot->client, SCENE_FOR_EYES, &match->scene));
        assert_true(!view->alive || view_find(view, view->self)->sampled == view->tick);
        longest = max_int(longest, longest_wait_ticks(view));
    }
    assert_true(server_stats(match->server).full_snapshots > 100);
    assert_between(longest, 1, 2 * TICKS_PER_S);
    assert_true(client_view(pilot->client)->body_count > 100);
    match_assert_in_step(match);
    match_destroy(match);
}

TEST(a_corrupted_snapshot_is_counted_and_healed) {
    Match *match =
        match_create((MatchSetup){.mode = MODE_DEATHMATCH, .map = "open", .policy.bots = 8});
    Pilot *pilot = match_join(match, (PilotSetup){.link = BAD_LINK});
    match_run(match, 3);
    virtual_net_corrupt(pilot->transport, 3);
    match_run(match, 3);
    assert_true(client_stats(pilot->client).desyncs >= 1);
    pilot->views_checked = pilot->views_wrong = 0;
    match_run(match, 2);
    assert_true(pilot->views_checked > 40);
    assert_int_equal(pilot->views_wrong, 0);
    match_destroy(match);
}

TEST(a_spectator_follows_a_player_and_can_pick_another) {
    Match *match = match_create(
        (MatchSetup){.mode = MODE_DEATHMATCH, .map = "random:100x100", .policy.bots = 3});
    Pilot *pilot = match_join(match, (PilotSetup){.link = CLEAN_LINK, .spectate = true});
    match_run(match, 1);
    const PlayerSlot first = client_view(pilot->client)->followed;
    client_watch_another(pilot->client, 1);
    match_run(match, 1);
    require(client_scene(pilot->client, SCENE_FOR_EYES, &match->scene));
    assert_int_equal(match->scene.self, NO_INDEX);
    assert_int_equal(match->scene.followed, first + 1);
    assert_true(rect_contains(match->scene.camera,
                              world_vehicle(server_world(match->server), first + 1)->position));
    client_request_role(pilot->client, ROLE_PLAYER);
    match_run(match, 1);
    assert_non_null(client_vehicle(pilot->client));
    match_assert_in_step(match);
    match_destroy(match);
}

TEST(the_roster_reaches_everyone_in_a_large_game) {
    Match *match =
        match_create((MatchSetup){.mode = MODE_DEATHMATCH, .max_players = 500, .policy.bots = 500});
    Pilot *pilot = match_join(match, (PilotSetup){.link = BAD_LINK});
    match_run(match, 4);
    for (PlayerSlot slot = 0; slot < 500; slot++) {
        assert_string_equal(client_player(pilot->client, slot)->name,
                            match->server->seats[slot].info.name);
    }
    assert_int_equal(client_scoreboard(pilot->client)->players, 500);
    assert_between(client_scoreboard(pilot->client)->own_rank, 1, 500);
    match_destroy(match);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(coop_stays_in_step),
        cmocka_unit_test(classic_coop_stays_in_step),
        cmocka_unit_test(the_last_boss_stays_in_step),
        cmocka_unit_test(deathmatch_stays_in_step),
        cmocka_unit_test(teams_stay_in_step),
        cmocka_unit_test(rounds_maps_modes_and_rules_change_with_everyone_connected),
        cmocka_unit_test(a_pause_holds_everything_still_and_play_goes_on_after),
        cmocka_unit_test(in_a_crowd_own_state_comes_first_and_the_rest_take_turns),
        cmocka_unit_test(a_corrupted_snapshot_is_counted_and_healed),
        cmocka_unit_test(a_spectator_follows_a_player_and_can_pick_another),
        cmocka_unit_test(the_roster_reaches_everyone_in_a_large_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
