// state.h: the inside of a battle, for this folder only. A scene says where things are; what is
// remembered here tells what they have just done.
#pragma once

#include "client/ui/battle/battle.h"
#include "client/ui/battle/effects.h"
#include "client/ui/battle/looks.h"

typedef struct {
    BodyId id;
    BodyKind kind;
    Team team;
    Vec2 position, velocity;
    float heading_rad;
    uint32_t flags;
    float seen_s;
    float shown_health; // trails the true value, to show what was just lost
    float progress_lag; // progress is sent in coarse steps; this smooths them
    float progress;
    float bank;           // a plane's roll, from -1 to 1
    float rolled_px;      // turns the wheels
    float tread_px;       // driven since the last tread mark
    float smoke_s;        // since the last puff
    float gun_s, heavy_s; // left of the flash and recoil of a gun, and of anything bigger
    float dodge_s;        // since its dodge began
    float charge_s;       // since it began to glow
    float squash;         // from the side: 1 on a hard landing, -1 on a jump, then back to 0
    float fall_speed;     // the fastest since it left the ground
    bool faces_left;
} BodyMemory;

typedef struct {
    uint32_t count;
    BodyMemory items[SCENE_MAX_BODIES]; // in the scene's order
} BodyMemories;

enum { SHOT_SLOTS = 2 * SCENE_MAX_SHOTS };

typedef struct {
    uint32_t count;
    SceneShot items[SCENE_MAX_SHOTS];
    uint16_t slots[SHOT_SLOTS]; // a hash table by key: the item's number plus one, or 0
} ShotMemories;

// A few words that rise from a spot and fade.
typedef struct {
    const char *text;
    Vec2 position;
    Color color;
    float left_s;
} Popup;

enum { MAX_POPUPS = 8 };
#define POPUP_S 1.1F
#define GUN_FLASH_S 0.055F
#define HEAVY_RECOIL_S 0.22F

struct Battle {
    uint8_t colors[MAX_PLAYERS]; // each is one more than its place in the palette; 0 if not set
    Audio *audio;
    bool shakes;
    bool started; // it has seen a scene since the last reset
    Rng rng;
    double time_s;
    float shake_level; // from 0 to 1; the shake is its square
    float pain;        // from 0 to 1: red at the screen's edges
    UpgradeSet offered;
    float offer_opacity;
    MatchStatus match;
    uint32_t next_popup;
    Popup popups[MAX_POPUPS];
    BodyMemories bodies;
    ShotMemories shots;
    Particles particles;
};

// What is needed to start an effect or a sound.
typedef struct {
    Battle *battle;
    const Arena *arena;
    const Scene *scene;
} EffectContext;

void start_effect(const EffectContext *context, Effect effect, Vec2 at, float heading_rad,
                  Color color);
void start_sound(const EffectContext *context, Sound sound, Vec2 at);
// Weaker with distance.
void start_shake(const EffectContext *context, Vec2 at, float shake_level);

void track_bodies(const EffectContext *context, float frame_s);
// Call after track_bodies.
void track_shots(const EffectContext *context, float frame_s);
// NULL if the body at that index was not in the last scene.
BodyMemory *battle_body_memory(Battle *battle, uint16_t index);

// Cool for what cannot hurt the viewer, and hot for what can.
Color threat_color(const Arena *arena, const Scene *scene, Side side);
// The colour of one of a tower's or boss's shots.
Color pattern_color(ShotKind kind);

static inline float shown_progress(const SceneBody *body, const BodyMemory *memory) {
    return clamp_float(body->progress - memory->progress_lag, 0, 1);
}

static inline bool body_has(const SceneBody *body, BodyFlag flag) {
    return (body->flags & flag) != 0;
}
