// host.h: the match, with what a hosted one has around it: settings, rotation, store and votes.
// It opens no socket and reads no clock, and belongs to the tick thread.
#pragma once

#include <stdatomic.h>

#include "base/rng.h"
#include "server/host/link_stats.h"
#include "server/host/pacer.h"
#include "server/host/results_file.h"
#include "server/host/rotation.h"
#include "server/outreach/outreach.h"
#include "server/recording/recording.h"
#include "server/store/store.h"
#include "server/web/web.h"

// These never change, so any thread may use them.
typedef struct {
    Arguments arguments; // read again on each reload
    int32_t max_players;
    uint64_t seed;
    Address address, http_address; // as bound; the second has port 0 if HTTP is off
    int64_t started_us;
    Store *store;
    Web *web;             // NULL if browsers are not served
    Outreach *outreach;   // NULL with neither a directory nor UPnP
    ResultsFile *results; // NULL if none is kept
    Recorder *recorder;   // NULL if rounds are not recorded
    Logger log;
} HostSetup;

typedef struct Votes Votes;

// So that leaving is no escape from a moderator.
enum { REMEMBERED_LEAVERS = 256 };

typedef struct {
    uint32_t id; // 0 for none
    int64_t left_us;
    Visit visit;
} Leaver;

typedef struct {
    HostSetup setup;
    Config config; // as loaded, and as changed since by commands
    Rotation rotation;
    Mode mode;           // for maps that name none: the config's, or as voted
    LoadedMap round_map; // what a restart plays
    bool round_is_voted;
    Transport *transport;
    Server *server;
    Votes *votes;
    Recording *recording;
    Rng rng;
    int64_t now_us; // of the latest tick
    int64_t next_ballot_count_us, next_ordered_map_us;
    int32_t tags_turn;            // the tick of the second, for community_update
    const LoadedMap *ordered_map; // by a moderator, to start at the end of this tick
    Mode ordered_mode;
    Leaver leavers[REMEMBERED_LEAVERS]; // a ring
    uint32_t leaver_count;
    bool paused, draining;
    const char *stop_cause; // NULL until it should end
    TickStats stats;
    LinkStats links;
    // Any thread may use these two.
    atomic_uint_fast64_t reload_failures;
    atomic_bool last_reload_failed;
} Host;

// Takes over the config and the rotation. The store and the transport must outlive it.
Host *host_create(const HostSetup *setup, Config config, Rotation rotation, Transport *transport);
void host_destroy(Host *host);

void host_tick(Host *host, int64_t now_us);

// None of these disconnects anyone, and none may be called from the server's hooks.
void host_play(Host *host, const LoadedMap *map, Mode mode);
void host_restart(Host *host);
void host_end_warm_up(Host *host);
// Also for the rounds that follow. Moves to a map that suits it.
void host_change_mode(Host *host, Mode mode);
// Swaps in the new config and rotation, and hands back the old. What players voted for ends. The
// round goes on, unless it was voted or the rotation has changed, and the rotation does not hold
// it.
void host_reconfigure(Host *host, Config *config, Rotation *rotation);
// A restart will play this version of the round's map. It must allow the round's mode.
void host_refresh_round_map(Host *host, const LoadedMap *map);
// Hands the config's settings and rules to the match. `allowed-only` may disconnect players.
void host_apply_config(Host *host);

// What the rotation plays next, and in which mode.
const LoadedMap *host_coming_map(const Host *host, Mode *mode);
// Gives them the role and tells them, if it exists for them in this mode.
bool host_place(Host *host, const PlayerInfo *player, Role role, Error *error);
// As in "moved to the blue team".
const char *role_place_name(Role role);
// To one player, or to everyone with NO_INDEX.
void host_say(Host *host, PlayerSlot to, const char *format, ...) PRINTF_LIKE(3, 4);
// Steps through those present; start with `*slot` at 0.
bool host_next_player(const Host *host, PlayerSlot *slot, PlayerInfo *player);

// Any client may claim to be a bot, so that claim must never put one beyond a kick or a ban.
static inline bool player_is_connected(const PlayerInfo *player) {
    return address_port(player->address) != 0;
}

// An order in which only the group counts: 0 for two players behind one router.
static inline int compare_ip_addresses(Address a, Address b) {
    return (address_group(a) > address_group(b)) - (address_group(a) < address_group(b));
}
