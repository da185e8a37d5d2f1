// match.h: the real server core and real client cores in one process, on a virtual clock. Every
// view that a client decodes is checked against the one the server extracts for it.
#pragma once

#include "base/histogram.h"
#include "client/core/client.h"
#include "server/core/server.h"
#include "tests/match/virtual_net.h"

#define CLEAN_LINK ((LinkQuality){.delay_ms = 1})
// 150 ms round trip, ±20 ms and 5% loss each way.
#define BAD_LINK ((LinkQuality){.delay_ms = 75, .jitter_ms = 20, .loss_percent = 5})
#define HOSTILE_LINK                                                                               \
    ((LinkQuality){.delay_ms = 90, .jitter_ms = 45, .loss_percent = 10, .duplicate_percent = 10})

typedef struct {
    Mode mode;
    const char *map;   // NULL is "random", and "open" has no walls
    const char *rules; // "name=value name=value"
    int32_t max_players;
    uint64_t seed;
    Tick first_tick;
    ServerPolicy policy;
    ServerHooks hooks; // `context` and `next_round` are the match's own
} MatchSetup;

typedef struct Match Match;
typedef struct Pilot Pilot;

typedef struct {
    const char *name, *password;
    uint32_t key; // 0 for one of its own
    bool spectate, hold_fire;
    bool rests; // through idle ticks, as a load-test bot does
    LinkQuality link;
    uint32_t host;                 // 0 is loopback
    uint32_t max_bytes;            // 0 is the usual
    double clock_error;            // 0.1 runs 10% fast
    Input (*script)(Pilot *pilot); // instead of a brain
    void (*after_update)(Pilot *pilot);
    void *context;
} PilotSetup;

enum { TRUTH_TICKS = 256 };

struct Pilot {
    Match *match;
    PilotSetup setup;
    Client *client;
    Transport *transport;
    Brain *brain;
    bool is_frozen; // it is not updated
    uint32_t epoch;
    Histogram measures[MEASURE_COUNT];
    uint64_t updates, views_checked, views_wrong;
    Tick checked_tick;
    struct {
        Tick tick;
        uint64_t hash;
    } truths[TRUTH_TICKS];
};

struct Match {
    MatchSetup setup;
    VirtualNet *net;
    Server *server;
    int64_t now_us;
    uint64_t ticks;
    bool server_is_frozen, skips_checks;
    void (*after_tick)(Match *match);
    void *context;
    uint32_t pilot_count, joins;
    Pilot *pilots[MAX_PLAYERS];
    View view;
    Scene scene;
};

Match *match_create(MatchSetup setup);
void match_destroy(Match *match);
// A round as the setup now stands.
Round match_round(Match *match);

Pilot *match_join(Match *match, PilotSetup setup);
void match_leave(Match *match, Pilot *pilot);
void match_run(Match *match, double seconds);

// A percentile of one measure, over every pilot. Fails the test if there is no sample.
double match_percentile(const Match *match, Measure measure, double share);
void match_reset_measures(Match *match);
// Everyone is playing, with no desync, and has had views that all equalled the server's.
void match_assert_in_step(const Match *match);

Input pilot_stands_still(Pilot *pilot);
// Whether a chat line with this text in it has come since the last call.
bool pilot_heard(Pilot *pilot, const char *text);
