// An overloaded server sends fewer snapshots, and goes back to the full rate when it can.
#include "server/core/state.h"
#include "tests/match/match.h"
#include "tests/support/test.h"

// A tick costs 2 ms, and the snapshots' share falls with the interval. Returns the ticks that need
// over 16.7 ms.
static int32_t run_under_load(Governor *governor, int64_t full_rate_cost_us, int32_t ticks) {
    int32_t overruns = 0;
    for (int32_t tick = 0; tick < ticks; tick++) {
        const int64_t cost_us = 2000 + full_rate_cost_us * 2 / governor->interval_ticks;
        overruns += (double)cost_us > TICK_US;
        governor_note(governor, cost_us);
    }
    return overruns;
}

TEST(the_governor_settles_on_a_rate_that_fits_and_recovers) {
    Governor governor = {.interval_ticks = FULL_RATE_INTERVAL_TICKS};
    assert_between(run_under_load(&governor, 28000, 3600), 1, 24);
    assert_int_equal(governor.interval_ticks, 5);
    run_under_load(&governor, 1000000, 600);
    assert_int_equal(governor.interval_ticks, SLOWEST_INTERVAL_TICKS);
    run_under_load(&governor, 4000, 1200);
    assert_int_equal(governor.interval_ticks, FULL_RATE_INTERVAL_TICKS);
}

TEST(one_long_pause_is_not_load_and_waves_of_load_seldom_overrun) {
    Governor governor = {.interval_ticks = FULL_RATE_INTERVAL_TICKS};
    assert_false(governor_note(&governor, 3000000));
    run_under_load(&governor, 4000, 100);
    assert_int_equal(governor.interval_ticks, FULL_RATE_INTERVAL_TICKS);
    int32_t overruns = 0;
    for (int32_t wave = 0; wave < 20; wave++) {
        overruns += run_under_load(&governor, 28000, 200) + run_under_load(&governor, 8000, 200);
    }
    assert_between(overruns, 1, 80);
}

// Every look at it finds that 10 ms have passed.
static int64_t racing_stopwatch_us(void) {
    static int64_t now_us;
    return now_us += 10000;
}

TEST(snapshots_that_do_not_fit_a_tick_go_first_in_the_next) {
    Match *match = match_create((MatchSetup){.mode = MODE_DEATHMATCH, .max_players = 128});
    for (int32_t i = 0; i < 128; i++) {
        match_join(match, (PilotSetup){.link = CLEAN_LINK, .script = pilot_stands_still});
    }
    match->server->setup.stopwatch_us = racing_stopwatch_us;
    match_run(match, 5);
    for (uint32_t i = 0; i < match->pilot_count; i++) {
        assert_between(client_stats(match->pilots[i]->client).snapshots, 5 * 13, 5 * 17);
    }
    match_assert_in_step(match);
    match_destroy(match);
}

static void report_heavy_ticks(Match *match) {
    server_note_tick_cost(match->server,
                          60000 / server_stats(match->server).snapshot_interval_ticks);
}

TEST(clients_play_on_smoothly_at_a_lower_rate_and_hear_the_tick_time) {
    Match *match = match_create((MatchSetup){.mode = MODE_DEATHMATCH, .policy.bots = 8});
    Pilot *pilot = match_join(match, (PilotSetup){.link = CLEAN_LINK});
    match->after_tick = report_heavy_ticks;
    match_run(match, 8);
    match_reset_measures(match);
    const ClientStats before = client_stats(pilot->client);
    match_run(match, 10);
    const ClientStats after = client_stats(pilot->client);
    assert_near(after.snapshots - before.snapshots, 120, 1);
    assert_int_equal(after.stalled_frames, before.stalled_frames);
    assert_between(match_percentile(match, MEASURE_OWN_ERROR_PX, 1), 0, 0);
    assert_between(match_percentile(match, MEASURE_SERVER_TICK_MS, 0.5), 12, 12.75);
    match_assert_in_step(match);
    match_destroy(match);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_governor_settles_on_a_rate_that_fits_and_recovers),
        cmocka_unit_test(one_long_pause_is_not_load_and_waves_of_load_seldom_overrun),
        cmocka_unit_test(snapshots_that_do_not_fit_a_tick_go_first_in_the_next),
        cmocka_unit_test(clients_play_on_smoothly_at_a_lower_rate_and_hear_the_tick_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
