// One server plays for a long time on the virtual clock, through every mode and built-in map, while
// players come and go on bad links. It must stay in step with them, and hold on to nothing.
#include <fcntl.h>
#include <inttypes.h>
#include <malloc.h>
#include <stdio.h>

#include "base/command_line.h"
#include "base/memory.h"
#include "base/rng.h"
#include "server/maps/catalog.h"
#include "tests/match/match.h"
#include "tests/support/rules.h"
#include "tests/support/test.h"

enum {
    MAX_PILOTS = 6,
    CHECKPOINTS = 24,
    SHORTEST_STRETCH_S = 60,
    TURN_S = 15,
    TURNS_PER_MAP = 12,
    LONGEST_HANG_S = 8,
    HEAP_SLACK_BYTES = 4096,
    DESCRIPTORS_SCANNED = 1024
};

typedef struct {
    int32_t minutes, seed;
} Options;

typedef struct {
    Match *match;
    Rng rng;
    size_t next_venue;
    uint64_t turns, views_checked;
} Soak;

typedef struct {
    size_t heap_bytes;
    int32_t descriptors;
} Footprint;

// The sanitizer replaces malloc, and keeps its own books. Null in a build without it.
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl*,readability-identifier-naming)
size_t __sanitizer_get_current_allocated_bytes(void) __attribute__((weak));

static Footprint footprint(void) {
    const struct mallinfo2 heap = mallinfo2();
    Footprint now = {.heap_bytes = __sanitizer_get_current_allocated_bytes != NULL
                                       ? __sanitizer_get_current_allocated_bytes()
                                       : heap.uordblks + heap.hblkhd};
    for (int fd = 0; fd < DESCRIPTORS_SCANNED; fd++) {
        now.descriptors += fcntl(fd, F_GETFD) >= 0;
    }
    return now;
}

static const char *pick_rules(Soak *soak) {
    static const char *const choices[] = {
        NULL,
        "difficulty=classic",
        "start-wave=5 score-limit=5 team-score-limit=8",
        "start-wave=14 time-limit=40 results-time=1",
        "respawn-time=0 homing-reload=1 shell-bounces=8 pickup-chance=1",
        "plane-lives=1 armour=3 max-rewind=0 pickup-tiles=100"};
    return choices[rng_below(&soak->rng, COUNT_OF(choices))];
}

// Each built-in map in each mode that it suits, then a random map in each mode, and round again.
static void move_to_next_venue(Soak *soak) {
    MatchSetup *setup = &soak->match->setup;
    const BuiltInMap *map = NULL;
    do {
        const size_t index = soak->next_venue / MODE_COUNT % (catalog_count() + 1);
        setup->mode = (Mode)(soak->next_venue++ % MODE_COUNT);
        map = index < catalog_count() ? catalog_at(index) : NULL;
    } while (map != NULL && !map->suits[setup->mode]);
    setup->map = map != NULL ? map->name : "random";
    setup->rules = pick_rules(soak);
    setup->seed = rng_next(&soak->rng);
    server_start_round(soak->match->server, match_round(soak->match));
}

static void join(Soak *soak) {
    const LinkQuality links[] = {CLEAN_LINK, BAD_LINK, HOSTILE_LINK};
    PilotSetup setup = {.link = links[rng_below(&soak->rng, COUNT_OF(links))]};
    setup.key = rng_below(&soak->rng, 8); // mostly people who come back, and so also guests
    setup.spectate = rng_chance(&soak->rng, 0.1F);
    setup.max_bytes = rng_chance(&soak->rng, 0.1F) ? 544 : 0;
    match_join(soak->match, setup);
}

static void leave(Soak *soak, Pilot *pilot) {
    assert_int_equal(client_stats(pilot->client).desyncs, 0);
    assert_int_equal(pilot->views_wrong, 0);
    soak->views_checked += pilot->views_checked;
    match_leave(soak->match, pilot);
}

static void lose_link(Soak *soak, Pilot *pilot) {
    virtual_net_set_dark(pilot->transport, true);
    const bool recovers = rng_chance(&soak->rng, 0.5F);
    match_run(soak->match, recovers ? 2 : LONGEST_HANG_S);
    virtual_net_set_dark(pilot->transport, false);
    if (!recovers) {
        assert_int_equal(client_close_reason(pilot->client), REASON_TIMED_OUT);
        leave(soak, pilot);
    }
}

static void kick(Soak *soak, Pilot *pilot) {
    server_kick(soak->match->server, client_slot(pilot->client), REASON_KICKED, "");
    match_run(soak->match, 1);
    assert_int_equal(client_close_reason(pilot->client), REASON_KICKED);
    leave(soak, pilot);
}

static void administer(Soak *soak) {
    Match *match = soak->match;
    match->setup.rules = pick_rules(soak);
    const Rules rules = test_rules(match->setup.rules);
    server_set_rules(match->server, &rules);
    match->setup.policy.bots = rng_int(&soak->rng, 0, 10);
    server_set_policy(match->server, &match->setup.policy);
    server_set_paused(match->server, true);
    match_run(match, 0.5);
    server_set_paused(match->server, false);
}

static void disturb(Soak *soak, Pilot *pilot) {
    switch (rng_below(&soak->rng, 10)) {
    case 0:
        lose_link(soak, pilot);
        break;
    case 1:
        kick(soak, pilot);
        break;
    case 2:
        administer(soak);
        break;
    case 3:
        client_say(pilot->client, CHAT_ALL, "Still here");
        client_request_role(pilot->client,
                            rng_chance(&soak->rng, 0.3F) ? ROLE_SPECTATOR : ROLE_PLAYER);
        break;
    default:
        leave(soak, pilot);
    }
}

static void play_turn(Soak *soak) {
    Match *match = soak->match;
    if (soak->turns++ % TURNS_PER_MAP == 0) {
        move_to_next_venue(soak);
    }
    const uint32_t wanted = 1 + rng_below(&soak->rng, MAX_PILOTS);
    while (match->pilot_count < wanted) {
        join(soak);
    }
    match_run(match, TURN_S);
    // A round may just have begun, and then a pilot is still loading its map.
    for (uint32_t i = 0; i < match->pilot_count; i++) {
        for (int32_t s = 0; s < 3 && client_state(match->pilots[i]->client) == CLIENT_LOADING;
             s++) {
            match_run(match, 1);
        }
        assert_string_equal(client_close_sentence(match->pilots[i]->client), "");
        assert_int_equal(client_state(match->pilots[i]->client), CLIENT_PLAYING);
    }
    disturb(soak, match->pilots[rng_below(&soak->rng, match->pilot_count)]);
}

// Puts the server in the same state each time, so that footprints can be compared closely.
static Footprint footprint_at_rest(Soak *soak) {
    Match *match = soak->match;
    while (match->pilot_count > 0) {
        leave(soak, match->pilots[0]);
    }
    match_run(match, LONGEST_HANG_S);
    // The virtual network keeps each cable's queues until the cable is next used.
    for (uint32_t i = 0; i < virtual_net_server(match->net)->peer_capacity; i++) {
        Transport *cable =
            virtual_net_connect(match->net, CLEAN_LINK, ADDRESS_LOOPBACK, MESSAGE_MAX_BYTES);
        require(cable != NULL);
        cable->destroy(cable);
    }
    match->setup.policy.bots = 0;
    server_set_policy(match->server, &match->setup.policy);
    const MatchSetup before = match->setup;
    match->setup = (MatchSetup){.mode = MODE_DEATHMATCH, .map = "open"};
    server_start_round(match->server, match_round(match));
    match_run(match, 1);
    assert_true(server_is_asleep(match->server));
    const Footprint at_rest = footprint();
    match->setup = before;
    administer(soak);
    soak->turns = 0;
    return at_rest;
}

static void a_long_run_stays_in_step_and_holds_on_to_nothing(void **state) {
    const Options *options = *state;
    const uint64_t ticks = (uint64_t)options->minutes * 60 * TICKS_PER_S;
    const int32_t checkpoints = min_int(CHECKPOINTS, options->minutes * 60 / SHORTEST_STRETCH_S);
    Soak soak = {.rng = {(uint64_t)options->seed}};
    // The tick counter wraps half way through.
    soak.match = match_create((MatchSetup){.mode = MODE_COOP,
                                           .max_players = 12,
                                           .seed = (uint64_t)options->seed,
                                           .first_tick = UINT32_MAX - (Tick)(ticks / 2),
                                           .policy.bots = 3});
    puts("minutes   joins  rounds    kills  views checked  heap bytes  descriptors");
    Footprint first = {0};
    for (int32_t checkpoint = 1; checkpoint <= checkpoints; checkpoint++) {
        while (server_stats(soak.match->server).ticks * (uint64_t)checkpoints <
               ticks * (uint64_t)checkpoint) {
            play_turn(&soak);
        }
        const Footprint now = footprint_at_rest(&soak);
        const ServerStats stats = server_stats(soak.match->server);
        printf("%7" PRIu64 " %7" PRIu64 " %7" PRIu64 " %8" PRIu64 " %14" PRIu64 " %11zu %12d\n",
               stats.ticks / TICKS_PER_S / 60, stats.joins, stats.rounds, stats.kills,
               soak.views_checked, now.heap_bytes, now.descriptors);
        fflush(stdout);
        first = checkpoint == 1 ? now : first;
        assert_true(now.heap_bytes <= first.heap_bytes + HEAP_SLACK_BYTES);
        assert_int_equal(now.descriptors, first.descriptors);
    }
    assert_true(soak.views_checked > ticks / 4);
    match_destroy(soak.match);
}

int main(int argc, char **argv) {
    static const OptionSpec specs[] = {
        {"minutes", OPTION_INT, OPTION_FIELD(Options, minutes), .min = 2, .max = 1e6,
         .default_text = "1440", .value_name = "N",
         .help = "How long to play, in simulated minutes."},
        {"seed", OPTION_INT, OPTION_FIELD(Options, seed), .max = INT32_MAX, .default_text = "1",
         .value_name = "N", .help = "Seeds everything that happens."}};
    const CommandLine program = {
        .name = "soak",
        .usage = "[OPTIONS]",
        .summary = "Plays for a long time on a virtual clock, and checks that memory stays flat.",
        .examples = "  soak --minutes 60\n",
        .options = {specs, COUNT_OF(specs)}};
    Options options = {0};
    options_set_defaults(program.options, &options);
    ExitCode exit_code = 0;
    if (!command_line_parse(&program, argc, argv, &options, &exit_code)) {
        return (int)exit_code;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(a_long_run_stays_in_step_and_holds_on_to_nothing, &options)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
