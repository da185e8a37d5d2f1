// client.h: one connection to a server: the join, the clock, prediction and interpolation. It is
// handed a transport and the time, and draws nothing. All text that it hands out is clean.
#pragma once

#include "base/memory.h"
#include "net/fingerprint.h"
#include "net/transport.h"
#include "protocol/ending.h"
#include "protocol/social.h"
#include "sim/view/event.h"
#include "sim/view/scene.h"
#include "sim/view/view.h"

// docs/load-test-report.md defines each.
typedef enum {
    MEASURE_JOIN_MS,
    MEASURE_RTT_MS,
    MEASURE_OWN_ERROR_PX,
    MEASURE_MISSILE_ERROR_PX,
    MEASURE_INPUT_MARGIN_MS,
    MEASURE_INTERP_DELAY_MS,
    MEASURE_SERVER_TICK_MS,
    MEASURE_COUNT
} Measure;

// Takes each sample as it is made. `record` may be NULL.
typedef struct {
    void (*record)(void *context, Measure measure, double value);
    void *context;
} MeasureSink;

typedef struct {
    const char *name;
    const char *password; // may be NULL
    // Where clients of one thread keep the stretched password, to pay for it once. It may be NULL.
    PasswordKey *shared_password_key;
    Identity identity;
    bool spectate;
    bool bot; // marked as one in the roster, and left out of lifetime scores
    uint32_t color_wish;
    MeasureSink meter;
} ClientSetup;

typedef enum {
    CLIENT_JOINING,
    CLIENT_LOADING, // admitted, and waiting for a map or its first snapshot
    CLIENT_PLAYING,
    CLIENT_CLOSED
} ClientState;

typedef struct Client Client;

// Takes over the transport, and copies the setup's text.
Client *client_create(const ClientSetup *setup, Transport *transport, int64_t now_us);
// Says goodbye if it is still connected. Safe on NULL.
void client_destroy(Client *client);

// Asked once for each tick that has come due. It may call the const functions and client_scene.
typedef Input (*InputSource)(void *context);

// Receives, predicts and sends. Call it every frame, and at least 60 times a second in play.
void client_update(Client *client, int64_t now_us, InputSource source, void *context);
// When the next tick comes due; calling client_update right then gives the least delay.
int64_t client_next_tick_us(const Client *client);
// The same for a client that draws nothing. On a steady link every other tick has nothing to send
// or receive, and it sleeps through most of those. The rest show if snapshots start to come sooner.
int64_t client_next_traffic_us(const Client *client);

ClientState client_state(const Client *client);
// Once closed: why, and one sentence that says so.
Reason client_close_reason(const Client *client);
const char *client_close_sentence(const Client *client);

// Changes whenever the arena does: forget brains, effects and anything drawn from the old map.
uint32_t client_epoch(const Client *client);
// These three are NULL unless playing. The vehicle is the predicted one, and NULL too while the
// player has none. The view is the newest that was received.
const Arena *client_arena(const Client *client);
const Vehicle *client_vehicle(const Client *client);
const View *client_view(const Client *client);

typedef enum {
    SCENE_FOR_EYES, // between ticks, with corrections smoothed and shots eased out of the muzzle
    SCENE_FOR_BOT   // at the newest predicted tick, unsmoothed; only shots that are worth dodging
} SceneUse;

// The scene as of the last update. False unless playing. Each SceneUse keeps a memory of its own.
bool client_scene(Client *client, SceneUse use, Scene *scene);
// The next event whose moment has come on screen. Each comes once; those not taken are forgotten.
bool client_poll_event(Client *client, Event *event);

const char *client_server_name(const Client *client);
// Zeroed until the server has proved its key.
Fingerprint client_server_fingerprint(const Client *client);
// Also as a spectator. NO_INDEX until admitted.
PlayerSlot client_slot(const Client *client);
// NULL if nobody is known to hold the slot.
const RosterEntry *client_player(const Client *client, PlayerSlot slot);
const Scoreboard *client_scoreboard(const Client *client);

bool client_poll_chat(Client *client, ChatLine *line);
// A line that starts with '/' is a command to the server, such as "/vote map random".
void client_say(Client *client, ChatScope scope, const char *text);
// The vote as the server last showed it, with its time counted down since.
Vote client_vote(const Client *client);
// If the server refuses one of these, it says why in chat. `name` is a map's or a player's.
void client_call_vote(Client *client, MotionKind kind, const char *name);
void client_call_mode_vote(Client *client, Mode mode);
void client_cast_vote(Client *client, bool yes);
// Nothing counts until the host starts the match.
bool client_is_warming_up(const Client *client);
// It arrives in parts during the results, and goes with the epoch.
const Ending *client_ending(const Client *client);
void client_pick_card(Client *client, uint32_t place);
// While the player reads the controls, the server has enemies hold their fire.
void client_set_reading(Client *client, bool is_reading);
void client_request_role(Client *client, Role role);
// While spectating or downed: look at the next player (1) or the previous one (-1).
void client_watch_another(Client *client, int32_t step);

// Counters run from the start of the connection; the rest is the latest estimate.
typedef struct {
    TransportTotals traffic;
    uint64_t snapshots, desyncs;
    uint64_t snapshots_lost, snapshots_reordered; // neither is among `snapshots`
    uint64_t inputs_used, inputs_lost; // ticks for which the server had ours in time, and had not
    uint64_t moves;                  // snapshots in which the server had moved the player's vehicle
    uint64_t server_ticks;           // that passed between the snapshots received
    uint64_t frames, stalled_frames; // a frame here is one predicted tick
    uint64_t living_ticks, firing_ticks;
    uint64_t kills, deaths;
    float rtt_ms, jitter_ms, loss_percent, input_margin_ms, interp_delay_ms;
    float silent_ms; // since the last snapshot
} ClientStats;

ClientStats client_stats(const Client *client);
