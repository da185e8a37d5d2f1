// arena.h: all that stays fixed during an epoch, and that server and clients both know.
#pragma once

#include "sim/content/shot_spec.h"
#include "sim/motion/drive.h"
#include "sim/motion/shape.h"

typedef struct {
    Mode mode;
    Rules rules;
    Map map;

    // Derived from the above.
    LayerMask meets[LAYER_COUNT];
    Shape shapes[BODY_KIND_COUNT];
    ShotSpec shots[SHOT_KIND_COUNT];
    DriveLaw drive;
} Arena;

// Takes over the map.
Arena arena_create(Mode mode, const Rules *rules, Map map);
void arena_set_rules(Arena *arena, const Rules *rules);
// Safe on a zeroed arena.
void arena_destroy(Arena *arena);

static inline bool arena_layers_meet(const Arena *arena, Layer a, Layer b) {
    return (arena->meets[a] & LAYER_BIT(b)) != 0;
}

static inline Layer body_layer(BodyKind kind) {
    static const Layer layers[BODY_KIND_COUNT] = {
        [BODY_PLANE] = LAYER_PLAYER,    [BODY_PLAYER_TANK] = LAYER_PLAYER,
        [BODY_WRECK] = LAYER_WRECKS,    [BODY_TANK] = LAYER_ENEMIES,
        [BODY_TOWER] = LAYER_ENEMIES,   [BODY_LAUNCHER] = LAYER_ENEMIES,
        [BODY_BOSS] = LAYER_ENEMIES,    [BODY_MISSILE] = LAYER_MISSILES,
        [BODY_SEEKER] = LAYER_MISSILES, [BODY_PICKUP] = LAYER_PICKUPS};
    return layers[kind];
}

// A vehicle's full lives or armour, or an enemy's hit points. A boss's are for one player.
int32_t arena_full_health(const Arena *arena, BodyKind kind);
// How long a weapon takes to reload; the gun is quicker with PICKUP_RAPID.
int32_t arena_reload_ticks(const Arena *arena, Weapon weapon, PickupKind power);
