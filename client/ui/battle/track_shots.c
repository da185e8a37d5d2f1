// Shots raise no events. Their firing, bouncing and ending show in how one scene differs from the
// last.
#include "client/ui/battle/state.h"

#include "base/angle.h"
#include "base/hash.h"

// Another player's shell is first seen a round trip after it was fired. Anything older has only
// come into view.
#define FRESH_SHELL_S 0.35F
#define FRESH_BULLET_S 0.1F
#define BOUNCE_COSINE 0.93F
#define STREAK_SPACING_PX 7.0F
// When a boss dies, all its shots end at once.
enum { MAX_ENDINGS_PER_FRAME = 48, MAX_STREAKS_PER_SHOT = 4 };

// The slot that holds the shot, or the free one where it belongs.
static size_t find_slot(const ShotMemories *memories, const SceneShot *shot) {
    size_t slot = hash_add(0, shot->key) % SHOT_SLOTS;
    while (memories->slots[slot] != 0 &&
           memories->items[memories->slots[slot] - 1].key != shot->key) {
        slot = (slot + 1) % SHOT_SLOTS;
    }
    return slot;
}

static Color shot_color(const EffectContext *context, const SceneShot *shot) {
    return shot_kind_is_hostile(shot->kind)
               ? pattern_color(shot->kind)
               : threat_color(context->arena, context->scene, shot->side);
}

static void show_firing(const EffectContext *context, const SceneShot *shot) {
    BodyMemory *owner = battle_body_memory(context->battle, shot->side.owner);
    const float heading_rad = angle_of(shot->velocity);
    if (shot_rows[shot->kind].life_s > 0) { // an upgrade's, which may start far from the guns
        start_sound(context, shot_rows[shot->kind].count > 1 ? SOUND_SIDEARM : SOUND_RICOCHET,
                    shot->muzzle);
    } else if (shot_kind_is_bullet(shot->kind)) {
        start_sound(context, SOUND_GUN, shot->muzzle);
        if (owner != NULL) {
            owner->gun_s = GUN_FLASH_S;
        }
    } else if (shot_kind_is_shell(shot->kind)) {
        start_sound(context, SOUND_CANNON, shot->muzzle);
        start_effect(context, EFFECT_MUZZLE, shot->muzzle, heading_rad, color_hex(0xB07838));
        if (owner != NULL) {
            owner->heavy_s = HEAVY_RECOIL_S;
        }
        if (shot->side.owner == context->scene->self) {
            start_shake(context, shot->muzzle, 0.42F);
        }
    } else if (shot_rows[shot->kind].family == FAMILY_TOWER) {
        start_sound(context, SOUND_TOWER_SHOT, shot->muzzle);
        start_effect(context, EFFECT_MUZZLE, shot->muzzle, heading_rad, pattern_color(shot->kind));
    } else if (shot->kind == SHOT_REAIMED) {
        start_sound(context, SOUND_BOUNCE, shot->muzzle);
        start_effect(context, EFFECT_BOUNCE, shot->muzzle, heading_rad, pattern_color(shot->kind));
    } else {
        start_sound(context, SOUND_PATTERN, shot->muzzle);
        start_effect(context, EFFECT_FIZZLE, shot->muzzle, 0, pattern_color(shot->kind));
    }
}

// Reflection flips one part of the velocity at a stroke, which no curve or fall does.
static bool has_bounced(const EffectContext *context, const SceneShot *before,
                        const SceneShot *shot) {
    const bool can_bounce =
        shot_kind_is_shell(shot->kind) || context->arena->shots[shot->kind].law.edges != 0;
    const bool flipped =
        before->velocity.x * shot->velocity.x < 0 || before->velocity.y * shot->velocity.y < 0;
    if (!can_bounce || !flipped ||
        vec2_dot(vec2_unit(before->velocity), vec2_unit(shot->velocity)) > BOUNCE_COSINE) {
        return false;
    }
    const float reach = vec2_distance(before->position, shot->position) + TILE_PX / 2.0F;
    return !shot_kind_is_shell(shot->kind) ||
           map_box_hits_wall(&context->arena->map, rect_around(shot->position, reach, reach));
}

static void show_flight(const EffectContext *context, const SceneShot *before,
                        const SceneShot *shot) {
    if (has_bounced(context, before, shot)) {
        const bool shell = shot_kind_is_shell(shot->kind);
        start_effect(context, shell ? EFFECT_BOUNCE : EFFECT_SPARKS, shot->position,
                     angle_of(shot->velocity), shot_color(context, shot));
        start_sound(context, shell ? SOUND_BOUNCE : SOUND_RICOCHET, shot->position);
    }
    if (shot_kind_is_shell(shot->kind)) {
        const float puffs = vec2_distance(before->position, shot->position) / STREAK_SPACING_PX;
        const int32_t count = (int32_t)min_float(puffs + rng_float(&context->battle->rng, 0, 1),
                                                 MAX_STREAKS_PER_SHOT);
        for (int32_t i = 0; i < count; i++) {
            start_effect(context, EFFECT_STREAK,
                         vec2_lerp(before->position, shot->position, (float)i / (float)count), 0,
                         color_fade(shot_color(context, shot), 0.6F));
        }
    }
}

// Returns whether there was anything to show.
static bool show_ending(const EffectContext *context, const SceneShot *shot, float frame_s) {
    if (!rect_contains(context->scene->camera, shot->position)) {
        return false;
    }
    const Arena *arena = context->arena;
    const Vec2 ahead = vec2_along(shot->position, shot->velocity, frame_s + 2 * TICK_S);
    const WallHit wall = arena_layers_meet(arena, arena->shots[shot->kind].layer, LAYER_WALLS)
                             ? map_raycast(&arena->map, shot->position, ahead)
                             : (WallHit){0};
    const Vec2 at = vec2_lerp(shot->position, ahead, wall.share * (float)wall.hit);
    if (shot_kind_is_shell(shot->kind)) {
        start_effect(context, EFFECT_BLAST, at, 0, COLOR_WHITE);
        start_sound(context, SOUND_BLAST, at);
    } else if (wall.hit) {
        const Vec2 back =
            wall.across_x ? (Vec2){-shot->velocity.x, 0} : (Vec2){0, -shot->velocity.y};
        start_effect(context, EFFECT_SPARKS, at, angle_of(back), shot_color(context, shot));
        start_sound(context, SOUND_RICOCHET, at);
    } else if (shot_kind_is_bullet(shot->kind)) {
        return false;
    } else {
        start_effect(context, EFFECT_FIZZLE, at, 0, shot_color(context, shot));
    }
    return true;
}

static void remember(ShotMemories *memories, const Scene *scene) {
    memories->count = scene->shot_count;
    memcpy(memories->items, scene->shots, scene->shot_count * sizeof scene->shots[0]);
    memset(memories->slots, 0, sizeof memories->slots);
    for (uint32_t i = 0; i < scene->shot_count; i++) {
        memories->slots[find_slot(memories, &scene->shots[i])] = (uint16_t)(i + 1);
    }
}

void track_shots(const EffectContext *context, float frame_s) {
    const Scene *scene = context->scene;
    ShotMemories *memories = &context->battle->shots;
    // A pause moves every launch along with the clock, which gives each shot another key.
    if (scene->match.paused || context->battle->match.paused) {
        remember(memories, scene);
        return;
    }
    bool still_flying[SCENE_MAX_SHOTS] = {false};
    for (uint32_t i = 0; i < scene->shot_count; i++) {
        const SceneShot *shot = &scene->shots[i];
        const uint16_t number = memories->slots[find_slot(memories, shot)];
        const float fresh_s = shot_kind_is_bullet(shot->kind) ? FRESH_BULLET_S : FRESH_SHELL_S;
        if (number != 0) {
            still_flying[number - 1] = true;
            show_flight(context, &memories->items[number - 1], shot);
        } else if (shot->age_s <= fresh_s + frame_s && context->battle->started) {
            show_firing(context, shot);
        }
    }
    int32_t endings = 0;
    for (uint32_t i = 0; i < memories->count && endings < MAX_ENDINGS_PER_FRAME; i++) {
        endings += !still_flying[i] && show_ending(context, &memories->items[i], frame_s);
    }
    remember(memories, scene);
}
