// state.h: what a Server holds. Only server/core and its tests include this.
#pragma once

#include "base/rate_limit.h"
#include "base/rng.h"
#include "protocol/message.h"
#include "protocol/packed_map.h"
#include "server/core/input_buffer.h"
#include "server/core/replica.h"
#include "server/core/server.h"
#include "sim/view/scene_builder.h"

typedef enum {
    CONNECTION_UNUSED,
    CONNECTION_CHALLENGED, // and we wait for its hello
    CONNECTION_QUEUED,     // for its hello to be checked
    CONNECTION_WAITING,    // to learn whether the client that already has its key is alive
    CONNECTION_LOADING,    // it has a seat, and is being sent this epoch's arena
    CONNECTION_PLAYING
} ConnectionPhase;

// How much of the round's ending a client has been sent in this epoch.
typedef struct {
    bool honours;
    uint32_t cards;
    uint64_t ballot_revision;
} EndingSent;

// One client. The members that every tick touches come first.
typedef struct {
    ConnectionPhase phase;
    PlayerSlot slot;
    Reason kick_reason; // unless REASON_NONE, it is closed at the end of the tick
    int32_t idle_ticks;
    int64_t heard_us, phase_since_us;
    InputBuffer inputs;
    Replica replica;

    PeerId peer;
    Address address;
    HandshakeHash handshake;
    Hello hello;
    PlayerInfo applicant; // who its hello said it is
    uint32_t announced_epoch, map_bytes_sent;
    uint64_t roster_revision; // it has been sent every change up to this
    uint64_t vote_revision;   // that it was last sent
    uint64_t scores_hash;
    int32_t scores_age_s;
    EndingSent ending_sent;
    bool is_reading;
    int32_t reading_ticks; // used so far
    RateLimit messages, chat, role_changes;
} Connection;

// How a player stood when they left the world, for when they come back in the same round.
typedef struct {
    uint64_t round; // 0 for none
    PlayerRecord record;
    uint32_t ledger_row;
} Standing;

// One player slot: a person or one of the server's bots.
typedef struct {
    bool taken;
    Connection *connection; // NULL for a server-side bot
    Brain *brain;
    SceneBuilder *scene_builder;
    PlayerInfo info; // but for the score, deaths and ping, which are kept elsewhere
    Team wanted_team;
    bool is_placed; // by a command, and not by their own wish
    Standing standing;
    uint32_t reported_score, reported_deaths;
    uint32_t rank;
    uint32_t wins; // of rounds, this evening
    uint8_t color;
    uint64_t revision; // of its roster entry
} Seat;

// Someone who has just left.
typedef struct {
    PlayerKey key;
    int64_t left_us;
    Standing standing;
    uint32_t wins;
    Team team;
    bool spectator, is_placed;
} Departure;

// A client in the order in which snapshots are sent, which keeps neighbours on the map together.
typedef struct {
    PlayerSlot slot;
    uint16_t place;
    bool is_owed_snapshot;
} Recipient;

// How many snapshots an overloaded server leaves out.
typedef struct {
    int32_t due, skipped; // in this second
    int32_t mentioned_loss_per_s;
} SnapshotRate;

typedef struct {
    int64_t began_us;
    uint32_t played_ticks;
    PlayerResult *leavers; // a row whose `left` is false is free
    uint32_t row_count, unlisted;
} Ledger;

enum { TRUCE_MAX_READERS = 32 };

typedef struct {
    bool is_needed; // someone may be spared, so the next step must look at everyone
    uint32_t reader_count;
    Vec2 readers[TRUCE_MAX_READERS];
} Truce;

enum { LIMIT_BUCKETS = 1024 };

struct Server {
    ServerSetup setup;
    PlayerSlot slot_count;
    Transport *transport;
    int64_t now_us;
    Rng rng;
    ServerStats stats;
    uint32_t tick_costs_us[2]; // of the last even tick, and the last odd one

    Arena arena;
    PackedMap packed_map;
    World *world;
    Visibility *visibility;
    uint32_t epoch;
    bool paused, results_reported, is_last_round_over, warms_up;
    Input *inputs; // by slot

    Connection *connections; // by peer
    uint32_t connection_count;
    Seat *seats;
    uint32_t last_player_id;
    Departure *departures;                                   // a place for each slot
    RateLimit guesses[LIMIT_BUCKETS], orders[LIMIT_BUCKETS]; // by a hash of address, and of key
    uint64_t bucket_salt;
    PasswordKey password_key;
    RateLimit chat, refusal_logs;

    uint64_t roster_revision;
    PlayerSlot *roster_order; // every slot, by revision
    PlayerSlot *ranking;      // every slot, best first
    Scoreboard top;
    Vote vote;
    int64_t vote_ends_us;
    uint64_t vote_revision;

    Truce truce;
    Ledger ledger;
    Honours honours;
    Card cards[BALLOT_CARDS];
    Ballot ballot;
    uint64_t ballot_revision;

    Recipient *send_order;    // every slot
    uint32_t first_recipient; // where a tick last ran out of time
    int64_t tick_began_us;    // by the stopwatch
    SnapshotRate snapshot_rate;
    ChangeMemo memo;
    ReplicaScratch snapshot_scratch;

    // Scratch for bots.
    View *view;
    Scene *scene;
};

void server_send(Server *server, const Connection *connection, Message *message);
