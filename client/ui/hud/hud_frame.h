// hud_frame.h: what every part of the HUD may read while it draws.
#pragma once

#include "client/core/client.h"
#include "client/ui/battle/battle.h"
#include "client/ui/input/controls.h"
#include "client/ui/platform/timer.h"
#include "client/ui/widgets/gui.h"

enum { HUD_MARGIN = 16, RADAR_HEIGHT = 120 };

typedef struct {
    Canvas *canvas;
    const Client *client;
    const Arena *arena;
    const Scene *scene;
    const Battle *battle;
    const Bindings *bindings;
    const Controls *controls;
    Hands hands;
    Vec2 pointer; // on the canvas
    int64_t now_us;
    bool in_control; // the player is steering: no menu, chat or autopilot
    bool chatting;
    bool menu_open;
} HudFrame;

// Never NULL, even for someone who has left.
static inline const char *hud_player_name(const Client *client, PlayerSlot slot) {
    const RosterEntry *player = client_player(client, slot);
    return player != NULL ? player->name : "Someone";
}

static inline Team hud_player_team(const Client *client, PlayerSlot slot) {
    const RosterEntry *player = client_player(client, slot);
    return player != NULL ? player->team : TEAM_NONE;
}

static inline Color hud_player_color(const HudFrame *frame, PlayerSlot slot) {
    return player_color(frame->arena->mode, (Side){hud_player_team(frame->client, slot), slot});
}

static inline Device hud_device(const HudFrame *frame) {
    return frame->hands == HANDS_ON_GAMEPAD ? DEVICE_GAMEPAD : DEVICE_KEYBOARD;
}

static inline BindingText hud_key(const HudFrame *frame, Action action) {
    return bindings_label(frame->bindings, action, hud_device(frame));
}

// Swings between 0 and 1.
static inline float hud_pulse(const HudFrame *frame, int32_t period_ms) {
    const int64_t period_us = (int64_t)period_ms * US_PER_MS;
    return 0.5F + 0.5F * sinf(ANGLE_TAU * (float)(frame->now_us % period_us) / (float)period_us);
}

// The opacity of something that appeared at `since_us` and lasts this long.
static inline float hud_fade(const HudFrame *frame, int64_t since_us, float lasts_s) {
    return clamp_float((lasts_s - seconds_between(since_us, frame->now_us)) * 2, 0, 1);
}

// The opacity of a panel, which fades as the player's vehicle goes under it.
static inline float hud_panel_opacity(const HudFrame *frame, Rect rect) {
    const Vec2 own = vec2_sub(frame->scene->vehicle.position, frame->scene->camera.min);
    const float gap = frame->scene->alive ? vec2_distance(own, rect_clamp(rect, own)) : INFINITY;
    return clamp_float(0.35F + gap / 80, 0, 1);
}
