// world.h: one round of a match. The same arena, seed and inputs give the same bits everywhere.
#pragma once

#include "sim/view/event.h"
#include "sim/view/view.h"
#include "sim/world/deeds.h"
#include "sim/world/hooks.h"
#include "sim/world/totals.h"

typedef struct {
    int32_t player_slots;
    uint64_t seed;
    Tick tick;
    int32_t first_wave; // where a defeat left off; 0 follows the start-wave rule
} WorldSetup;

// The arena and the hooks must outlive it. This is the only call that allocates.
World *world_create(const Arena *arena, const ModeHooks *hooks, WorldSetup setup);
void world_destroy(World *world);

// With TEAM_NONE, or in a mode without two teams, the world picks the team. They spawn on the next
// step.
void world_add_player(World *world, PlayerSlot slot, Team team);
// Their shots and missiles go with them, so that the slot's next holder gets no credit.
void world_remove_player(World *world, PlayerSlot slot);

// How a player stands, for if they come back: leaving is no way to heal, or to get up in co-op.
typedef struct {
    OwnStatus status;
    int32_t health; // 0 with no vehicle
    Deeds deeds;
} PlayerRecord;

PlayerRecord world_record_player(const World *world, PlayerSlot slot);
// Just after adding them.
void world_restore_player(World *world, PlayerSlot slot, const PlayerRecord *record);

// Enemies hold still, and hold their fire, while the player nearest to them is spared.
void world_spare_player(World *world, PlayerSlot slot, bool is_spared);

// `inputs` has one for every slot.
void world_step(World *world, const Input *inputs);
// A tick of a paused match: time passes and nothing moves.
void world_hold(World *world);
// Call after arena_set_rules: shots in flight would change course.
void world_clear_shots(World *world);

Tick world_tick(const World *world);
const MatchStatus *world_status(const World *world);
const Objectives *world_objectives(const World *world);
// The results have been shown, and it is time for the next round.
bool world_is_over(const World *world);
// The `first_wave` for the next round.
int32_t world_checkpoint(const World *world);

bool world_has_player(const World *world, PlayerSlot slot);
const OwnStatus *world_player(const World *world, PlayerSlot slot);
const Deeds *world_deeds(const World *world, PlayerSlot slot);
// NULL while they have none.
const Vehicle *world_vehicle(const World *world, PlayerSlot slot);
uint32_t world_team_size(const World *world, Team team);

// The events of the last step.
const Event *world_events(const World *world, uint32_t *count);

WorldTotals world_totals(const World *world);
uint64_t world_hash(const World *world);
