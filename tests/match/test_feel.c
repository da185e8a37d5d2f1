// Prediction, interpolation and the clock, on good and bad links.
#include "tests/match/match.h"
#include "tests/support/test.h"

static Match *coop_with_eight(LinkQuality link) {
    Match *match = match_create((MatchSetup){.mode = MODE_COOP, .max_players = 32, .seed = 5});
    for (int32_t i = 0; i < 8; i++) {
        match_join(match, (PilotSetup){.link = link});
    }
    return match;
}

static double stall_share(const Pilot *pilot) {
    const ClientStats stats = client_stats(pilot->client);
    return (double)stats.stalled_frames / (double)stats.frames;
}

TEST(prediction_is_exact_on_a_clean_link_with_little_delay) {
    Match *match = coop_with_eight(CLEAN_LINK);
    match_run(match, 60);
    assert_between(match_percentile(match, MEASURE_OWN_ERROR_PX, 1), 0, 0);
    assert_between(match_percentile(match, MEASURE_MISSILE_ERROR_PX, 0.99), 0, 1);
    assert_between(match_percentile(match, MEASURE_INPUT_MARGIN_MS, 0.5), 17, 50);
    assert_between(match_percentile(match, MEASURE_INTERP_DELAY_MS, 0.5), 33, 50);
    assert_between(stall_share(match->pilots[0]), 0, 0);
    match_assert_in_step(match);
    match_destroy(match);
}

static Match *play_resting_or_not(LinkQuality link, bool rests) {
    Match *match = match_create((MatchSetup){.mode = MODE_COOP, .max_players = 32, .seed = 5});
    for (int32_t i = 0; i < 8; i++) {
        match_join(match, (PilotSetup){.link = link, .rests = rests});
    }
    match_run(match, 30);
    match_assert_in_step(match);
    return match;
}

// Otherwise a load test would not tell what players get.
TEST(resting_through_idle_ticks_changes_nothing_that_is_measured) {
    const Measure delays[] = {MEASURE_INPUT_MARGIN_MS, MEASURE_INTERP_DELAY_MS, MEASURE_RTT_MS};
    for (int32_t is_bad = 0; is_bad < 2; is_bad++) {
        Match *awake = play_resting_or_not(is_bad ? BAD_LINK : CLEAN_LINK, false);
        Match *resting = play_resting_or_not(is_bad ? BAD_LINK : CLEAN_LINK, true);
        for (size_t i = 0; i < COUNT_OF(delays); i++) {
            const double expected = match_percentile(awake, delays[i], 0.5);
            assert_between(match_percentile(resting, delays[i], 0.5), 0.9 * expected,
                           1.1 * expected);
        }
        const Pilot *one = awake->pilots[0];
        const Pilot *other = resting->pilots[0];
        assert_between((double)client_stats(other->client).traffic.bytes_out /
                           (double)client_stats(one->client).traffic.bytes_out,
                       0.95, 1.05);
        assert_between((double)other->updates / (double)one->updates, 0.5, is_bad ? 1 : 0.6);
        match_destroy(awake);
        match_destroy(resting);
    }
}

TEST(driving_and_jumping_are_predicted_exactly) {
    Match *match =
        match_create((MatchSetup){.mode = MODE_DEATHMATCH, .map = "ledges", .policy.bots = 4});
    match_join(match, (PilotSetup){.link = {.delay_ms = 75}});
    match_run(match, 60);
    assert_between(match_percentile(match, MEASURE_OWN_ERROR_PX, 1), 0, 0);
    match_assert_in_step(match);
    match_destroy(match);
}

TEST(a_bad_link_feels_local) {
    Match *match = coop_with_eight(BAD_LINK);
    match_run(match, 120);
    assert_between(match_percentile(match, MEASURE_OWN_ERROR_PX, 0.99), 0, 0.5);
    assert_between(match_percentile(match, MEASURE_MISSILE_ERROR_PX, 0.99), 0, 1);
    assert_between(match_percentile(match, MEASURE_INPUT_MARGIN_MS, 0.5), 0, 90);
    assert_between(match_percentile(match, MEASURE_INTERP_DELAY_MS, 0.5), 0, 90);
    assert_between(match_percentile(match, MEASURE_RTT_MS, 0.5), 150, 185);
    for (uint32_t i = 0; i < match->pilot_count; i++) {
        assert_between(stall_share(match->pilots[i]), 0, 0.01);
        assert_between(client_stats(match->pilots[i]->client).traffic.bytes_in / 120.0, 1, 8000);
    }
    match_assert_in_step(match);
    match_destroy(match);
}

static void assert_feels_local(Mode mode, const char *map, bool is_bad) {
    Match *match =
        match_create((MatchSetup){.mode = mode, .map = map, .max_players = 32, .seed = 5});
    for (int32_t i = 0; i < 8; i++) {
        match_join(match, (PilotSetup){.link = is_bad ? BAD_LINK : CLEAN_LINK});
    }
    match_run(match, 90);
    const double most_delay_ms = is_bad ? 90 : 50;
    assert_between(match_percentile(match, MEASURE_OWN_ERROR_PX, is_bad ? 0.99 : 1), 0,
                   is_bad ? 0.5 : 0);
    assert_between(match_percentile(match, MEASURE_INPUT_MARGIN_MS, 0.5), 0, most_delay_ms);
    assert_between(match_percentile(match, MEASURE_INTERP_DELAY_MS, 0.5), 0, most_delay_ms);
    assert_between(match_percentile(match, MEASURE_MISSILE_ERROR_PX, 0.99), 0, 1);
    for (uint32_t i = 0; i < match->pilot_count; i++) {
        assert_between(stall_share(match->pilots[i]), 0, 0.01);
        assert_between(client_stats(match->pilots[i]->client).traffic.bytes_in / 90.0, 1, 8000);
    }
    match_assert_in_step(match);
    match_destroy(match);
}

TEST(ctf_and_conquest_feel_local_on_either_link) {
    for (int32_t is_bad = 0; is_bad <= 1; is_bad++) {
        assert_feels_local(MODE_CTF, "bastions", is_bad);
        assert_feels_local(MODE_CTF, "ramparts", is_bad);
        assert_feels_local(MODE_CONQUEST, "mesa", is_bad);
    }
}

// Circles, locks for a second and a half in every four, and dodges whenever it can.
static Input lock_and_dodge(Pilot *pilot) {
    const uint64_t ticks = pilot->match->ticks;
    const float heading_rad = (float)(ticks % 314) / 50;
    return input_make(angle_direction(heading_rad), heading_rad,
                      BUTTON_DODGE | BUTTON_GUN | BUTTON_CANNON |
                          (ticks % 240 < 90 ? BUTTON_MISSILE : 0));
}

TEST(dodges_and_salvos_are_predicted_on_a_bad_link) {
    for (Mode mode = MODE_COOP; mode <= MODE_DEATHMATCH; mode++) {
        Match *match =
            match_create((MatchSetup){.mode = mode,
                                      .map = "random:48x27",
                                      .rules = "plane-lives=255 tank-health=60 score-limit=0",
                                      .seed = 5});
        for (int32_t i = 0; i < 4; i++) {
            match_join(match,
                       (PilotSetup){.link = BAD_LINK, .script = i % 2 ? NULL : lock_and_dodge});
        }
        match_run(match, 120);
        assert_between(match_percentile(match, MEASURE_OWN_ERROR_PX, 0.99), 0, 0.5);
        assert_between(match_percentile(match, MEASURE_MISSILE_ERROR_PX, 0.99), 0, 1);
        match_assert_in_step(match);
        match_destroy(match);
    }
}

static void assert_plays_well_for(Match *match, double seconds) {
    const ClientStats before = client_stats(match->pilots[0]->client);
    match_reset_measures(match);
    match_run(match, seconds);
    const ClientStats after = client_stats(match->pilots[0]->client);
    assert_between(match_percentile(match, MEASURE_OWN_ERROR_PX, 0.9), 0, 0.5);
    assert_between((double)(after.snapshots - before.snapshots) / seconds, 20, 31);
    assert_between((double)(after.stalled_frames - before.stalled_frames) /
                       (double)(after.frames - before.frames),
                   0, 0.05);
    match_assert_in_step(match);
}

TEST(an_awful_link_stays_playable_and_recovers_from_a_blackout) {
    Match *match =
        coop_with_eight((LinkQuality){.delay_ms = 200, .jitter_ms = 20, .loss_percent = 20});
    match_run(match, 10);
    assert_plays_well_for(match, 30);
    for (int32_t dark = 1; dark >= 0; dark--) {
        for (uint32_t i = 0; i < match->pilot_count; i++) {
            virtual_net_set_dark(match->pilots[i]->transport, dark);
        }
        match_run(match, dark ? 3 : 2);
    }
    assert_plays_well_for(match, 3);
    match_destroy(match);
}

TEST(play_recovers_after_the_server_or_a_client_freezes) {
    Match *match = coop_with_eight(BAD_LINK);
    match_run(match, 5);
    for (bool *const *frozen =
             (bool *const[]){&match->server_is_frozen, &match->pilots[0]->is_frozen, NULL};
         *frozen; frozen++) {
        **frozen = true;
        match_run(match, 3);
        **frozen = false;
        match_run(match, 2);
        assert_plays_well_for(match, 3);
    }
    match_destroy(match);
}

TEST(a_drifting_clock_is_slewed_without_errors) {
    Match *match = match_create((MatchSetup){.mode = MODE_DEATHMATCH, .policy.bots = 4});
    match_join(match, (PilotSetup){.link = {.delay_ms = 40}, .clock_error = 0.002});
    match_join(match, (PilotSetup){.link = {.delay_ms = 40}, .clock_error = -0.002});
    match_run(match, 120);
    assert_between(match_percentile(match, MEASURE_OWN_ERROR_PX, 1), 0, 0);
    match_destroy(match);
}

static Input fly_east_firing(Pilot *pilot) {
    (void)pilot;
    return input_make((Vec2){1, 1}, 0, BUTTON_GUN);
}

typedef struct {
    Vec2 last;
    float longest_step_px;
    int32_t volleys;
} Speedometer;

static void time_the_pilot(Match *match) {
    Speedometer *meter = match->context;
    const Vehicle *vehicle = world_vehicle(server_world(match->server), 0);
    if (vehicle != NULL) {
        const float step_px =
            vec2_is_zero(meter->last) ? 0 : vec2_distance(meter->last, vehicle->position);
        meter->longest_step_px = max_float(meter->longest_step_px, step_px);
        meter->volleys += vehicle->reload_ticks[WEAPON_GUN] == 6;
        meter->last = vehicle->position;
    }
}

static Speedometer race_with_a_fast_clock(double clock_error) {
    Match *match = match_create(
        (MatchSetup){.mode = MODE_COOP, .map = "random:1000x1000", .rules = "gun-heat-time=0"});
    Speedometer meter = {0};
    match->after_tick = time_the_pilot;
    match->context = &meter;
    match_join(
        match,
        (PilotSetup){.link = CLEAN_LINK, .clock_error = clock_error, .script = fly_east_firing});
    match_run(match, 2);
    meter.volleys = 0;
    match_run(match, 10);
    match_destroy(match);
    return meter;
}

TEST(a_fast_clock_moves_and_fires_no_faster) {
    const Speedometer honest = race_with_a_fast_clock(0);
    assert_between(honest.volleys, 100, 100);
    for (const double *error = (const double[]){0.04, 0.3, 1, 0}; *error > 0; error++) {
        const Speedometer cheat = race_with_a_fast_clock(*error);
        assert_between(cheat.longest_step_px, 6.6, honest.longest_step_px);
        assert_between(cheat.volleys, 1, honest.volleys);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prediction_is_exact_on_a_clean_link_with_little_delay),
        cmocka_unit_test(driving_and_jumping_are_predicted_exactly),
        cmocka_unit_test(a_bad_link_feels_local),
        cmocka_unit_test(ctf_and_conquest_feel_local_on_either_link),
        cmocka_unit_test(dodges_and_salvos_are_predicted_on_a_bad_link),
        cmocka_unit_test(an_awful_link_stays_playable_and_recovers_from_a_blackout),
        cmocka_unit_test(play_recovers_after_the_server_or_a_client_freezes),
        cmocka_unit_test(a_drifting_clock_is_slewed_without_errors),
        cmocka_unit_test(a_fast_clock_moves_and_fires_no_faster),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
