#include "sim/world/world.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "sim/world/bodies.h"
#include "sim/world/hits.h"
#include "sim/world/missiles.h"
#include "sim/world/pickups.h"
#include "sim/world/players.h"
#include "sim/world/radar.h"
#include "sim/world/shots.h"

// Pools hold several times what the default rules can fill. Pages never used cost no memory.
static void create_pools(World *world, uint32_t slots) {
    const uint32_t enemies = min_uint((uint32_t)arena_enemy_limit(world->arena), 64 * slots);
    const uint32_t pooled =
        256 + LOCKS_MAX * slots + (world->arena->traits->has_waves ? 10 * enemies : 0);
    world->player_slots = world->unused_from = slots;
    world->players = memory_alloc(slots, sizeof *world->players);
    world->active_slots = memory_alloc(slots, sizeof *world->active_slots);

    const uint32_t capacity = world->body_capacity = min_uint(slots + pooled, 1U << 15);
    world->bodies = memory_alloc(capacity, sizeof *world->bodies);
    world->pooled = memory_alloc(capacity, sizeof *world->pooled);
    world->free = memory_alloc(capacity, sizeof *world->free);
    world->history = memory_alloc((size_t)capacity * HISTORY_TICKS, sizeof *world->history);
    for (Layer layer = 0; layer < BODY_LAYER_COUNT; layer++) {
        world->grids[layer] = grid_create(capacity);
    }

    world->volley_capacity = 1024 + 32 * slots;
    world->volleys = memory_alloc(world->volley_capacity, sizeof *world->volleys);
    world->flight_capacity = 8192 + 80 * slots;
    world->flights = memory_alloc(world->flight_capacity, sizeof *world->flights);
    world->event_capacity = 256 + 4 * slots;
    world->events = memory_alloc(world->event_capacity, sizeof *world->events);
}

static void call_hook(World *world, void (*hook)(World *)) {
    if (hook != NULL && world->status.phase == PHASE_PLAYING) {
        hook(world);
    }
}

World *world_create(const Arena *arena, const ModeHooks *hooks, WorldSetup setup) {
    assert(setup.player_slots > 0 && setup.player_slots <= MAX_PLAYERS);
    World *world = memory_alloc(1, sizeof *world);
    *world = (World){.arena = arena,
                     .hooks = hooks,
                     .mode_state = memory_alloc(hooks->state_bytes, 1),
                     .tick = setup.tick,
                     .rng = {setup.seed},
                     .status = {.winner = NO_INDEX},
                     .checkpoint_wave = setup.first_wave,
                     .boss = {.id = NO_BODY}};
    create_pools(world, (uint32_t)setup.player_slots);
    call_hook(world, hooks->start);
    return world;
}

void world_destroy(World *world) {
    if (world == NULL) {
        return;
    }
    for (Layer layer = 0; layer < BODY_LAYER_COUNT; layer++) {
        grid_destroy(&world->grids[layer]);
    }
    void *const pools[] = {world->players, world->active_slots, world->bodies,  world->pooled,
                           world->free,    world->mode_state,   world->history, world->volleys,
                           world->flights, world->events,       world->floor};
    for (size_t i = 0; i < COUNT_OF(pools); i++) {
        free(pools[i]);
    }
    free(world);
}

static Team choose_team(const World *world, Team wanted) {
    if (!mode_has_teams(world->arena->traits)) {
        return mode_has_rivals(world->arena->traits) ? TEAM_NONE : TEAM_BLUE;
    }
    if (wanted == TEAM_BLUE || wanted == TEAM_RED) {
        return wanted;
    }
    const uint32_t blue = world->team_sizes[TEAM_BLUE];
    const uint32_t red = world->team_sizes[TEAM_RED];
    const bool red_needs_help =
        red == blue ? world->status.red_score < world->status.blue_score : red < blue;
    return red_needs_help ? TEAM_RED : TEAM_BLUE;
}

// Where the slot is in `active_slots`, or would go.
static uint32_t place_among_active(const World *world, PlayerSlot slot) {
    uint32_t place = world->player_count;
    while (place > 0 && world->active_slots[place - 1] >= slot) {
        place--;
    }
    return place;
}

void world_add_player(World *world, PlayerSlot slot, Team team) {
    assert(slot < world->player_slots && !world->players[slot].present);
    const Team chosen = choose_team(world, team);
    world->team_sizes[chosen]++;
    world->players[slot] = (Player){.present = true,
                                    .returning = true,
                                    .vehicle_kind = world->arena->traits->vehicle,
                                    .status = {.team = chosen, .lock = NO_INDEX}};
    PlayerSlot *place = &world->active_slots[place_among_active(world, slot)];
    memmove(place + 1, place,
            (size_t)(&world->active_slots[world->player_count++] - place) * sizeof *place);
    *place = slot;
}

void world_remove_player(World *world, PlayerSlot slot) {
    assert(world_has_player(world, slot));
    if (world->hooks->leaving != NULL) {
        world->hooks->leaving(world, slot);
    }
    world->team_sizes[world->players[slot].status.team]--;
    world->players[slot] = (Player){0};
    bodies_remove(world, &world->bodies[slot]);
    world->status.winner = world->status.winner == slot ? NO_INDEX : world->status.winner;
    deeds_forget_rival(world, slot);
    shots_end_from(world, slot);
    missiles_remove_from(world, slot);
    PlayerSlot *place = &world->active_slots[place_among_active(world, slot)];
    memmove(place, place + 1,
            (size_t)(&world->active_slots[--world->player_count] - place) * sizeof *place);
}

PlayerRecord world_record_player(const World *world, PlayerSlot slot) {
    const Player *player = &world->players[slot];
    return (PlayerRecord){.status = player->status,
                          .health = world_vehicle(world, slot) ? world->bodies[slot].health
                                                               : player->returning_health,
                          .deeds = player->deeds};
}

void world_restore_player(World *world, PlayerSlot slot, const PlayerRecord *record) {
    Player *player = &world->players[slot];
    const bool was_down = record->health == 0 && record->status.deaths > 0;
    player->status.score = record->status.score;
    player->status.deaths = record->status.deaths;
    player->status.upgrades = record->status.upgrades;
    player->returning_health = record->health;
    player->deeds = record->deeds;
    memset(player->deeds.rivals, 0,
           sizeof player->deeds.rivals); // their slots may have new holders
    if (was_down && world->arena->traits->leaves_wrecks) {
        player->returning = world->layer_counts[LAYER_PLAYER] == 0;
    } else if (was_down) {
        player->respawn_ticks = ticks_from_s(world->arena->rules.respawn_s);
    }
}

void world_spare_player(World *world, PlayerSlot slot, bool is_spared) {
    world->players[slot].is_spared = is_spared;
}

static void move_everything(World *world, const Input *inputs) {
    const LayerMask player_layers = LAYER_BIT(LAYER_PLAYER) | LAYER_BIT(LAYER_WRECKS);
    players_step(world, inputs);
    bodies_index(world, player_layers);
    call_hook(world, world->hooks->move);
    missiles_move(world);
    bodies_index(world, BODY_LAYERS & ~player_layers);
    bodies_record(world);
}

void world_step(World *world, const Input *inputs) {
    const bool is_playing = world->status.phase == PHASE_PLAYING;
    world->tick++;
    world->event_count = 0;
    world->status.paused = false;
    bodies_begin_tick(world);
    call_hook(world, world->hooks->begin_tick);

    move_everything(world, inputs);
    hits_step_shots(world);
    shots_take_off(world);
    hits_collide_missiles(world);
    pickups_collect(world);

    if (is_playing) {
        call_hook(world, world->hooks->end_tick);
        deeds_count_step(world);
    } else {
        world->countdown_ticks = tick_down(world->countdown_ticks);
    }
    world->status.seconds_left = (uint32_t)(world->countdown_ticks + TICKS_PER_S - 1) / TICKS_PER_S;
    radar_step(world);
    bodies_end_tick(world);
}

void world_hold(World *world) {
    world->tick++;
    world->event_count = 0;
    world->status.paused = true;
    // A shot's place follows from its age, so its launch moves along with the clock.
    for (uint32_t i = 0; i < world->volley_count; i++) {
        world->volleys[i].launch.tick++;
    }
}

void world_clear_shots(World *world) {
    world->volley_count = 0;
    world->flight_count = 0;
}

Tick world_tick(const World *world) {
    return world->tick;
}

const MatchStatus *world_status(const World *world) {
    return &world->status;
}

const Objectives *world_objectives(const World *world) {
    return &world->objectives;
}

bool world_is_over(const World *world) {
    return world->status.phase == PHASE_RESULTS && world->countdown_ticks == 0;
}

int32_t world_checkpoint(const World *world) {
    const int32_t final_wave = world->arena->rules.final_wave;
    const int32_t wave = world->status.outcome == OUTCOME_DEFEAT ? world->checkpoint_wave : 0;
    // The last boss can fall and its escort still win.
    return final_wave > 0 ? min_int(wave, final_wave) : wave;
}

bool world_has_player(const World *world, PlayerSlot slot) {
    return slot < world->player_slots && world->players[slot].present;
}

const OwnStatus *world_player(const World *world, PlayerSlot slot) {
    return &world->players[slot].status;
}

const Deeds *world_deeds(const World *world, PlayerSlot slot) {
    return &world->players[slot].deeds;
}

const Vehicle *world_vehicle(const World *world, PlayerSlot slot) {
    return player_has_vehicle(world, slot) ? &world->players[slot].vehicle : NULL;
}

uint32_t world_team_size(const World *world, Team team) {
    return world->team_sizes[team];
}

const Event *world_events(const World *world, uint32_t *count) {
    *count = world->event_count;
    return world->events;
}

WorldTotals world_totals(const World *world) {
    return world->totals;
}
