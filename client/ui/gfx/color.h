// color.h: colours with straight alpha, and those that tell players and teams apart.
#pragma once

#include "base/scalar.h"
#include "sim/content/kinds.h"

typedef struct {
    uint8_t r, g, b, a;
} Color;

// An initialiser from 0xRRGGBB, for tables.
#define COLOR_INIT(hex)                                                                            \
    { (uint8_t)((hex) >> 16), (uint8_t)((hex) >> 8 & 255), (hex)&255, 255 }

#define COLOR_WHITE ((Color){255, 255, 255, 255})
#define COLOR_BLACK ((Color){0, 0, 0, 255})

// From 0xRRGGBB.
static inline Color color_hex(uint32_t hex) {
    return (Color){(uint8_t)(hex >> 16), (uint8_t)(hex >> 8), (uint8_t)hex, 255};
}

// Multiplies the alpha by an opacity from 0 to 1.
static inline Color color_fade(Color color, float opacity) {
    color.a = (uint8_t)((float)color.a * clamp_float(opacity, 0, 1) + 0.5F);
    return color;
}

Color color_mix(Color from, Color to, float share);

// Blue, red, the enemy's orange, or a neutral grey.
Color team_color(Team team);
// Their team's in MODE_TEAMS; otherwise one of twelve, by slot. All are readable on a dark panel.
Color player_color(Mode mode, Side side);
Color pickup_color(PickupKind kind);
