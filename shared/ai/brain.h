// brain.h: a bot. It sees a scene, as a player does, and answers with inputs.
//
// Every tick: if brain_is_due, build a scene and call brain_think; then call brain_act.
#pragma once

#include "ai/mission.h"
#include "ai/skill.h"
#include "sim/view/scene.h"

typedef struct {
    BotSkill skill;
    uint64_t seed;
    bool hold_fire;
    // To measure what each is worth.
    WeaponSet unused_weapons;
    bool never_dodges;
    Fleet fleet;
} BrainSetup;

typedef struct Brain Brain;

Brain *brain_create(BrainSetup setup);
// Safe on NULL.
void brain_destroy(Brain *brain);
// Call when the arena changes.
void brain_reset(Brain *brain);

// True ten times a second; the seed spreads bots over the ticks.
bool brain_is_due(const Brain *brain);
void brain_think(Brain *brain, const Arena *arena, const Scene *scene);
// The input for the next tick. `vehicle` is the bot's own after the last one; NULL if it has none.
Input brain_act(Brain *brain, const Arena *arena, const Vehicle *vehicle);
