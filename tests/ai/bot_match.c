#include "tests/ai/bot_match.h"

#include <assert.h>
#include <stdlib.h>

#include "base/hash.h"
#include "base/memory.h"
#include "sim/modes/mode_hooks.h"

BotMatch *bot_match_create(Mode mode, const Rules *rules, Map map, int32_t player_slots,
                           uint64_t seed) {
    return bot_match_create_in(arena_create(mode, rules, map), mode_hooks(mode), player_slots,
                               seed);
}

BotMatch *bot_match_create_in(Arena arena, const ModeHooks *hooks, int32_t player_slots,
                              uint64_t seed) {
    BotMatch *match = memory_alloc(1, sizeof *match);
    match->arena = arena;
    match->world = world_create(&match->arena, hooks,
                                (WorldSetup){.player_slots = player_slots, .seed = seed});
    match->inputs = memory_alloc((size_t)player_slots, sizeof(Input));
    match->brains = memory_alloc((size_t)player_slots, sizeof(Brain *));
    match->scene_builders = memory_alloc((size_t)player_slots, sizeof(SceneBuilder *));
    match->seed = seed;
    match->player_slots = player_slots;
    match->visibility = visibility_create(match->world);
    visibility_update(match->visibility);
    return match;
}

void bot_match_destroy(BotMatch *match) {
    for (int32_t slot = 0; slot < match->player_count; slot++) {
        brain_destroy(match->brains[slot]);
        scene_builder_destroy(match->scene_builders[slot]);
    }
    visibility_destroy(match->visibility);
    world_destroy(match->world);
    arena_destroy(&match->arena);
    free(match->scene_builders);
    free(match->brains);
    free(match->inputs);
    free(match);
}

PlayerSlot bot_match_add_idler(BotMatch *match) {
    assert(match->player_count < match->player_slots);
    const PlayerSlot slot = match->player_count++;
    match->scene_builders[slot] = scene_builder_create();
    world_add_player(match->world, slot, TEAM_NONE);
    return slot;
}

PlayerSlot bot_match_add_brain(BotMatch *match, BrainSetup setup) {
    const PlayerSlot slot = bot_match_add_idler(match);
    setup.seed = hash_add(hash_add(0, match->seed), slot);
    match->brains[slot] = brain_create(setup);
    return slot;
}

PlayerSlot bot_match_add_bot(BotMatch *match, BotSkill skill, bool hold_fire) {
    return bot_match_add_brain(match, (BrainSetup){.skill = skill, .hold_fire = hold_fire});
}

const Scene *bot_match_scene(BotMatch *match, PlayerSlot slot) {
    visibility_extract(match->visibility, (Viewer){.self = slot, .watched = NO_INDEX},
                       &match->view);
    scene_builder_build(match->scene_builders[slot], &match->arena, &match->view, &match->scene);
    return &match->scene;
}

void bot_match_step_bots(BotMatch *match) {
    for (PlayerSlot slot = 0; slot < match->player_count; slot++) {
        Brain *brain = match->brains[slot];
        if (brain == NULL) {
            continue;
        }
        if (brain_is_due(brain)) {
            brain_think(brain, &match->arena, bot_match_scene(match, slot));
        }
        match->inputs[slot] = brain_act(brain, &match->arena, world_vehicle(match->world, slot));
    }
}

void bot_match_step(BotMatch *match) {
    bot_match_step_bots(match);
    bot_match_step_world(match);
}

void bot_match_step_world(BotMatch *match) {
    world_step(match->world, match->inputs);
    visibility_update(match->visibility);
}
