// hud_context.h: what every part of the HUD may read while it draws.
#pragma once

#include "client/core/client.h"
#include "client/ui/battle/battle.h"
#include "client/ui/battle/looks.h"
#include "client/ui/hud/cover.h"
#include "client/ui/input/controls.h"
#include "client/ui/widgets/gui.h"
#include "platform/clock.h"

enum { HUD_MARGIN = 16, RADAR_HEIGHT = 120 };

typedef struct {
    Canvas *canvas;
    const Client *client;
    const Arena *arena;
    const Scene *scene;
    const Battle *battle;
    const Bindings *bindings;
    const Controls *controls;
    const Cover *cover;
    DeviceInUse in_use;
    Vec2 pointer; // on the canvas
    int64_t now_us;
    bool in_control; // the player is steering: no menu, chat or autopilot
    bool chatting;
    bool menu_open;
    bool is_host; // the server is our own
    bool is_solo; // and nobody can join it
    bool is_replay;
} HudContext;

// Never NULL, even for someone who has left.
static inline const char *hud_player_name(const Client *client, PlayerSlot slot) {
    const RosterEntry *player = client_player(client, slot);
    return player != NULL ? player->name : "Someone";
}

static inline Team hud_player_team(const Client *client, PlayerSlot slot) {
    const RosterEntry *player = client_player(client, slot);
    return player != NULL ? player->team : TEAM_NONE;
}

static inline BodyKind hud_vehicle_kind(const HudContext *context) {
    return scene_vehicle_kind(context->scene, context->arena);
}

static inline Color hud_player_color(const HudContext *context, PlayerSlot slot) {
    const RosterEntry *player = client_player(context->client, slot);
    return player_color(context->arena, (Side){hud_player_team(context->client, slot), slot},
                        player != NULL ? player->color : 0);
}

// The preset's name in the mode that it was made for, and otherwise the mode's.
static inline const char *hud_game_title(const Arena *arena) {
    const PresetSpec *preset = &preset_specs[arena->rules.preset];
    return arena->rules.preset != PRESET_NONE && preset->mode == arena->mode ? preset->title
                                                                             : arena->traits->title;
}

static inline Device hud_device(const HudContext *context) {
    return context->in_use == USING_GAMEPAD ? DEVICE_GAMEPAD : DEVICE_KEYBOARD;
}

static inline BindingText hud_key(const HudContext *context, Action action) {
    return bindings_label(context->bindings, action, hud_device(context));
}

// Whose control to name for the dodge. A gamepad's jump button is the easier, where it serves.
static inline Action hud_dodge_action(const HudContext *context) {
    const bool jump_serves = context->in_use == USING_GAMEPAD && !context->arena->map.side_view &&
                             hud_key(context, ACTION_JUMP).text[0] != '\0';
    return jump_serves ? ACTION_JUMP : ACTION_DODGE;
}

// Swings between 0 and 1.
static inline float hud_pulse(const HudContext *context, int32_t period_ms) {
    const int64_t period_us = (int64_t)period_ms * US_PER_MS;
    return 0.5F + 0.5F * sinf(ANGLE_TAU * (float)(context->now_us % period_us) / (float)period_us);
}

// The opacity of something that appeared at `since_us` and lasts this long.
static inline float hud_fade(const HudContext *context, int64_t since_us, float lasts_s) {
    return clamp_float((lasts_s - seconds_between(since_us, context->now_us)) * 2, 0, 1);
}

// The opacity of a panel that must be read, which fades only over the player's own vehicle.
static inline float hud_notice_opacity(const HudContext *context, Rect rect) {
    const Vec2 own = vec2_sub(context->scene->vehicle.position, context->scene->camera.min);
    const float gap = context->scene->alive ? vec2_distance(own, rect_clamp(rect, own)) : INFINITY;
    return min_float(0.2F + gap / 70, 1);
}

// The opacity of any other, which also fades over other vehicles, and a little over shots.
static inline float hud_panel_opacity(const HudContext *context, Rect rect) {
    const float faded = max_float(0.5F * cover_under(&context->cover->vehicles, rect),
                                  0.3F * cover_under(&context->cover->shots, rect));
    return min_float(hud_notice_opacity(context, rect), 1 - faded);
}
