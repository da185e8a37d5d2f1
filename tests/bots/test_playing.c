// What a bot makes of the real server core, on a virtual clock.
#include "base/memory.h"
#include "client/bots/report/figures.h"
#include "client/bots/run/bot.h"
#include "client/core/sequence_window.h"
#include "platform/clock.h"
#include "tests/match/match.h"
#include "tests/support/test.h"

typedef struct {
    Match *match;
    BotContext context;
    Bot bot;
    Transport *transport;
} Rig;

static void record(void *context, Measure measure, double value) {
    Metrics *metrics = context;
    histogram_add(&metrics->distributions[measure], value);
}

// Afterwards the metrics are those of these seconds alone.
static void run_for(Rig *rig, int32_t seconds) {
    Metrics *metrics = &rig->context.metrics;
    memset(metrics, 0, sizeof *metrics);
    const int64_t from_us = rig->match->now_us;
    for (int32_t tick = 0; tick < seconds * TICKS_PER_S; tick++) {
        match_run(rig->match, 1.0 / TICKS_PER_S);
        if (rig->bot.state != BOT_FAILED) {
            bot_update(&rig->bot, rig->match->now_us);
        }
    }
    bot_count_time(&rig->bot, rig->match->now_us);
    metrics->counters[COUNTER_ELAPSED_US] = (uint64_t)(rig->match->now_us - from_us);
}

static Rig *rig_create(const char *rules, LinkQuality link) {
    static const Plan plan = {.count = 1};
    Rig *rig = memory_alloc(1, sizeof *rig);
    Match *match = match_create((MatchSetup){.mode = MODE_DEATHMATCH, .rules = rules});
    rig->match = match;
    rig->context.plan = &plan;
    rig->transport = virtual_net_connect(match->net, link, 0, MESSAGE_MAX_BYTES);
    bot_init(&rig->bot, &rig->context, 0, match->now_us);
    const ClientSetup setup = {
        .name = "Bot", .identity = rig->bot.identity, .meter = {record, &rig->context.metrics}};
    rig->bot.client = client_create(&setup, rig->transport, match->now_us);
    rig->bot.brain = brain_create((BrainSetup){.seed = 1});
    rig->bot.state = BOT_JOINING;
    run_for(rig, 5);
    return rig;
}

static void rig_destroy(Rig *rig) {
    bot_destroy(&rig->bot);
    match_destroy(rig->match);
    free(rig);
}

static double figure(const Rig *rig, const char *name) {
    Figures figures = {0};
    figures_add_metrics(&figures, &rig->context.metrics);
    return figures_value(&figures, name);
}

static double share(const Rig *rig, Activity activity) {
    return metrics_activity_share(&rig->context.metrics, activity);
}

static void send_nothing(Transport *transport, PeerId peer, Channel channel, const uint8_t *bytes,
                         size_t size) {
    (void)transport, (void)peer, (void)channel, (void)bytes, (void)size;
}

TEST(rounds_that_end_and_start_cost_only_the_loading) {
    Rig *rig = rig_create("time-limit=6 results-time=2", (LinkQuality){.delay_ms = 20});
    run_for(rig, 40);
    assert_between(metrics_playing(&rig->context.metrics), 0.95, 0.999);
    assert_near(share(rig, ACTIVITY_BETWEEN_ROUNDS), 0.25, 0.02);
    assert_near(share(rig, ACTIVITY_SPECTATING) + share(rig, ACTIVITY_UNHEARD), 0, 0);
    assert_near(figure(rig, "input_loss_percent") + figure(rig, "loss_percent"), 0, 0);
    assert_true(rig->context.metrics.counters[COUNTER_MOVES] > 0);
    rig_destroy(rig);
}

TEST(a_paused_or_spectating_bot_is_not_playing) {
    Rig *rig = rig_create("", CLEAN_LINK);
    run_for(rig, 2);
    assert_near(metrics_playing(&rig->context.metrics), 1, 0);
    server_set_paused(rig->match->server, true);
    run_for(rig, 2);
    assert_between(share(rig, ACTIVITY_PAUSED), 0.95, 1);
    server_set_paused(rig->match->server, false);
    client_request_role(rig->bot.client, ROLE_SPECTATOR);
    run_for(rig, 2);
    assert_between(share(rig, ACTIVITY_SPECTATING), 0.9, 1);
    rig_destroy(rig);
}

TEST(a_bot_whose_inputs_are_not_used_is_not_playing_and_gives_up) {
    Rig *rig = rig_create("", CLEAN_LINK);
    rig->transport->send = send_nothing;
    run_for(rig, 4);
    assert_between(figure(rig, "input_loss_percent"), 97, 100);
    assert_between(share(rig, ACTIVITY_UNHEARD), 0.8, 0.9);
    run_for(rig, BOT_PATIENCE_S);
    assert_near(figure(rig, "failures.input_ignored"), 1, 0);
    rig_destroy(rig);
}

TEST(a_bot_that_never_gets_into_the_next_round_gives_up) {
    Rig *rig = rig_create("", CLEAN_LINK);
    rig->transport->send = send_nothing;
    server_start_round(rig->match->server, match_round(rig->match));
    run_for(rig, BOT_PATIENCE_S + 1);
    assert_between(metrics_playing(&rig->context.metrics), 0, 0.01);
    assert_near(figure(rig, "failures.stuck_loading"), 1, 0);
    rig_destroy(rig);
}

TEST(overtaken_packets_count_in_the_round_trip_and_are_not_loss) {
    Rig *steady = rig_create("", (LinkQuality){.delay_ms = 100});
    Rig *shaken = rig_create("", (LinkQuality){.delay_ms = 100, .jitter_ms = 100});
    run_for(steady, 60);
    run_for(shaken, 60);
    assert_near(figure(shaken, "rtt_ms.p50"), figure(steady, "rtt_ms.p50"), 20);
    assert_between(figure(shaken, "rtt_ms.p99"), 350, 440);
    assert_near(figure(shaken, "loss_percent"), 0, 0);
    assert_between(figure(shaken, "reordered_percent"), 35, 55);
    assert_near(figure(steady, "reordered_percent"), 0, 0);
    // These two are what the game's net graph shows.
    assert_near(client_stats(shaken->bot.client).loss_percent, 0, 0);
    assert_between(client_stats(shaken->bot.client).rtt_ms, 160, 280);
    rig_destroy(steady);
    rig_destroy(shaken);
}

TEST(loss_is_measured_among_reordering_and_lost_inputs_are_the_servers_own_count) {
    Rig *rig = rig_create("", (LinkQuality){.delay_ms = 100, .jitter_ms = 100, .loss_percent = 60});
    const uint64_t late_before = server_stats(rig->match->server).late_inputs;
    run_for(rig, 120);
    const uint64_t late = server_stats(rig->match->server).late_inputs - late_before;
    assert_near(figure(rig, "loss_percent"), 60, 3);
    assert_true(late > 30);
    assert_near(rig->context.metrics.counters[COUNTER_INPUTS_LOST], late, 10);
    rig_destroy(rig);
}

TEST(each_snapshot_is_on_time_overtaken_or_lost_and_duplicates_are_none_of_these) {
    SequenceWindow window = {0};
    static const uint32_t arrivals[] = {253, 255, 254, 1, 3, 2}; // 0 never comes
    for (size_t i = 0; i < COUNT_OF(arrivals); i++) {
        assert_true(sequence_window_add(&window, arrivals[i]));
        assert_false(sequence_window_add(&window, arrivals[i]));
    }
    // A blackout of four seconds.
    for (uint32_t sequence = 124; sequence < 200; sequence++) {
        assert_true(sequence_window_add(&window, sequence));
    }
    assert_int_equal(window.reordered, 2);
    assert_int_equal(window.lost, 1 + 120);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rounds_that_end_and_start_cost_only_the_loading),
        cmocka_unit_test(a_paused_or_spectating_bot_is_not_playing),
        cmocka_unit_test(a_bot_whose_inputs_are_not_used_is_not_playing_and_gives_up),
        cmocka_unit_test(a_bot_that_never_gets_into_the_next_round_gives_up),
        cmocka_unit_test(overtaken_packets_count_in_the_round_trip_and_are_not_loss),
        cmocka_unit_test(
            loss_is_measured_among_reordering_and_lost_inputs_are_the_servers_own_count),
        cmocka_unit_test(
            each_snapshot_is_on_time_overtaken_or_lost_and_duplicates_are_none_of_these),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
