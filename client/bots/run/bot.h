// bot.h: one simulated player: a client core on a socket of its own, and a brain.
#pragma once

#include "client/bots/report/plan.h"
#include "client/bots/run/sampler.h"
#include "net/enet_transport.h"

#define NEVER_US INT64_MAX
// A bot that has joined gives up when it has been loading or unheard for this long.
enum { BOT_PATIENCE_S = 15 };

// What the bots of one thread share.
typedef struct {
    const Plan *plan;
    const char *name; // empty: each bot has its own
    const char *password;
    PasswordKey password_key;
    DialSetup dial;
    Endpoint target; // for an invite, `dial` has its directory's addresses
    Metrics metrics;
    Scene scene;
} BotContext;

typedef enum {
    BOT_UNSTARTED,
    BOT_JOINING,
    BOT_PLAYING,
    BOT_AWAY, // left for --churn
    BOT_REJOINING,
    BOT_FAILED,
    BOT_STATE_COUNT
} BotState;

typedef struct {
    BotContext *context;
    uint32_t number;
    BotState state;
    Identity identity;
    Client *client;       // NULL while unstarted, away or failed
    Transport *transport; // these two: the client's
    NetPath *path;
    uint32_t joins;
    Brain *brain;
    uint32_t epoch;
    int64_t leave_us; // when to leave for --churn, or NEVER_US
    Activity activity;
    int64_t counted_us;       // its time up to here is in the metrics
    int64_t waiting_since_us; // when it was last neither loading nor unheard
    Sampler sampler;
} Bot;

// The bot must not move in memory afterwards.
void bot_init(Bot *bot, BotContext *context, uint32_t number, int64_t now_us);
// Says goodbye if it is connected.
void bot_destroy(Bot *bot);

// The first call starts the join. Returns when to call again, or NEVER_US.
int64_t bot_update(Bot *bot, int64_t now_us);
// Sends what its bad link has held back. Returns when to call again, or NEVER_US.
int64_t bot_send_held(Bot *bot, int64_t now_us);
void bot_fail(Bot *bot, uint32_t failure);
// Adds its time since the last count to its present activity.
void bot_count_time(Bot *bot, int64_t now_us);
// True while it is on its way into the match, or the server is not seen to use its inputs.
bool bot_is_waiting(const Bot *bot);
