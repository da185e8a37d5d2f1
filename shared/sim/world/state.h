// state.h: what a World holds. Only the simulation and its tests include this.
#pragma once

#include "base/rng.h"
#include "sim/view/event.h"
#include "sim/view/view.h"
#include "sim/world/deeds.h"
#include "sim/world/grid.h"
#include "sim/world/hooks.h"
#include "sim/world/totals.h"

enum { HISTORY_TICKS = VIEW_DELAY_MAX_TICKS + 2 };

struct Body {
    bool live;
    BodyId id;
    BodyKind kind;
    Side side;
    Pose pose;
    Vec2 previous; // where it was a tick ago
    float aim_rad;
    int32_t health;
    uint32_t variant;
    int32_t age_ticks, flash_ticks, shield_ticks;
    int32_t alert_ticks; // a player is chased, or a tower sees one
    bool is_dodging;
    bool is_targeted; // a player is locking on to it

    BodyId target;     // missiles and seekers, and those about to launch one
    Vec2 acceleration; // missiles
    bool is_unlocked;  // missiles: a player fired it with no lock
    Weapon weapon;     // missiles: what a kill is credited to

    int32_t reload_ticks, charge_ticks, provoked_ticks; // enemies
    int32_t detour_ticks;                               // following an obstacle, or overshooting
    float detour_side;                                  // and which way round, 1 or -1
    int32_t revive_ticks;                               // wrecks
};

// What a player's missiles would chase. OwnStatus shows it to them.
typedef struct {
    BodyId candidate; // being locked on to, for `ticks` so far
    int32_t ticks;
    uint32_t count;
    BodyId targets[LOCKS_MAX];
} Locks;

typedef struct {
    bool present;
    bool returning; // gets a vehicle as soon as `respawn_ticks` runs out
    int32_t respawn_ticks;
    int32_t returning_health; // for that vehicle; 0 is full
    BodyKind vehicle_kind;    // of that vehicle
    int32_t idle_ticks;       // co-op: flying time since they last moved or fired
    int32_t offer_ticks;      // co-op: since their offer appeared
    Tick ricochet_tick;       // of their last
    Deployment deployment;    // that they last asked for
    Vehicle vehicle;
    Locks locks;
    OwnStatus status;
    Radar radar;
    Deeds deeds;
    bool is_spared; // enemies leave them alone
} Player;

typedef struct {
    Launch launch;
    uint32_t first_flight;
    uint8_t rewind_ticks;
    uint8_t weapon; // the Weapon that a kill is credited to
    bool pierces;
    Rect bounds; // of its live shots' last steps
} Volley;

typedef struct {
    BodyId id;
    int32_t full_health;
    int32_t phase, move, repeat;
    float haste, wait_ticks;
} Boss;

struct World {
    const Arena *arena;
    const ModeHooks *hooks;
    void *mode_state;
    Tick tick;
    Rng rng;
    MatchStatus status;
    Objectives objectives;
    int32_t round_ticks;
    int32_t countdown_ticks; // to the next wave, or to the end of the results
    int32_t checkpoint_wave; // where a round after a defeat starts; 0 follows the start-wave rule
    Boss boss;
    WorldTotals totals;

    uint32_t player_slots, player_count;
    uint32_t most_players; // at one time, in this round
    Player *players;
    PlayerSlot *active_slots; // in slot order
    uint32_t team_sizes[TEAM_COUNT];

    // The first `player_slots` bodies are the players'. The rest are a pool.
    uint32_t body_capacity, pooled_count, free_count, unused_from;
    Body *bodies;
    uint16_t *pooled; // the indices in use, oldest first; the dead leave at the end of the tick
    uint16_t *free;
    uint32_t layer_counts[BODY_LAYER_COUNT];
    Grid grids[BODY_LAYER_COUNT];

    // Where every body was, and the longest step of any, over the last ticks.
    Vec2 *history;
    float longest_steps_px[HISTORY_TICKS];
    uint32_t history_row;

    // In launch_compare order. This tick's launches wait after `volley_count`.
    uint32_t volley_capacity, volley_count, fired_count;
    Volley *volleys;
    uint32_t flight_capacity, flight_count;
    Flight *flights;

    uint32_t event_capacity, event_count;
    Event *events;

    Tile *floor; // where spawns and pickups may go, if the mode has asked for it
    uint32_t floor_count;
};

static inline bool player_has_vehicle(const World *world, PlayerSlot slot) {
    return slot < world->player_slots && world->bodies[slot].live &&
           body_is_vehicle(world->bodies[slot].kind);
}

static inline bool enemy_is_growing(const World *world, const Body *enemy) {
    return enemy->age_ticks < ticks_from_s(world->arena->rules.tank_grow_s);
}

// The event is where its subject is.
void world_emit(World *world, EventKind kind, const Body *subject, PlayerSlot actor,
                uint32_t detail);
void world_end_round(World *world, Outcome outcome);
