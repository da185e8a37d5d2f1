// An overloaded server sends fewer snapshots, says so, and goes back to the full rate when it can.
#include <stdio.h>

#include "server/core/state.h"
#include "tests/match/match.h"
#include "tests/support/test.h"

enum { PLAYERS = 120, OTHER_WORK_US = 2000 };

// The stopwatch has no context of its own.
static struct {
    Match *match;
    int64_t snapshot_us, lost_us; // what a snapshot costs; time in which the server did not run
    int32_t overruns;
    char log[4096];
} load;

static int64_t stopwatch_us(void) {
    const ServerStats *stats = &load.match->server->stats;
    return (int64_t)stats->ticks * OTHER_WORK_US + (int64_t)stats->snapshots * load.snapshot_us +
           load.lost_us;
}

static void note_tick(Match *match) {
    const int64_t cost_us = stopwatch_us() - match->server->tick_began_us;
    load.overruns += (double)cost_us > TICK_US;
    server_note_tick_cost(match->server, cost_us);
}

static void keep_line(void *context, const char *line) {
    (void)context;
    const size_t used = strlen(load.log);
    snprintf(load.log + used, sizeof load.log - used, "%s", line);
}

static Match *start_crowd(int32_t players) {
    Match *match = match_create((MatchSetup){.mode = MODE_DEATHMATCH, .max_players = PLAYERS});
    for (int32_t i = 0; i < players; i++) {
        match_join(match,
                   (PilotSetup){.link = CLEAN_LINK, .script = i > 0 ? pilot_stands_still : NULL});
    }
    match_run(match, 2);
    memset(&load, 0, sizeof load);
    load.match = match;
    match->server->setup.stopwatch_us = stopwatch_us;
    match->server->setup.log = (Logger){.write = keep_line, .threshold = LOG_INFO};
    match->after_tick = note_tick;
    return match;
}

// Every client gets between `least` and `most` a second, once the load has settled.
static void assert_rate_at(int64_t snapshot_us, double least, double most) {
    enum { SECONDS = 4 };
    Match *match = load.match;
    load.snapshot_us = snapshot_us;
    match_run(match, 2);
    uint64_t before[PLAYERS];
    for (int32_t i = 0; i < PLAYERS; i++) {
        before[i] = client_stats(match->pilots[i]->client).snapshots;
    }
    match_run(match, SECONDS);
    for (int32_t i = 0; i < PLAYERS; i++) {
        const uint64_t count = client_stats(match->pilots[i]->client).snapshots - before[i];
        assert_between((double)count / SECONDS, least, most);
    }
}

TEST(the_rate_settles_on_what_fits_a_tick_and_recovers) {
    Match *match = start_crowd(PLAYERS);
    assert_rate_at(150, 30, 30);
    assert_string_equal(load.log, "");
    assert_rate_at(290, 20.5, 21.5);
    assert_rate_at(450, 13.5, 14.5);
    assert_int_equal(load.overruns, 0);
    assert_contains(load.log, "warning overloaded: sending 14 snapshots a second");
    assert_true(server_stats(match->server).skipped_snapshots > 0);
    assert_null(strstr(load.log, "eased"));
    assert_rate_at(150, 30, 30);
    assert_contains(load.log, "load has eased: sending 30 snapshots a second");
    match_assert_in_step(match);
    match_destroy(match);
}

TEST(the_rate_has_a_floor_however_slow_the_server_is) {
    Match *match = start_crowd(PLAYERS);
    assert_rate_at(1000000, 5, 8.5);
    match_assert_in_step(match);
    match_destroy(match);
}

static void stall_after_the_tick_begins(Transport *transport, int64_t now_us) {
    (void)transport;
    (void)now_us;
    load.lost_us += 3000000;
}

TEST(one_long_pause_is_not_load) {
    Match *match = start_crowd(PLAYERS);
    Transport *transport = match->server->transport;
    void (*const receive)(Transport *, int64_t) = transport->receive;
    transport->receive = stall_after_the_tick_begins;
    const uint64_t before = server_stats(match->server).snapshots;
    match_run(match, TICK_S);
    assert_between(server_stats(match->server).snapshots - before, 1, PLAYERS / 4.0);
    transport->receive = receive;
    match_run(match, 2);
    assert_int_equal(server_stats(match->server).skipped_snapshots, 0);
    assert_string_equal(load.log, "");
    match_destroy(match);
}

TEST(clients_play_on_smoothly_at_a_lower_rate_and_hear_the_tick_time) {
    Match *match = start_crowd(PLAYERS);
    const Pilot *pilot = match->pilots[0];
    assert_rate_at(450, 13.5, 14.5);
    match_reset_measures(match);
    const ClientStats before = client_stats(pilot->client);
    match_run(match, 10);
    assert_int_equal(client_stats(pilot->client).stalled_frames, before.stalled_frames);
    assert_between(match_percentile(match, MEASURE_OWN_ERROR_PX, 1), 0, 0);
    assert_between(match_percentile(match, MEASURE_SERVER_TICK_MS, 0.5), 14.6, 15.5);
    match_assert_in_step(match);
    match_destroy(match);
}

TEST(a_small_game_is_served_on_one_tick_and_hears_what_that_tick_cost) {
    Match *match = start_crowd(16);
    load.snapshot_us = 100;
    match_run(match, 1);
    match_reset_measures(match);
    match_run(match, 2);
    assert_between(match_percentile(match, MEASURE_SERVER_TICK_MS, 0.5), 3.6, 3.9);
    match_destroy(match);
}

// A starved server loses ticks, and falls steadily behind its clients' clocks.
TEST(players_keep_control_on_a_server_that_loses_ticks) {
    const int32_t rates_per_s[] = {55, 48, 40, 30};
    for (size_t i = 0; i < 2 * COUNT_OF(rates_per_s); i++) {
        const int32_t ticks_per_s = rates_per_s[i / 2];
        Match *match = match_create((MatchSetup){.mode = MODE_DEATHMATCH, .map = "open"});
        const Pilot *pilot = match_join(match, (PilotSetup){.link = i % 2 ? BAD_LINK : CLEAN_LINK});
        match_run(match, 5);
        const uint64_t used_before = client_stats(pilot->client).inputs_used;
        match_reset_measures(match);
        for (int32_t tick = 0; tick < 30 * TICKS_PER_S; tick++) {
            match->server_is_frozen = tick * ticks_per_s % TICKS_PER_S >= ticks_per_s;
            match_run(match, TICK_S);
        }
        const double used = (double)(client_stats(pilot->client).inputs_used - used_before);
        const double margin_ms = match_percentile(match, MEASURE_INPUT_MARGIN_MS, 0.5);
        print_message("at %d ticks a second, %.0f%% had an input, %.0f ms early\n", ticks_per_s,
                      100 * used / (30 * ticks_per_s), margin_ms);
        assert_between(used / (30 * ticks_per_s), 0.9, 1.02);
        assert_between(margin_ms, 0, 500);
        match_assert_in_step(match);
        match_destroy(match);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rate_settles_on_what_fits_a_tick_and_recovers),
        cmocka_unit_test(the_rate_has_a_floor_however_slow_the_server_is),
        cmocka_unit_test(players_keep_control_on_a_server_that_loses_ticks),
        cmocka_unit_test(one_long_pause_is_not_load),
        cmocka_unit_test(clients_play_on_smoothly_at_a_lower_rate_and_hear_the_tick_time),
        cmocka_unit_test(a_small_game_is_served_on_one_tick_and_hears_what_that_tick_cost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
