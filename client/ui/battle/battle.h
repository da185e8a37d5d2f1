// battle.h: all that a player sees and hears of the battlefield. The HUD is drawn over it.
//
// Every frame: battle_event for each new event, battle_advance, then battle_draw.
#pragma once

#include "client/ui/audio/audio.h"
#include "client/ui/gfx/canvas.h"
#include "sim/view/event.h"
#include "sim/view/scene.h"

typedef struct Battle Battle;

// With a NULL `audio` it is silent, as behind a menu.
Battle *battle_create(Audio *audio);
void battle_destroy(Battle *battle);
// Call on a new epoch or server. Forgets every effect, mark and shot.
void battle_reset(Battle *battle);
// On at first.
void battle_set_shake(Battle *battle, bool enabled);

// Which of the palette a player wears. At first it follows from their slot.
void battle_set_color(Battle *battle, PlayerSlot slot, uint32_t color);
Color battle_player_color(const Battle *battle, const Arena *arena, Side side);

void battle_event(Battle *battle, const Arena *arena, const Scene *scene, const Event *event);
// Moves effects on, and starts those that follow from how the scene changed.
void battle_advance(Battle *battle, const Arena *arena, const Scene *scene, float frame_s);

// Zeroed shows no names. `find` may return NULL.
typedef struct {
    const char *(*find)(void *context, PlayerSlot slot);
    void *context;
} NameSource;

// Covers the whole canvas.
void battle_draw(const Battle *battle, Canvas *canvas, const Arena *arena, const Scene *scene,
                 NameSource names);

// Where a point of the world is drawn, shake included. Aim by `scene->camera`, which is steady.
Vec2 battle_to_canvas(const Battle *battle, const Scene *scene, Vec2 world);
