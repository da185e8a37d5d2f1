#include "tests/match/match.h"

#include "base/memory.h"
#include "platform/clock.h"
#include "server/core/state.h"
#include "server/maps/catalog.h"
#include "tests/support/rules.h"
#include "tests/support/test.h"

enum { STEPS_PER_TICK = 16, SPARE_PEERS = 8, START_US = 1000 * US_PER_S };

Round match_round(Match *match) {
    const MatchSetup *setup = &match->setup;
    Round round = {.mode = setup->mode, .rules = test_rules(setup->rules)};
    Error error;
    if (setup->map != NULL && strcmp(setup->map, "open") == 0) {
        round.map = map_create("open", 40, 22);
    } else {
        require(catalog_load(setup->map ? setup->map : "random", setup->max_players, setup->seed,
                             &round.map, &error));
    }
    return round;
}

static Round next_round(void *context) {
    return match_round(context);
}

Match *match_create(MatchSetup setup) {
    Match *match = memory_alloc(1, sizeof *match);
    setup.max_players = setup.max_players > 0 ? setup.max_players : 16;
    setup.policy.max_per_address =
        setup.policy.max_per_address > 0 ? setup.policy.max_per_address : 16;
    setup.hooks.context = match;
    setup.hooks.next_round = next_round;
    match->setup = setup;
    match->now_us = START_US;
    match->net = virtual_net_create((uint32_t)setup.max_players + SPARE_PEERS, setup.seed);
    virtual_net_set_time(match->net, match->now_us);
    match->server = server_create(
        &(ServerSetup){setup.max_players, setup.seed, setup.first_tick, setup.policy, setup.hooks},
        virtual_net_server(match->net));
    return match;
}

void match_destroy(Match *match) {
    while (match->pilot_count > 0) {
        match_leave(match, match->pilots[0]);
    }
    server_destroy(match->server);
    virtual_net_destroy(match->net);
    free(match);
}

static int64_t pilot_clock_us(const Pilot *pilot) {
    return (int64_t)((double)pilot->match->now_us * (1 + pilot->setup.clock_error));
}

static void record(void *context, Measure measure, double value) {
    histogram_add(&((Pilot *)context)->measures[measure], value);
}

Pilot *match_join(Match *match, PilotSetup setup) {
    Pilot *pilot = memory_alloc(1, sizeof *pilot);
    pilot->match = match;
    pilot->setup = setup;
    match->joins++;
    pilot->transport =
        virtual_net_connect(match->net, setup.link, setup.host ? setup.host : ADDRESS_LOOPBACK,
                            setup.max_bytes ? setup.max_bytes : MESSAGE_MAX_BYTES);
    require(pilot->transport != NULL);
    ClientSetup client = {.name = setup.name ? setup.name : "Pilot",
                          .password = setup.password,
                          .spectate = setup.spectate,
                          .meter = {record, pilot}};
    const uint32_t key[] = {setup.key, setup.key == 0 ? match->joins : 0};
    memcpy(client.identity.seed, key, sizeof key);
    pilot->client = client_create(&client, pilot->transport, pilot_clock_us(pilot));
    pilot->brain = brain_create(
        (BrainSetup){SKILL_NORMAL, match->setup.seed * 7919 + match->joins, setup.hold_fire});
    match->pilots[match->pilot_count++] = pilot;
    return pilot;
}

void match_leave(Match *match, Pilot *pilot) {
    for (uint32_t i = 0; i < match->pilot_count; i++) {
        if (match->pilots[i] == pilot) {
            match->pilots[i] = match->pilots[--match->pilot_count];
        }
    }
    client_destroy(pilot->client);
    brain_destroy(pilot->brain);
    free(pilot);
}

static Input play(void *context) {
    Pilot *pilot = context;
    Client *client = pilot->client;
    if (pilot->setup.script != NULL) {
        return pilot->setup.script(pilot);
    }
    if (pilot->epoch != client_epoch(client)) {
        pilot->epoch = client_epoch(client);
        brain_reset(pilot->brain);
    }
    if (brain_is_due(pilot->brain) && client_scene(client, SCENE_FOR_BOT, &pilot->match->scene)) {
        brain_think(pilot->brain, client_arena(client), &pilot->match->scene);
    }
    return brain_act(pilot->brain, client_arena(client), client_vehicle(client));
}

// A view cut to the snapshot budget is meant to differ from the world. So is one sent just before a
// player was removed with their shots. For those, the truth is the server's record of the view.
static void note_truth(Match *match, Pilot *pilot, bool someone_left) {
    const PlayerSlot slot = client_slot(pilot->client);
    const Connection *connection = slot == NO_INDEX ? NULL : match->server->seats[slot].connection;
    const SentViews *views = connection ? &connection->replica.sent : NULL;
    Record *sent =
        views != NULL && views->count > 0 ? &match->server->snapshot_scratch.draft : NULL;
    if (sent != NULL) {
        sent_views_unpack(views, views->count - 1, sent);
    }
    const Tick tick = world_tick(match->server->world);
    if (sent != NULL && sent->view.tick == tick && client_state(pilot->client) != CLIENT_CLOSED) {
        visibility_extract(match->server->visibility, connection->replica.viewer, &match->view);
        pilot->truths[tick % TRUTH_TICKS].tick = tick;
        pilot->truths[tick % TRUTH_TICKS].hash = view_hash(
            connection->replica.allowance > 0 || someone_left ? &sent->view : &match->view);
    }
}

static void update(Pilot *pilot) {
    client_update(pilot->client, pilot_clock_us(pilot), play, pilot);
    const View *view = client_view(pilot->client);
    if (view != NULL && view->tick != pilot->checked_tick &&
        pilot->truths[view->tick % TRUTH_TICKS].tick == view->tick) {
        pilot->checked_tick = view->tick;
        pilot->views_checked++;
        pilot->views_wrong += view_hash(view) != pilot->truths[view->tick % TRUTH_TICKS].hash;
    }
    if (pilot->setup.after_update != NULL) {
        pilot->setup.after_update(pilot);
    }
}

static void run_tick(Match *match) {
    for (int32_t step = 0; step < STEPS_PER_TICK; step++) {
        match->now_us =
            START_US + (int64_t)(((double)match->ticks + (step + 1.0) / STEPS_PER_TICK) * TICK_US);
        virtual_net_set_time(match->net, match->now_us);
        for (uint32_t i = 0; i < match->pilot_count; i++) {
            Pilot *pilot = match->pilots[i];
            const int64_t due_us = pilot->setup.rests ? client_next_traffic_us(pilot->client)
                                                      : client_next_tick_us(pilot->client);
            if (!pilot->is_frozen && pilot_clock_us(pilot) >= due_us) {
                pilot->updates++;
                update(pilot);
            }
        }
    }
    match->ticks++;
    if (match->server_is_frozen) {
        return;
    }
    const ServerStats before = server_stats(match->server);
    server_tick(match->server, match->now_us);
    const ServerStats after = server_stats(match->server);
    const bool someone_left = after.people < before.people || after.bots < before.bots;
    for (uint32_t i = 0; i < match->pilot_count && !match->skips_checks; i++) {
        note_truth(match, match->pilots[i], someone_left);
    }
    if (match->after_tick != NULL) {
        match->after_tick(match);
    }
}

void match_run(Match *match, double seconds) {
    for (int64_t left = llround(seconds * TICKS_PER_S); left > 0; left--) {
        run_tick(match);
    }
}

double match_percentile(const Match *match, Measure measure, double share) {
    Histogram all = {0};
    for (uint32_t i = 0; i < match->pilot_count; i++) {
        histogram_merge(&all, &match->pilots[i]->measures[measure]);
    }
    require(all.count > 0);
    return histogram_percentile(&all, share);
}

void match_reset_measures(Match *match) {
    for (uint32_t i = 0; i < match->pilot_count; i++) {
        memset(match->pilots[i]->measures, 0, sizeof match->pilots[i]->measures);
    }
}

void match_assert_in_step(const Match *match) {
    for (uint32_t i = 0; i < match->pilot_count; i++) {
        const Pilot *pilot = match->pilots[i];
        assert_string_equal(client_close_sentence(pilot->client), "");
        assert_int_equal(client_state(pilot->client), CLIENT_PLAYING);
        assert_int_equal(client_stats(pilot->client).desyncs, 0);
        assert_true(pilot->views_checked > 0);
        assert_int_equal(pilot->views_wrong, 0);
    }
}

Input pilot_stands_still(Pilot *pilot) {
    (void)pilot;
    return (Input){0};
}

bool pilot_heard(Pilot *pilot, const char *text) {
    bool heard = false;
    ChatLine line;
    while (client_poll_chat(pilot->client, &line)) {
        heard = heard || strstr(line.text, text) != NULL;
    }
    return heard;
}
