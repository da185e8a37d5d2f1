#include "client/bots/run/run.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "client/bots/report/limit_search.h"
#include "client/bots/report/participation.h"
#include "client/bots/run/machine.h"
#include "client/bots/run/progress.h"
#include "client/bots/run/start.h"
#include "client/bots/run/swarm.h"
#include "platform/clock.h"

enum {
    SLICE_US = 100 * US_PER_MS, // the bots run this long between looks at how they are doing
    GIVE_UP_US = SILENCE_TIMEOUT_MS * US_PER_MS,
    SETTLE_US = (BOT_PATIENCE_S + 1) * US_PER_S,
    NEXT_ROUND_WAIT_US = 15 * US_PER_S, // the results stay up for 8 s unless the rules are changed
    MOST_WINDOWS = 3,
    LONGEST_REPEATED_WINDOW_S = 60,
};

// A step of a search that was much between rounds would show a limit that is too high.
static const double STEP_IN_ROUND_SHARE = 0.75;

typedef struct {
    const Config *config;
    Report *report;
    Progress progress;
    Swarm *swarm;
    Census census;
    uint32_t requested;
    int64_t started_us, now_us;
    int64_t second_number; // of the series row that is being counted
    bool measuring;
    int64_t window_end_us;
    int64_t measured_in_second_us;
    Metrics whole, second, window;
    char arena[MAP_NAME_BYTES + 32]; // "coop on random", as first seen
} Run;

static uint32_t bots_in_game(const Census *census) {
    return census->in_state[BOT_PLAYING] + census->in_state[BOT_AWAY] +
           census->in_state[BOT_REJOINING];
}

static void note_server(Run *run) {
    if (run->census.any_playing != NULL && run->arena[0] == '\0') {
        const Arena *arena = client_arena(run->census.any_playing);
        snprintf(run->arena, sizeof run->arena, "%s on %s", mode_names[arena->mode],
                 arena->map.name);
        text_clean(run->report->server_name, sizeof run->report->server_name,
                   client_server_name(run->census.any_playing), SERVER_NAME_MAX_CHARACTERS);
    }
}

static void end_second(Run *run) {
    const int64_t elapsed_us = (int64_t)run->second.counters[COUNTER_ELAPSED_US];
    const Second second = second_create(run->report->started_unix_s + run->second_number,
                                        2 * run->measured_in_second_us >= elapsed_us,
                                        run->census.in_state[BOT_PLAYING], &run->second);
    series_append(&run->report->series, &second);
    memset(&run->second, 0, sizeof run->second);
    run->measured_in_second_us = 0;
    run->second_number = (run->now_us - run->started_us) / US_PER_S;
}

static void show_progress(Run *run) {
    char phase[32] = "joining";
    if (run->measuring) {
        const double left_s = (double)(run->window_end_us - run->now_us) / US_PER_S;
        snprintf(phase, sizeof phase, "%.0f s left", fmax(ceil(left_s), 0));
    } else if (run->census.silent > 0) {
        snprintf(phase, sizeof phase, "no word");
    }
    const Series *series = &run->report->series;
    progress_show(&run->progress, phase, run->requested, &series->seconds[series->count - 1]);
}

static int64_t slice_end_us(const Run *run) {
    const int64_t end_us = run->now_us + SLICE_US - (run->now_us - run->started_us) % SLICE_US;
    return run->measuring && run->window_end_us < end_us ? run->window_end_us : end_us;
}

static void run_slice(Run *run) {
    const Metrics *slice = swarm_run_until(run->swarm, slice_end_us(run));
    run->now_us = clock_now_us();
    run->census = swarm_census(run->swarm);
    note_server(run);
    metrics_add(&run->whole, slice);
    metrics_add(&run->second, slice);
    metrics_add(&run->window, slice);
    if (run->measuring) {
        run->measured_in_second_us += (int64_t)slice->counters[COUNTER_ELAPSED_US];
    }
    if ((run->now_us - run->started_us) / US_PER_S > run->second_number) {
        end_second(run);
        show_progress(run);
    }
}

static void ramp_up(Run *run, uint32_t count) {
    const int64_t from_us = clock_now_us();
    const double ramp_s = plan_ramp_s(&run->config->plan, count - run->requested);
    swarm_grow(run->swarm, count, from_us, (int64_t)(ramp_s * US_PER_S));
    run->requested = count;
    const uint32_t *in_state = run->census.in_state;
    do {
        run_slice(run);
        // Nobody should sit through a long ramp to learn that the server is not there.
        if (in_state[BOT_FAILED] > 0 && in_state[BOT_UNSTARTED] > 0 &&
            bots_in_game(&run->census) == 0 && run->now_us - from_us >= GIVE_UP_US) {
            swarm_give_up(run->swarm);
        }
    } while (in_state[BOT_UNSTARTED] + in_state[BOT_JOINING] > 0 && !machine_stop_requested());
}

static void measure(Run *run, Report *result) {
    const Plan *plan = &run->config->plan;
    progress_say(&run->progress, "measuring %" PRIu32 " bots for %g s", bots_in_game(&run->census),
                 (double)plan->duration_s);
    const int64_t from_us = run->now_us;
    result->measured_from_unix_s = machine_unix_s();
    memset(&run->window, 0, sizeof run->window);
    run->window_end_us = from_us + (int64_t)((double)plan->duration_s * US_PER_S);
    run->measuring = true;
    const double churn_interval_us = US_PER_S / fmax((double)plan->churn_per_s, 1e-9);
    double churn_us = (double)from_us + churn_interval_us / 2;
    while (run->now_us < run->window_end_us && bots_in_game(&run->census) > 0 &&
           !machine_stop_requested()) {
        while (churn_us < (double)slice_end_us(run)) {
            swarm_churn(run->swarm, (int64_t)churn_us);
            churn_us += churn_interval_us;
        }
        run_slice(run);
    }
    run->measuring = false;
    result->measured_s = (double)(run->now_us - from_us) / US_PER_S;
    result->measured_until_unix_s = result->measured_from_unix_s + result->measured_s;
    result->metrics = run->window;
    result->playing = metrics_playing(&run->window);
}

// Runs until each bot is in the match or has given up. After a window this finds a server that
// died in its last moments, or a bot that is stuck.
static void await_unsettled_bots(Run *run) {
    const int64_t deadline_us = run->now_us + SETTLE_US;
    while (run->census.silent + run->census.waiting > 0 && run->now_us < deadline_us &&
           !machine_stop_requested()) {
        run_slice(run);
    }
}

// False if the results are still up.
static bool await_round(Run *run) {
    const uint32_t *between_rounds = &run->census.in_activity[ACTIVITY_BETWEEN_ROUNDS];
    const int64_t deadline_us = run->now_us + NEXT_ROUND_WAIT_US;
    await_unsettled_bots(run);
    if (*between_rounds > 0) {
        progress_say(&run->progress, "waiting for the next round");
    }
    while (*between_rounds > 0 && run->now_us < deadline_us && !machine_stop_requested()) {
        run_slice(run);
    }
    await_unsettled_bots(run);
    return *between_rounds == 0;
}

static bool can_measure(const Run *run) {
    return bots_in_game(&run->census) > 0 && !machine_stop_requested();
}

static bool is_worth_repeating(const Plan *plan, const Metrics *window) {
    return plan->duration_s <= LONGEST_REPEATED_WINDOW_S &&
           metrics_activity_share(window, ACTIVITY_PAUSED) == 0 &&
           metrics_round_share_of_play(window) <
               (plan->find_limit ? STEP_IN_ROUND_SHARE : LEAST_IN_ROUND_SHARE);
}

// A short window that the end of a round has emptied is measured again in the next.
static void measure_during_a_round(Run *run, Report *result) {
    Series *series = &run->report->series;
    const size_t first_second = series->count;
    await_round(run);
    for (int32_t windows = 1; can_measure(run); windows++) {
        for (size_t i = first_second; i < series->count; i++) {
            series->seconds[i].measured = false;
        }
        measure(run, result);
        if (windows == MOST_WINDOWS || !is_worth_repeating(&run->config->plan, &result->metrics) ||
            !await_round(run)) {
            break;
        }
        progress_say(&run->progress, "finished between rounds, so that window is discarded");
    }
}

static void ramp_and_measure(Run *run, uint32_t count, Report *result) {
    memset(&run->window, 0, sizeof run->window);
    ramp_up(run, count);
    measure_during_a_round(run, result);
    // If nothing was measured, the tester is judged by how it did in the ramp.
    const Metrics *own = result->measured_s > 0 ? &result->metrics : &run->window;
    result->generator_load = metrics_ratio(own, COUNTER_BUSY_US, COUNTER_ELAPSED_US);
    result->generator_late_share = metrics_late_share(own);
    progress_say(&run->progress, "finished with %" PRIu32 " of %" PRIu32 " bots in the game",
                 run->census.in_activity[ACTIVITY_IN_ROUND] +
                     run->census.in_activity[ACTIVITY_BETWEEN_ROUNDS],
                 count);
    await_unsettled_bots(run);
    result->requested = count;
    result->interrupted = machine_stop_requested();
    metrics_take_whole_run(&result->metrics, &run->whole);
}

static void find_limit(Run *run) {
    const Plan *plan = &run->config->plan;
    for (bool go_on = true; go_on && run->requested < (uint32_t)plan->count;) {
        Report *step = report_create();
        step->baseline = run->report->baseline;
        const uint32_t count = plan_next_count(plan, run->requested);
        Error error;
        if (machine_allow_files(plan_open_files(count), &error)) {
            ramp_and_measure(run, count, step);
        } else {
            progress_say(&run->progress, "%s", error.message);
            step->requested = count;
            step->metrics.failures[FAILURE_NO_SOCKET] = count - run->requested;
        }
        go_on = limit_search_add_step(run->report, step, &run->config->conditions);
        report_destroy(step);
    }
}

static bool run_swarm(Run *run, const AddressList *servers, Error *error) {
    const Config *config = run->config;
    run->swarm = swarm_create(&(SwarmSetup){&config->plan, config->name, config->password, *servers,
                                            config->fingerprint, &config->target},
                              error);
    if (run->swarm == NULL) {
        return false;
    }
    run->started_us = clock_now_us();
    run->now_us = run->started_us;
    if (config->plan.find_limit) {
        find_limit(run);
    } else {
        ramp_and_measure(run, (uint32_t)config->plan.count, run->report);
    }
    // A sliver of a second would show only noise, unless it holds what ended the run.
    if (run->second.counters[COUNTER_ELAPSED_US] >= US_PER_S / 2 ||
        metrics_failures(&run->second)) {
        end_second(run);
    }
    swarm_destroy(run->swarm);
    return true;
}

static ServerSearch await_start(Run *run, AddressList *servers) {
    const Config *config = run->config;
    if (config->wait_s > 0) {
        progress_say(&run->progress, "waiting up to %g s for %s", (double)config->wait_s,
                     run->report->target);
    }
    const ServerSearch search = start_find_server(&config->target, (double)config->wait_s, servers);
    const double early_s = config->start_unix_s - machine_unix_s();
    if (search == SERVER_FOUND && config->start_unix_s > 0) {
        progress_say(&run->progress,
                     early_s >= 0 ? "starting in %.1f s" : "starting now, %.1f s after --start-at",
                     fabs(early_s));
        start_sleep_until(config->start_unix_s);
    }
    return search;
}

static void describe(const Run *run) {
    const Plan *plan = &run->config->plan;
    const Impairment *link = &plan->impairment;
    char server[2 * SERVER_NAME_BYTES] = "";
    char network[96] = "";
    char churn[32] = "";
    if (run->arena[0] != '\0') {
        snprintf(server, sizeof server, " \"%s\", %s", run->report->server_name, run->arena);
    }
    if (impairment_is_set(*link)) {
        snprintf(network, sizeof network, "; lag %g ms, jitter %g ms, loss %g%%",
                 (double)link->lag_ms, (double)link->jitter_ms, (double)link->loss_percent);
    }
    if (plan->churn_per_s > 0) {
        snprintf(churn, sizeof churn, "; churn %g a second", (double)plan->churn_per_s);
    }
    char line[2 * SENTENCE_BYTES];
    snprintf(line, sizeof line, "%s%s%s%s%s", run->report->target, server, network, churn,
             plan->hold_fire ? "; holding fire" : "");
    text_clean(run->report->description, sizeof run->report->description, line, SENTENCE_BYTES);
    report_set_load(run->report, run->report->description, plan->skill);
}

// Reports get passed around, and an invite's code would let any reader join.
static void name_target(Report *report, const Endpoint *target) {
    Endpoint host = *target;
    host.invite = (InviteCode){0};
    char text[sizeof "invite@" + sizeof(EndpointText)];
    snprintf(text, sizeof text, "%s%s", endpoint_is_invite(target) ? "invite@" : "",
             endpoint_full_text(&host).text);
    text_copy(report->target, sizeof report->target, text);
    text_mask_controls(report->target);
}

bool run_load_test(const Config *config, Report *report, Error *error) {
    const uint32_t first_count = plan_next_count(&config->plan, 0);
    if (!machine_allow_files(plan_open_files(first_count), error)) {
        return false;
    }
    Run *run = memory_alloc(1, sizeof *run);
    run->config = config;
    run->report = report;
    run->progress = progress_create(stderr);
    report->plan = config->plan;
    name_target(report, &config->target);

    AddressList servers;
    const ServerSearch search = await_start(run, &servers);
    report->started_unix_s = llround(machine_unix_s());
    report->requested = first_count;
    report->interrupted = machine_stop_requested();
    bool started = true;
    if (search == SERVER_FOUND && !report->interrupted) {
        started = run_swarm(run, &servers, error);
    } else if (!report->interrupted) {
        const uint32_t failure = search == SERVER_SILENT ? REASON_NO_ANSWER : FAILURE_UNKNOWN_HOST;
        report->metrics.failures[failure] = report->requested;
    }
    describe(run);
    free(run);
    return started;
}
