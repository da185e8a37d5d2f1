// color.h: colours with straight alpha.
#pragma once

#include "base/scalar.h"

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
