#include "server/host/host.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "platform/clock.h"
#include "server/host/ballot.h"
#include "server/host/chat_commands.h"
#include "server/host/community.h"
#include "server/host/orders.h"
#include "server/host/results_line.h"
#include "server/host/votes.h"

static Round make_round(Host *host, const LoadedMap *map, Mode mode) {
    // The first takes the seed itself, so that a random map is the one that --check describes.
    const uint64_t seed = host->server == NULL ? host->setup.seed : rng_next(&host->rng);
    Round round = {.mode = mode,
                   .rules = rules_resolve(&host->config.rules),
                   .map = loaded_map_for_round(map, host->setup.max_players, seed)};
    map_destroy(&host->round_map.map);
    host->round_map =
        (LoadedMap){.choice = map->choice, .map = map_clone(&round.map), .warnings = map->warnings};
    host->round_is_voted = false;
    loaded_map_adapt(map, mode, &round.rules, &round.map, &host->setup.log);
    return round;
}

static Round next_in_rotation(Host *host) {
    const LoadedMap *map = rotation_next(&host->rotation, host->mode);
    return make_round(host, map, loaded_map_mode(map, host->mode));
}

static Round next_round(void *context) {
    Host *host = context;
    Mode mode = host->mode;
    const LoadedMap *picked = host->server != NULL ? ballot_choice(host, &mode) : NULL;
    if (picked == NULL) {
        return next_in_rotation(host);
    }
    log_write(&host->setup.log, LOG_INFO, "the players picked %s on %s", mode_names[mode],
              picked->map.name);
    rotation_skip_to(&host->rotation, picked, host->mode);
    const Round round = make_round(host, picked, mode);
    host->round_is_voted = true;
    return round;
}

static void round_ended(void *context, const RoundRecord *record) {
    Host *host = context;
    const int64_t started_unix_s =
        (int64_t)time(NULL) - (host->now_us - record->began_us) / US_PER_S;
    const char *replay =
        recording_add_results(host->recording, host->server, record, started_unix_s, results_line);
    if (host->setup.results != NULL) {
        results_file_add(host->setup.results, record, started_unix_s, replay);
    }
    ballot_open(host);
}

static void said(void *context, const ChatLine *line) {
    recording_hear(((Host *)context)->recording, line);
}

static bool round_over(void *context) {
    Host *host = context;
    if (host->draining) {
        host->stop_cause = "the last round is over";
    }
    return !host->draining;
}

static Reason check_access(void *context, const PlayerKey *key, Address address, char *detail) {
    const Host *host = context;
    const Reason reason = community_check_access(host, key, address, detail);
    return reason == REASON_NONE && host->draining ? REASON_DRAINING : reason;
}

static void passed(void *context, const PlayerInfo *player, Passage passage) {
    community_note_passage(context, player, passage);
}

static void scored(void *context, const PlayerInfo *player, uint32_t points, uint32_t deaths) {
    const Host *host = context;
    // Keys cost nothing to make, so those that never played get no row.
    if (player->bot || player->guest || (points == 0 && deaths == 0)) {
        return;
    }
    Score score = {.key = player->key, .points = points, .deaths = deaths};
    text_copy(score.name, sizeof score.name, player->name);
    store_add_score(host->setup.store, &score);
}

static void refuse(Host *host, const PlayerInfo *player, const Error *error) {
    host_say(host, player->slot, "%c%s.", toupper((unsigned char)error->message[0]),
             error->message + 1);
}

static void command(void *context, const PlayerInfo *player, const char *text) {
    Error error;
    if (!chat_command_run(context, player, text, &error)) {
        refuse(context, player, &error);
    }
}

static void call_vote(void *context, const PlayerInfo *player, const Motion *motion) {
    Error error;
    if (!votes_call(context, player, motion, &error)) {
        refuse(context, player, &error);
    }
}

static void cast_vote(void *context, const PlayerInfo *player, bool yes) {
    Error error;
    if (!votes_cast(context, player, yes, &error)) {
        refuse(context, player, &error);
    }
}

static void obey(void *context, const PlayerInfo *moderator, const Order *order) {
    Error error;
    if (!orders_obey(context, moderator, order, &error)) {
        refuse(context, moderator, &error);
    }
}

Host *host_create(const HostSetup *setup, Config config, Rotation rotation, Transport *transport) {
    Host *host = memory_alloc(1, sizeof *host);
    host->setup = *setup;
    host->config = config;
    host->rotation = rotation;
    host->mode = config.mode;
    host->transport = transport;
    host->votes = votes_create();
    host->recording = recording_create(setup->recorder, setup->max_players);
    host->rng = (Rng){setup->seed};
    host->now_us = setup->started_us;
    const ServerSetup match = {
        .max_players = setup->max_players,
        .seed = rng_next(&host->rng),
        .warms_up = config.warm_up,
        .policy = config.policy,
        .hooks = {.context = host,
                  .next_round = next_round,
                  .round_ended = round_ended,
                  .said = said,
                  .round_over = round_over,
                  .check_access = check_access,
                  .scored = scored,
                  .command = command,
                  .call_vote = call_vote,
                  .cast_vote = cast_vote,
                  .passed = passed,
                  .order = obey},
        .log = setup->log,
        .stopwatch_us = clock_now_us,
    };
    rotation_warn(&rotation, &setup->log);
    host->server = server_create(&match, transport);
    return host;
}

void host_destroy(Host *host) {
    server_destroy(host->server);
    votes_destroy(host->votes);
    recording_destroy(host->recording);
    map_destroy(&host->round_map.map);
    rotation_destroy(&host->rotation);
    config_destroy(&host->config);
    free(host);
}

static bool follows_a_vote(const Host *host) {
    return host->round_is_voted || host->mode != host->config.mode;
}

static void return_to_settings(Host *host) {
    log_write(&host->setup.log, LOG_INFO, "everyone has left, so what they voted for ends");
    host->mode = host->config.mode;
    host->rotation.next = 0;
    server_start_round(host->server, next_in_rotation(host));
}

void host_tick(Host *host, int64_t now_us) {
    host->now_us = now_us;
    server_tick(host->server, now_us);
    link_stats_sample(&host->links, host->server, host->setup.max_players);
    recording_follow(host->recording, host->server, host->config.policy.name);
    orders_update(host);
    votes_update(host);
    ballot_update(host);
    community_update(host);
    const ServerStats stats = server_stats(host->server);
    if (stats.people == 0 && follows_a_vote(host)) {
        return_to_settings(host);
    }
    // With nobody playing, or in a warm-up, a round may never end.
    if (host->draining && host->stop_cause == NULL &&
        (stats.people == stats.spectators || server_is_warming_up(host->server))) {
        host->stop_cause = "nobody is left to wait for";
    }
}

void host_play(Host *host, const LoadedMap *map, Mode mode) {
    rotation_skip_to(&host->rotation, map, host->mode);
    server_start_round(host->server, make_round(host, map, mode));
}

static Round same_round(const Host *host) {
    Round round = {.mode = server_arena(host->server)->mode,
                   .rules = rules_resolve(&host->config.rules),
                   .map = map_clone(&host->round_map.map)};
    loaded_map_adapt(&host->round_map, round.mode, &round.rules, &round.map, &host->setup.log);
    return round;
}

void host_restart(Host *host) {
    server_start_round(host->server, same_round(host));
}

void host_end_warm_up(Host *host) {
    server_end_warm_up(host->server, same_round(host));
}

void host_refresh_round_map(Host *host, const LoadedMap *map) {
    if (loaded_map_is_random(map)) {
        return;
    }
    LoadedMap fresh = {
        .choice = map->choice, .map = map_clone(&map->map), .warnings = map->warnings};
    text_copy(fresh.map.name, sizeof fresh.map.name, host->round_map.map.name);
    map_destroy(&host->round_map.map);
    host->round_map = fresh;
}

void host_change_mode(Host *host, Mode mode) {
    host->mode = mode;
    host_play(host, rotation_first_for(&host->rotation, mode), mode);
}

void host_apply_config(Host *host) {
    server_set_policy(host->server, &host->config.policy);
    community_apply_tags(host);
    // New rules clear the shots in flight, so unchanged ones are not handed over.
    const Rules rules = rules_resolve(&host->config.rules);
    if (server_rules_need_restart(host->server, &rules)) {
        host_restart(host);
    } else if (!config_rules_equal(&rules, &server_arena(host->server)->rules)) {
        server_set_rules(host->server, &rules);
    }
}

static const LoadedMap *find_round_in_rotation(const Host *host) {
    const Arena *arena = server_arena(host->server);
    for (uint32_t i = 0; i < host->rotation.count; i++) {
        const LoadedMap *map = &host->rotation.maps[i];
        if (rotation_includes(&host->rotation, i, host->mode) &&
            loaded_map_mode(map, host->mode) == arena->mode &&
            strcmp(map->map.name, arena->map.name) == 0) {
            return map;
        }
    }
    return NULL;
}

void host_reconfigure(Host *host, Config *config, Rotation *rotation) {
    const bool is_same_rotation = rotation_is_same(&host->rotation, rotation);
    const bool keeps_turn = is_same_rotation && !follows_a_vote(host);
    const Config old_config = host->config;
    const Rotation old_rotation = host->rotation;
    host->config = *config;
    host->rotation = *rotation;
    *config = old_config;
    *rotation = old_rotation;
    rotation_warn(&host->rotation, &host->setup.log);
    if (is_same_rotation) {
        host->config.mode = old_config.mode;
    }
    host->mode = host->config.mode;
    const LoadedMap *current = find_round_in_rotation(host);
    // While the turn is kept, the round's map may be a namesake that the map command chose.
    if (current != NULL &&
        (!keeps_turn || strcmp(current->choice.map, host->round_map.choice.map) == 0)) {
        host_refresh_round_map(host, current);
    }
    if (keeps_turn) {
        host->rotation.next = old_rotation.next;
    } else if (current != NULL) {
        rotation_skip_to(&host->rotation, current, host->mode);
    } else {
        server_start_round(host->server, next_in_rotation(host));
    }
    host_apply_config(host);
}

const LoadedMap *host_coming_map(const Host *host, Mode *mode) {
    Rotation preview = host->rotation;
    const LoadedMap *map = rotation_next(&preview, host->mode);
    *mode = loaded_map_mode(map, host->mode);
    return map;
}

const char *role_place_name(Role role) {
    static const char *const names[ROLE_COUNT] = {[ROLE_PLAYER] = "the players",
                                                  [ROLE_BLUE] = "the blue team",
                                                  [ROLE_RED] = "the red team",
                                                  [ROLE_SPECTATOR] = "the spectators"};
    return names[role];
}

bool host_place(Host *host, const PlayerInfo *player, Role role, Error *error) {
    const Arena *arena = server_arena(host->server);
    if ((role == ROLE_BLUE || role == ROLE_RED) && !mode_has_teams(arena->traits)) {
        return error_set(error, "there are no teams in %s", mode_names[arena->mode]);
    }
    if (role == ROLE_SPECTATOR && !player_is_connected(player)) {
        return error_set(error, "the server's own bots cannot spectate");
    }
    server_place(host->server, player->slot, role);
    host_say(host, player->slot, "You were moved to %s.", role_place_name(role));
    return true;
}

void host_say(Host *host, PlayerSlot to, const char *format, ...) {
    char text[CHAT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    server_say(host->server, to, text);
}

bool host_next_player(const Host *host, PlayerSlot *slot, PlayerInfo *player) {
    while (*slot < host->setup.max_players) {
        if (server_player(host->server, (*slot)++, player)) {
            return true;
        }
    }
    return false;
}
