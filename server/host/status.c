#include "server/host/status.h"

#include "base/memory.h"
#include "base/text.h"
#include "platform/clock.h"

const char *status_state_name(const Host *host) {
    if (host->paused) {
        return "paused";
    }
    if (server_is_asleep(host->server)) {
        return "asleep";
    }
    if (server_is_warming_up(host->server)) {
        return "warm-up";
    }
    return world_status(server_world(host->server))->phase == PHASE_RESULTS ? "results" : "playing";
}

// The simulation puts co-op's players on one team, which means nothing to a host.
const char *status_team_name(Mode mode, Team team) {
    if (!mode_has_teams(&mode_specs[mode]) || team == TEAM_NONE) {
        return "none";
    }
    return team == TEAM_BLUE ? "blue" : "red";
}

json_t *status_team_scores(Mode mode, uint32_t blue, uint32_t red) {
    return mode_has_teams(&mode_specs[mode])
               ? json_pack("{sI sI}", "blue", (json_int_t)blue, "red", (json_int_t)red)
               : json_null();
}

static int32_t time_left_s(const Server *server) {
    const Arena *arena = server_arena(server);
    const MatchStatus *match = world_status(server_world(server));
    if (arena->traits->has_waves || arena->rules.time_limit_s == 0 ||
        server_is_warming_up(server)) {
        return -1;
    }
    if (match->phase == PHASE_RESULTS) {
        return 0;
    }
    // The world sets its clock at its first step, which waits for a player.
    return match->seconds_left > 0 ? (int32_t)match->seconds_left
                                   : (int32_t)ceilf(arena->rules.time_limit_s);
}

Status *status_create(const Host *host) {
    Status *status =
        memory_alloc(1, sizeof(Status) + (size_t)host->setup.max_players * sizeof(PlayerInfo));
    status_refresh(status, host);
    return status;
}

void status_refresh(Status *status, const Host *host) {
    const Arena *arena = server_arena(host->server);
    text_copy(status->name, sizeof status->name, host->config.policy.name);
    text_copy(status->map, sizeof status->map, arena->map.name);
    status->fingerprint = fingerprint_of(&host->transport->server_key);
    status->mode = arena->mode;
    status->state = status_state_name(host);
    status->draining = host->draining;
    status->needs_password = host->config.policy.password[0] != '\0';
    status->wants_directory = host->config.directory[0] != '\0';
    status->wants_router = host->config.upnp;
    const MatchStatus *match = world_status(server_world(host->server));
    status->wave = match->wave;
    status->blue_score = match->blue_score;
    status->red_score = match->red_score;
    status->time_left_s = time_left_s(host->server);
    status->max_players = host->setup.max_players;
    status->port = address_port(host->setup.address);
    status->uptime_s = (double)(host->now_us - host->setup.started_us) / US_PER_S;
    status->server = server_stats(host->server);
    status->traffic = host->transport->totals;
    status->store = store_stats(host->setup.store);
    status->web = host->setup.web != NULL ? web_stats(host->setup.web) : (WebStats){0};
    status->outreach = outreach_news(host->setup.outreach);
    status->ticks = host->stats;
    status->links = host->links;
    status->reload_failures = host->reload_failures;
    status->last_reload_failed = host->last_reload_failed;
    status->player_count = 0;
    PlayerInfo player;
    for (PlayerSlot slot = 0; host_next_player(host, &slot, &player);) {
        status->players[status->player_count++] = player;
    }
}

static void write_and_release(FILE *out, json_t *document, size_t flags) {
    json_dumpf(document, out, flags | JSON_REAL_PRECISION(9));
    fputc('\n', out);
    json_decref(document);
}

json_t *status_json(const Status *status) {
    json_t *players = json_array();
    for (uint32_t i = 0; i < status->player_count; i++) {
        const PlayerInfo *player = &status->players[i];
        json_array_append_new(
            players, json_pack("{sI ss sI sI sI sb sb ss}", "id", (json_int_t)player->id, "name",
                               player->name, "score", (json_int_t)player->score, "deaths",
                               (json_int_t)player->deaths, "ping_ms", (json_int_t)player->ping_ms,
                               "bot", player->bot, "spectator", player->spectator, "team",
                               status_team_name(status->mode, player->team)));
    }
    json_t *document =
        json_pack("{ss ss ss ss sb sI si si sb ss ss sI so}", "name", status->name, "mode",
                  mode_names[status->mode], "map", status->map, "state", status->state, "draining",
                  status->draining, "wave", (json_int_t)status->wave, "port", status->port,
                  "max_players", status->max_players, "needs_password", status->needs_password,
                  "version", SORTIE_VERSION, "fingerprint", status->fingerprint.text, "uptime_s",
                  (json_int_t)status->uptime_s, "players", players);
    const char *invite = status->outreach.invite.text;
    json_object_set_new(document, "invite", invite[0] != '\0' ? json_string(invite) : json_null());
    json_object_set_new(document, "team_scores",
                        status_team_scores(status->mode, status->blue_score, status->red_score));
    json_object_set_new(document, "time_left_s",
                        status->time_left_s >= 0 ? json_integer(status->time_left_s) : json_null());
    return document;
}

void status_write_json(FILE *out, const Status *status) {
    write_and_release(out, status_json(status), JSON_COMPACT);
}

void status_write_report(FILE *out, const Status *status) {
    json_t *scores = json_array();
    for (uint32_t i = 0; i < status->player_count; i++) {
        const PlayerInfo *player = &status->players[i];
        json_array_append_new(scores, json_pack("{ss sI sI sb}", "name", player->name, "score",
                                                (json_int_t)player->score, "deaths",
                                                (json_int_t)player->deaths, "bot", player->bot));
    }
    const TickStats *ticks = &status->ticks;
    json_t *document = json_pack(
        "{sf sI sI sI so sI sI sI sI so}", "duration_s", status->uptime_s, "ticks",
        (json_int_t)ticks->ticks, "late_ticks", (json_int_t)ticks->late_ticks, "skipped_ticks",
        (json_int_t)ticks->skipped_ticks, "tick_ms", histogram_summary_json(&ticks->tick_ms),
        "peak_players", (json_int_t)status->server.peak_players, "kills",
        (json_int_t)status->server.kills, "received_bytes", (json_int_t)status->traffic.bytes_in,
        "sent_bytes", (json_int_t)status->traffic.bytes_out, "scores", scores);
    write_and_release(out, document, JSON_INDENT(2));
}
