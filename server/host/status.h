// status.h: a copy of how the server is doing, for another thread to format at leisure.
#pragma once

#include <jansson.h>

#include "net/fingerprint.h"
#include "server/host/host.h"

typedef struct {
    char name[SERVER_NAME_BYTES];
    char map[MAP_NAME_BYTES];
    Fingerprint fingerprint;
    Mode mode;
    const char *state;
    bool draining, needs_password, wants_directory, wants_router;
    uint32_t wave, blue_score, red_score;
    int32_t time_left_s; // -1 with no time limit
    int32_t max_players;
    uint16_t port;
    double uptime_s;
    ServerStats server;
    TransportTotals traffic;
    StoreStats store;
    WebStats web;
    OutreachNews outreach;
    TickStats ticks;
    LinkStats links;
    uint64_t reload_failures;
    bool last_reload_failed;
    uint32_t player_count;
    PlayerInfo players[]; // room for max_players
} Status;

// Both are for the tick thread. The caller frees it.
Status *status_create(const Host *host);
void status_refresh(Status *status, const Host *host);

const char *status_state_name(const Host *host);    // asleep, paused, warm-up, playing or results
const char *status_team_name(Mode mode, Team team); // none, blue or red
// An object of blue and red, or null in a mode without teams.
json_t *status_team_scores(Mode mode, uint32_t blue, uint32_t red);

// The body of /status. It holds no players' addresses or keys.
json_t *status_json(const Status *status);
void status_write_json(FILE *out, const Status *status);
// What --report writes.
void status_write_report(FILE *out, const Status *status);
