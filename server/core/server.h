// server.h: the authoritative match and its connections. It is handed a transport and the time,
// and touches no file, clock or socket itself.
#pragma once

#include "ai/brain.h"
#include "net/transport.h"
#include "platform/log.h"
#include "protocol/auth.h"
#include "protocol/ending.h"
#include "protocol/moderation.h"
#include "protocol/social.h"
#include "server/core/round_record.h"
#include "sim/world/world.h"

// What may change while the server runs.
typedef struct {
    char name[SERVER_NAME_BYTES];
    char password[PASSWORD_BYTES];
    char motd[CHAT_BYTES];
    int32_t max_per_address; // loopback is exempt
    int32_t bots;            // fill the match to this many players
    BotSkill bot_skill;
    int32_t idle_s; // a player with no input for this long becomes a spectator; 0 for never
    bool lock_teams;
} ServerPolicy;

typedef struct {
    PlayerSlot slot;
    uint32_t id; // never reused, so that a command cannot reach the wrong person
    char name[NAME_BYTES];
    Address address;
    PlayerKey key;
    bool bot;   // one of the server's own, which has no address, or a client that says it is one
    bool guest; // another live client has the same key
    bool spectator, muted, moderator;
    Team team;
    uint32_t score, deaths, ping_ms;
    float loss_share;  // of their input packets, over the last few seconds
    VoteAnswer answer; // to the open vote
    uint32_t pick;     // of the cards on offer, or NO_CARD
    uint32_t color_wish;
} PlayerInfo;

typedef struct {
    Mode mode;
    Rules rules;
    Map map; // the server takes it over
} Round;

typedef enum { PASSAGE_JOINED, PASSAGE_LEFT, PASSAGE_NOT_ALLOWED } Passage;

// How the program around the server takes part. All but `next_round` may be NULL. They run inside
// the server's own calls, and may use its const functions, server_say, server_kick, server_place
// and those for tags, votes, cards and offers.
typedef struct {
    void *context;
    // Asked at the start, and whenever a round's results have been shown.
    Round (*next_round)(void *context);
    // The results have been shown. Returning false leaves them up and starts no other round.
    bool (*round_over)(void *context);
    // REASON_NONE admits them. `detail` is shown to someone refused, and holds CHAT_BYTES.
    Reason (*check_access)(void *context, const PlayerKey *key, Address address, char *detail);
    // What a player has earned since the last call for them: at each round's end, and on leaving.
    void (*scored)(void *context, const PlayerInfo *player, uint32_t points, uint32_t deaths);
    // A chat line that starts with '/', without the slash. It is clean and rate-limited.
    void (*command)(void *context, const PlayerInfo *player, const char *text);
    // The motion's text is clean, but it may name anything. Calls are rate-limited like chat.
    void (*call_vote)(void *context, const PlayerInfo *player, const Motion *motion);
    void (*cast_vote)(void *context, const PlayerInfo *player, bool yes);
    // The results begin. Never for a warm-up, or for a round that was cut short.
    void (*round_ended)(void *context, const RoundRecord *record);
    // A line that everyone was sent.
    void (*said)(void *context, const ChatLine *line);
    // Never for the server's bots. Someone who was not allowed in has no slot or id.
    void (*passed)(void *context, const PlayerInfo *player, Passage passage);
    // Only a moderator's, and at a limited rate. Its text is clean, but it may name anything.
    void (*order)(void *context, const PlayerInfo *moderator, const Order *order);
} ServerHooks;

typedef struct {
    int32_t max_players; // people and bots, spectators included
    uint64_t seed;
    Tick first_tick;
    ServerPolicy policy;
    ServerHooks hooks;
    Logger log;
    // With this, snapshots that would make a tick overrun wait for the next. It may be NULL.
    int64_t (*stopwatch_us)(void);
    bool warms_up; // until server_end_warm_up, nothing counts, and enemies and bots hold their fire
} ServerSetup;

typedef struct Server Server;

// The transport must outlive it.
Server *server_create(const ServerSetup *setup, Transport *transport);
void server_destroy(Server *server);

// One tick: receive, step, send. With nobody connected the match sleeps, and this only receives.
void server_tick(Server *server, int64_t now_us);
// How long all of the last tick's work took. Clients are told.
void server_note_tick_cost(Server *server, int64_t cost_us);
// Nobody is connected or joining, so the caller may sleep until a datagram arrives.
bool server_is_asleep(const Server *server);

// None of these disconnects anyone.
void server_set_policy(Server *server, const ServerPolicy *policy);
// Saves server_set_policy from stretching that password, which takes longer than a tick.
void server_take_password_key(Server *server, const PasswordKey *key);
void server_start_round(Server *server, Round round);
// True if the difficulty, the preset or the starting wave differs. Otherwise the round goes on.
bool server_rules_need_restart(const Server *server, const Rules *rules);
void server_set_rules(Server *server, const Rules *rules);
void server_set_paused(Server *server, bool paused);
bool server_is_warming_up(const Server *server);
// Starts the first round that counts.
void server_end_warm_up(Server *server, Round round);

// To one player, or to everyone with NO_INDEX.
void server_say(Server *server, PlayerSlot to, const char *text);
void server_set_tags(Server *server, PlayerSlot slot, bool muted, bool moderator);
// However uneven that leaves the teams, and they are not moved to even them out. A bot of the
// server's cannot spectate.
void server_place(Server *server, PlayerSlot slot, Role role);
// To a connected player; at most MAP_OFFERS_MAX.
void server_offer_maps(Server *server, PlayerSlot to, const MapOffer *offers, uint32_t count);
// Takes effect at the end of the next tick. `detail` is shown to them, and may be empty.
void server_kick(Server *server, PlayerSlot slot, Reason reason, const char *detail);
// Reports every score and closes every connection. Keep ticking briefly, so that players hear.
void server_close_all(Server *server, Reason reason);

// Everyone is sent it, later arrivals too, with their own answer. Closing it clears the answers.
void server_show_vote(Server *server, const Vote *vote);
void server_set_answer(Server *server, PlayerSlot slot, VoteAnswer answer);

// During the results. The ballot and everyone's pick last until the next round starts.
void server_offer_cards(Server *server, const Card *cards, uint32_t count);
void server_show_ballot(Server *server, const Ballot *ballot);
const Ballot *server_ballot(const Server *server);
const Card *server_card(const Server *server, uint32_t place);

// False if the slot is free. Slots are below max_players.
bool server_player(const Server *server, PlayerSlot slot, PlayerInfo *info);
uint8_t server_player_color(const Server *server, PlayerSlot slot);
const Arena *server_arena(const Server *server);
const World *server_world(const Server *server);

typedef struct {
    uint32_t people, bots, spectators, peak_players; // `people` includes spectators
    uint64_t ticks, rounds, kills, joins, refused_spawns;
    uint64_t snapshots, full_snapshots, late_inputs; // full: some bodies had to wait their turn
    uint64_t skipped_snapshots;                      // for want of time
    uint64_t refusals[REASON_COUNT];                 // before being admitted
    uint64_t drops[REASON_COUNT];                    // after
} ServerStats;

ServerStats server_stats(const Server *server);
