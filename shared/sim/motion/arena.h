// arena.h: all that stays fixed during an epoch, and that server and clients both know.
#pragma once

#include "sim/content/body_spec.h"
#include "sim/content/mode_spec.h"
#include "sim/content/shot_spec.h"
#include "sim/content/weapon_spec.h"
#include "sim/motion/drive.h"
#include "sim/motion/motion.h"
#include "sim/motion/shape.h"

typedef struct {
    Mode mode; // names it to people and on the wire; ask `traits` what it is like
    const ModeSpec *traits;
    Rules rules;
    Map map;

    // Derived from the above.
    LayerMask meets[LAYER_COUNT];
    Shape shapes[BODY_KIND_COUNT];
    ShotSpec shots[SHOT_KIND_COUNT];
    DriveLaw drive;
    WeaponSet weapons[BODY_KIND_COUNT]; // that each vehicle carries
    ShotKind usual_shot;                // of the usual vehicle's gun, which most launches are
    float top_enemy_speed;              // of those that drive
} Arena;

// Takes over the map.
Arena arena_create(Mode mode, const Rules *rules, Map map);
// For a mode outside mode_specs, which has no name: `mode` is MODE_COUNT.
Arena arena_create_custom(const ModeSpec *traits, const Rules *rules, Map map);
void arena_set_rules(Arena *arena, const Rules *rules);
// Safe on a zeroed arena.
void arena_destroy(Arena *arena);

static inline bool arena_layers_meet(const Arena *arena, Layer a, Layer b) {
    return (arena->meets[a] & LAYER_BIT(b)) != 0;
}

static inline bool arena_carries(const Arena *arena, BodyKind vehicle, Weapon weapon) {
    return (arena->weapons[vehicle] & WEAPON_BIT(weapon)) != 0;
}

// A vehicle's full lives or armour, or an enemy's hit points. A boss's are for one player.
int32_t arena_full_health(const Arena *arena, BodyKind kind);
// Whether a body that aims this way has a shield against a bullet that flies in that direction.
bool arena_shield_stops(const Arena *arena, BodyKind kind, float aim_rad, Vec2 direction);
// The most enemies that this map holds at once.
int32_t arena_enemy_limit(const Arena *arena);
// The score that wins, or a team's tickets, before it has grown with the players. 0 is no limit.
int32_t arena_score_limit(const Arena *arena);
