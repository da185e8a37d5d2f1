// bot_match.h: bots playing one round in a world, with no network in between. It needs only the
// simulation and the brain.
#pragma once

#include "ai/brain.h"
#include "sim/view/scene_builder.h"
#include "sim/world/visibility.h"

typedef struct {
    Arena arena;
    World *world;
    uint16_t player_count;
    Input *inputs;  // of the last step; a player with no brain keeps whatever is put here
    Brain **brains; // NULL for such a player

    uint64_t seed;
    int32_t player_slots;
    Visibility *visibility;
    SceneBuilder **scene_builders;
    View view;
    Scene scene;
} BotMatch;

// Takes over the map.
BotMatch *bot_match_create(Mode mode, const Rules *rules, Map map, int32_t player_slots,
                           uint64_t seed);
// The same for any mode, such as a test's own. Takes over the arena.
BotMatch *bot_match_create_in(Arena arena, const ModeHooks *hooks, int32_t player_slots,
                              uint64_t seed);
void bot_match_destroy(BotMatch *match);

// Each takes the next slot.
PlayerSlot bot_match_add_bot(BotMatch *match, BotSkill skill, bool hold_fire);
// The match picks its seed.
PlayerSlot bot_match_add_brain(BotMatch *match, BrainSetup setup);
PlayerSlot bot_match_add_idler(BotMatch *match);

// What a player sees now. Good until the next call on the match.
const Scene *bot_match_scene(BotMatch *match, PlayerSlot slot);

// One tick: the bots think and act, then the world steps.
void bot_match_step(BotMatch *match);
// The first half of that, for callers that change `inputs`.
void bot_match_step_bots(BotMatch *match);
// The last half of that, for callers that fill `inputs` themselves.
void bot_match_step_world(BotMatch *match);
