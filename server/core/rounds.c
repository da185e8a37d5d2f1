#include "server/core/rounds.h"

#include <stdlib.h>

#include "server/core/honours.h"
#include "server/core/ledger.h"
#include "server/core/seats.h"
#include "sim/modes/mode_hooks.h"

// Clears baselines, inputs and bots' plans. Snapshots resume for each client when it has loaded.
static void start_epoch(Server *server) {
    server->epoch++;
    for (PlayerSlot slot = 0; slot < server->slot_count; slot++) {
        const Seat *seat = &server->seats[slot];
        Connection *connection = seat->connection;
        if (connection != NULL) {
            connection->phase = CONNECTION_LOADING;
            connection->phase_since_us = server->now_us;
            connection->inputs = (InputBuffer){0};
            connection->ending_sent = (EndingSent){0};
            replica_restart(&connection->replica);
        } else if (seat->taken) {
            brain_reset(seat->brain);
            scene_builder_clear(seat->scene_builder);
        }
    }
    visibility_update(server->visibility);
}

static void report_scores(Server *server) {
    for (PlayerSlot slot = 0; slot < server->slot_count; slot++) {
        seats_report_score(server, slot);
    }
}

void rounds_release(Server *server) {
    visibility_destroy(server->visibility);
    world_destroy(server->world);
    arena_destroy(&server->arena);
    free(server->packed_map.bytes);
}

static void start_round(Server *server, Round round, int32_t first_wave) {
    WorldSetup setup = {server->setup.max_players, rng_next(&server->rng), server->setup.first_tick,
                        first_wave};
    if (server->world != NULL) {
        const WorldTotals totals = world_totals(server->world);
        server->stats.kills += totals.kills;
        server->stats.refused_spawns += totals.refused_spawns;
        setup.tick = world_tick(server->world);
        report_scores(server);
        rounds_release(server);
    }
    server->arena = arena_create(round.mode, &round.rules, round.map);
    server->packed_map = packed_map_make(&server->arena.map);
    server->world = world_create(&server->arena, mode_hooks(server->arena.mode), setup);
    server->visibility = visibility_create(server->world);
    server->stats.rounds++;
    server->results_reported = server->is_last_round_over = false;
    server->ballot = (Ballot){0};
    ledger_start_round(server);
    start_epoch(server);
    for (PlayerSlot slot = 0; slot < server->slot_count; slot++) {
        Seat *seat = &server->seats[slot];
        seat->info.pick = NO_CARD;
        if (seat->connection != NULL) {
            seat->connection->replica.viewer = (Viewer){NO_INDEX, NO_INDEX};
        } else if (seat->taken) {
            seats_enter_world(server, slot);
        }
    }
    log_write(&server->setup.log, LOG_INFO, "round started: %s on %s (%dx%d)",
              mode_names[round.mode], server->arena.map.name, server->arena.map.width,
              server->arena.map.height);
}

void server_start_round(Server *server, Round round) {
    start_round(server, round, 0);
}

void server_end_warm_up(Server *server, Round round) {
    report_scores(server); // while they still count for nothing
    server->warms_up = false;
    start_round(server, round, 0);
}

bool server_rules_need_restart(const Server *server, const Rules *rules) {
    const Rules *current = &server->arena.rules;
    return rules->difficulty != current->difficulty || rules->start_wave != current->start_wave ||
           rules->preset != current->preset;
}

void server_set_rules(Server *server, const Rules *rules) {
    const Arena *arena = &server->arena;
    if (server_rules_need_restart(server, rules)) {
        server_start_round(server, (Round){arena->mode, *rules, map_clone(&arena->map)});
        return;
    }
    arena_set_rules(&server->arena, rules);
    world_clear_shots(server->world);
    start_epoch(server);
}

static void begin_results(Server *server) {
    static const char *const outcome_words[OUTCOME_COUNT] = {
        "", "victory", "defeat", "won", "blue wins", "red wins", "a draw"};
    const ServerHooks *hooks = &server->setup.hooks;
    RoundRecord *record = ledger_record(server);
    server->results_reported = true;
    report_scores(server);
    honours_confer(server);
    log_write(&server->setup.log, LOG_INFO, "round over: %s%s%s", outcome_words[record->outcome],
              record->outcome == OUTCOME_PLAYER_WINS ? " by " : "", record->winner);
    if (hooks->round_ended != NULL) {
        hooks->round_ended(hooks->context, record);
    }
    free(record);
}

void rounds_update(Server *server) {
    const ServerHooks *hooks = &server->setup.hooks;
    const Arena *arena = &server->arena;
    const bool has_ended = world_status(server->world)->phase == PHASE_RESULTS;
    if (has_ended && server->warms_up) {
        start_round(server, (Round){arena->mode, arena->rules, map_clone(&arena->map)}, 0);
    } else if (has_ended && !server->results_reported) {
        begin_results(server);
    }
    if (!world_is_over(server->world) || server->is_last_round_over) {
        return;
    }
    server->is_last_round_over = hooks->round_over != NULL && !hooks->round_over(hooks->context);
    if (!server->is_last_round_over) {
        start_round(server, hooks->next_round(hooks->context), world_checkpoint(server->world));
    }
}
