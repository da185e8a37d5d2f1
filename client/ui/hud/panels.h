// panels.h: the parts of the HUD that keep no state of their own.
#pragma once

#include "client/ui/hud/hud_context.h"
#include "client/ui/hud/kill_feed.h"
#include "client/ui/profile/logbook.h"

enum { VITALS_ROW = 32 };

typedef struct {
    char number[12]; // empty before the first wave
    char remark[16]; // in smaller type, after it
} WaveLabel;

// vitals.c
WaveLabel hud_wave_label(uint32_t wave, const Rules *rules);
void hud_draw_vitals(const HudContext *context);
void hud_draw_match_status(const HudContext *context);

// dials.c
void hud_draw_weapons(const HudContext *context);

// campaign.c
const char *hud_wave_remark(const Rules *rules, int32_t wave);
void hud_draw_upgrades(const HudContext *context);
// The middle of the upgrades on offer, on the canvas. False if there are none.
bool hud_find_offer(const HudContext *context, Vec2 *centre);

// markers.c
void hud_draw_markers(const HudContext *context);
void hud_draw_crosshair(const HudContext *context);

// targeting.c
typedef enum { PERIL_NONE, PERIL_LOCK, PERIL_MISSILE } Peril;
// `acquiring_s` is how long the next lock has been in the making.
void hud_draw_locks(const HudContext *context, float acquiring_s);
// A line from whoever is locking on, and a ring round each missile that a dodge would shake off.
void hud_draw_threats(const HudContext *context);
Peril hud_peril(const HudContext *context);
// The nearest missile that chases the player, or NULL.
const SceneBody *hud_find_pursuer(const Scene *scene);
void hud_draw_warning(const HudContext *context, Peril peril);

// radar.c
void hud_draw_radar(const HudContext *context);
// False for what gets neither a marker nor a dot.
bool hud_blip_of(const Scene *scene, const SceneBody *body, BlipKind *kind);
Color hud_blip_color(const HudContext *context, BlipKind kind);

typedef struct {
    char text[NAME_BYTES + 32];
    Color color;
} Headline;

// scoreboard.c
Headline hud_result_headline(const HudContext *context);
// The rank to show for a place in the table, from 1. Equal scores share one.
uint32_t hud_shared_rank(const Scoreboard *board, uint32_t place, uint32_t score);
// The standing and at most this many rows, the player's own among them. Teams are apart.
void hud_draw_final_table(const HudContext *context, Vec2 corner, float width, uint32_t most_rows);
void hud_draw_scoreboard(const HudContext *context);

// hints.c
void hud_draw_hints(const HudContext *context, ControlScheme scheme, float left_s, bool on_left);
void hud_draw_touch_controls(const HudContext *context);
// Why the player has no vehicle, and what they can do meanwhile.
void hud_draw_waiting(const HudContext *context, const KillFeed *feed);
