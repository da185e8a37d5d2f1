// senses.h: picks out of a scene what a bot cares about. Nothing beyond the camera counts.
#pragma once

#include "ai/mission.h"
#include "ai/skill.h"
#include "sim/view/scene.h"

enum { THINK_TICKS = 6, THOUGHTS_PER_S = TICKS_PER_S / THINK_TICKS, SHORTLIST_MAX = 6 };

// The few nearest of some kind of body, nearest first.
typedef struct {
    int32_t count;
    const SceneBody *bodies[SHORTLIST_MAX];
    float distances_px[SHORTLIST_MAX];
} Shortlist;

// Good for one thought: it points into the scene.
typedef struct {
    const Arena *arena;
    const Scene *scene;
    const SkillSpec *skill;
    uint64_t seed;
    Vec2 position;
    Side side;
    WeaponSet weapons; // that it carries and is willing to use
    Mission mission;
    bool may_dodge;
    bool hurt;
    int32_t friends_in_view;
    Shortlist foes, friends, missiles, pickups, wrecks;
} Senses;

// The scene's player must be alive.
void senses_read(Senses *senses, const Arena *arena, const Scene *scene, const SkillSpec *skill,
                 uint64_t seed);

// Whether the bot fails to notice the shot or missile with this key. The answer never changes.
bool senses_overlook(const Senses *senses, uint32_t key);

// Whether a bullet would get there. In some modes, bullets fly over walls.
bool senses_clear_shot(const Senses *senses, Vec2 to);

// The nearest radar blip of a kind; false if there is none.
bool senses_nearest_blip(const Senses *senses, BlipKind kind, Vec2 *position);

// The nearest pickup worth the detour, or NULL.
const SceneBody *senses_wanted_pickup(const Senses *senses);
