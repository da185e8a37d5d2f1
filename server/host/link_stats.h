// link_stats.h: how good the players' connections are. Each is sampled once a second, into
// histograms whose size does not depend on who plays.
#pragma once

#include "server/core/server.h"

typedef enum { CLIENT_PERSON, CLIENT_LOAD_TEST_BOT, CLIENT_KIND_COUNT } ClientKind;

enum { LINK_BOUNDS = 9 };

extern const double link_ping_bounds_s[LINK_BOUNDS];
extern const double link_loss_bounds[LINK_BOUNDS];

typedef struct {
    uint64_t counts[LINK_BOUNDS + 1]; // up to each bound and over the one before; then over all
    double sum;
} LinkHistogram;

// Zeroed is empty.
typedef struct {
    uint32_t turn;
    LinkHistogram ping_s[CLIENT_KIND_COUNT], loss[CLIENT_KIND_COUNT];
} LinkStats;

// Call for every tick. Each takes a sixtieth of the slots, so that none is slower than the rest.
void link_stats_sample(LinkStats *stats, const Server *server, int32_t max_players);

// For a player who is connected. It takes the client's word.
static inline ClientKind client_kind_of(const PlayerInfo *player) {
    return player->bot ? CLIENT_LOAD_TEST_BOT : CLIENT_PERSON;
}
