// panels.h: the parts of the HUD that keep no state of their own.
#pragma once

#include "client/ui/hud/hud_frame.h"
#include "client/ui/profile/logbook.h"

// vitals.c
void hud_draw_vitals(const HudFrame *frame);
void hud_draw_match_status(const HudFrame *frame);
void hud_draw_weapons(const HudFrame *frame);

// markers.c
void hud_draw_markers(const HudFrame *frame);
void hud_draw_lock(const HudFrame *frame);
void hud_draw_crosshair(const HudFrame *frame);
// The nearest missile that chases the player, or NULL.
const SceneBody *hud_find_pursuer(const Scene *scene);
void hud_draw_missile_warning(const HudFrame *frame);

// radar.c
void hud_draw_radar(const HudFrame *frame);
// False for what gets neither a marker nor a dot.
bool hud_blip_of(const Scene *scene, const SceneBody *body, BlipKind *kind);
Color hud_blip_color(BlipKind kind);

// scoreboard.c; during the results it announces them too.
void hud_draw_scoreboard(const HudFrame *frame);

// hints.c
void hud_draw_lesson(const HudFrame *frame, Lesson lesson, float opacity);
void hud_draw_touch_controls(const HudFrame *frame);
// Why the player has no vehicle, and what they can do meanwhile.
void hud_draw_waiting(const HudFrame *frame);
