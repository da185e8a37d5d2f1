// painter.h: what drawing the battlefield needs, for this folder only. Positions are the
// world's, since the canvas's offset follows the camera.
#pragma once

#include "base/angle.h"
#include "client/ui/battle/state.h"
#include "client/ui/gfx/shapes.h"

typedef struct {
    const Battle *battle;
    Canvas *canvas;
    const Arena *arena;
    const Scene *scene;
    Rect screen;        // the part of the world that shows, shake included
    Rect view;          // and a margin for what reaches into it
    float ally_opacity; // falls as team-mates' planes crowd the screen
} Painter;

// The sun is at the top left.
#define SHADOW_COLOR ((Color){6, 10, 18, 90})
#define GROUND_SHADOW ((Vec2){3, 4})
#define AIR_SHADOW ((Vec2){16, 24})
#define INK_COLOR ((Color){16, 20, 28, 255})

// An angle that turns this many times a second.
static inline float painter_spin(const Painter *painter, float hz) {
    return (float)fmod(painter->battle->time_s * (double)hz, 1) * ANGLE_TAU;
}

// Swings between 0 and 1.
static inline float painter_pulse(const Painter *painter, float hz) {
    return 0.5F + 0.5F * angle_direction(painter_spin(painter, hz)).y;
}

static inline void painter_glow(const Painter *painter, Vec2 at, float radius, Color color) {
    canvas_sprite(painter->canvas, SPRITE_GLOW, at, 0, 2 * radius / sprite_size(SPRITE_GLOW).x,
                  color);
}

// A part of a body, which turns red while the body is flashing.
void draw_part(const Painter *painter, const SceneBody *body, Sprite sprite, Vec2 at,
               float heading_rad, Vec2 scale, Color tint);

// Bodies are drawn in passes, so that each blend mode is set only a few times a frame.
typedef enum {
    PASS_SHADOW,
    PASS_GROUND,
    PASS_HOVER,
    PASS_GROUND_LIGHT,
    PASS_AIR,
    PASS_AIR_LIGHT,
    PASS_MISSILES
} Pass;

void draw_player(const Painter *painter, Pass pass, const SceneBody *body,
                 const BodyMemory *memory);
void draw_enemy(const Painter *painter, Pass pass, const SceneBody *body, const BodyMemory *memory);
// Missiles, seekers and pickups.
void draw_object(const Painter *painter, Pass pass, const SceneBody *body,
                 const BodyMemory *memory);

// What is remembered of the scene's body number `number`; nothing, if it is new.
const BodyMemory *painter_memory(const Painter *painter, uint32_t number);

void draw_objective_grounds(const Painter *painter);
void draw_flags(const Painter *painter);
void draw_players_shots(const Painter *painter);
void draw_enemy_shots(const Painter *painter);
void draw_offer(const Painter *painter);
void draw_drone(const Painter *painter, Pass pass, const SceneBody *plane);
void draw_boss_box(const Painter *painter);
// Names, bars and popups.
void draw_labels(const Painter *painter, NameSource names);
