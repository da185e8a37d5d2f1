#include "base/memory.h"
#include "client/bots/report/figures.h"
#include "client/bots/run/sampler.h"
#include "platform/clock.h"
#include "tests/support/test.h"

typedef struct {
    Sampler sampler;
    ClientStats stats;
    Metrics metrics;
    int64_t updates;
} Connection;

// Updates at 60 a second. Every other one brings a snapshot that is `ticks` on, unless that is 0.
static void pass_time(Connection *link, double seconds, ClientState client_state, uint64_t ticks) {
    for (int i = 0; i < (int)(seconds * TICKS_PER_S); i++) {
        if (ticks > 0 && link->updates % 2 == 0) {
            link->stats.server_ticks += link->stats.snapshots > 0 ? ticks : 0;
            link->stats.snapshots++;
            link->stats.traffic.bytes_in += 100;
        }
        const int64_t now_us = US_PER_S + (int64_t)((double)link->updates++ * TICK_US);
        sampler_read(&link->sampler, &link->stats, client_state, now_us, &link->metrics);
    }
}

static double figure(const Metrics *metrics, const char *name) {
    Figures figures = {0};
    figures_add_metrics(&figures, metrics);
    return figures_value(&figures, name);
}

TEST(rates_leave_the_join_out_and_totals_keep_it) {
    Connection link = {.stats.traffic.bytes_in = 50000};
    pass_time(&link, 1, CLIENT_LOADING, 0);
    pass_time(&link, 10, CLIENT_PLAYING, 2);
    assert_near(figure(&link.metrics, "server_ticks_per_s"), 60, 0.001);
    assert_near(figure(&link.metrics, "snapshots_per_s"), 30, 0.1);
    assert_near(figure(&link.metrics, "down_bytes_per_s"), 3000, 10);
    assert_near(figure(&link.metrics, "down_bytes"), 80000, 0);
    assert_near(figure(&link.metrics, "snapshot_gap_ms.max"), 33.3, 0.1);
    assert_false(sampler_is_silent(&link.sampler));
}

TEST(a_slow_server_shows_its_true_pace) {
    Connection link = {0};
    pass_time(&link, 2, CLIENT_PLAYING, 1);
    assert_near(figure(&link.metrics, "server_ticks_per_s"), 30, 0.001);
}

TEST(a_server_that_falls_silent_does_not_keep_its_good_pace) {
    Connection link = {0};
    pass_time(&link, 3, CLIENT_PLAYING, 2);
    pass_time(&link, 3, CLIENT_PLAYING, 0);
    assert_near(figure(&link.metrics, "server_ticks_per_s"), 30, 1.5);
    assert_true(sampler_is_silent(&link.sampler));
    sampler_close(&link.sampler, &link.metrics);
    assert_near(figure(&link.metrics, "snapshot_gap_ms.max"), 3000, 40);
}

TEST(loading_the_next_map_is_not_a_stall) {
    Connection link = {0};
    pass_time(&link, 1, CLIENT_PLAYING, 2);
    pass_time(&link, 3, CLIENT_LOADING, 0);
    pass_time(&link, 1, CLIENT_PLAYING, 2);
    assert_between(figure(&link.metrics, "snapshot_gap_ms.max"), 0, 34);
}

TEST(a_turn_is_45_degrees_or_more_and_a_pause_is_none) {
    static const Vec2 sticks[] = {{1, 0}, {1, 0.5F}, {0, 0}, {1, 0}, {1, 1}, {1, 1}, {-1, 0}};
    Connection link = {0};
    for (size_t i = 0; i < COUNT_OF(sticks); i++) {
        sampler_count_turn(&link.sampler, input_make(sticks[i], 0, 0), &link.metrics);
    }
    assert_int_equal(link.metrics.counters[COUNTER_TURNS], 2);
}

TEST(only_vehicles_of_players_inside_the_camera_are_in_view) {
    Scene *scene = memory_alloc(1, sizeof *scene);
    scene->camera = (Rect){{0, 0}, {1280, 720}};
    scene->bodies[0] = (SceneBody){.kind = BODY_PLANE, .position = {640, 360}};
    scene->bodies[1] = (SceneBody){.kind = BODY_PLAYER_TANK, .position = {10, 10}};
    scene->bodies[2] = (SceneBody){.kind = BODY_PLANE, .position = {1300, 360}};
    scene->bodies[3] = (SceneBody){.kind = BODY_TANK, .position = {600, 360}};
    scene->bodies[4] = (SceneBody){.kind = BODY_WRECK, .position = {600, 360}};
    scene->body_count = 5;
    Metrics metrics = {0};
    sampler_count_scene(scene, &metrics);
    free(scene);
    assert_near(figure(&metrics, "players_in_view"), 2, 0);
}

TEST(one_long_freeze_weighs_as_all_the_updates_it_swallowed) {
    Metrics metrics = {0};
    for (int i = 0; i < 539; i++) {
        sampler_count_lateness(900, &metrics);
    }
    assert_near(metrics_late_share(&metrics), 0, 0);
    sampler_count_lateness(US_PER_S + 900, &metrics);
    assert_near(metrics_late_share(&metrics), 0.1, 1e-9);
    metrics.counters[COUNTER_RELAYED] = 100;
    metrics.counters[COUNTER_RELAYED_BADLY] = 30;
    assert_near(metrics_late_share(&metrics), 0.3, 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rates_leave_the_join_out_and_totals_keep_it),
        cmocka_unit_test(a_slow_server_shows_its_true_pace),
        cmocka_unit_test(a_server_that_falls_silent_does_not_keep_its_good_pace),
        cmocka_unit_test(loading_the_next_map_is_not_a_stall),
        cmocka_unit_test(a_turn_is_45_degrees_or_more_and_a_pause_is_none),
        cmocka_unit_test(only_vehicles_of_players_inside_the_camera_are_in_view),
        cmocka_unit_test(one_long_freeze_weighs_as_all_the_updates_it_swallowed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
