// theme.h: the colours, type and panels that the menus and the HUD share.
#pragma once

#include "client/ui/gfx/shapes.h"
#include "client/ui/gfx/sprite.h"
#include "client/ui/gfx/text.h"
#include "sim/motion/map.h"

#define THEME_INK ((Color){242, 245, 250, 255})
#define THEME_MUTED ((Color){158, 171, 193, 255})
#define THEME_FAINT ((Color){104, 117, 141, 255})
#define THEME_NIGHT ((Color){10, 14, 24, 255})
#define THEME_PANEL ((Color){18, 25, 40, 255})
#define THEME_ROW ((Color){33, 44, 68, 255})
#define THEME_ACCENT ((Color){255, 186, 59, 255})
#define THEME_DANGER ((Color){255, 94, 84, 255})
#define THEME_GOOD ((Color){112, 224, 140, 255})

enum { THEME_RADIUS = 8 };

static inline TextStyle style_plain(float size, Color color, Align align) {
    return (TextStyle){.size = size, .color = color, .align = align};
}

static inline TextStyle style_bold(float size, Color color, Align align) {
    return (TextStyle){.size = size, .color = color, .align = align, .bold = true};
}

// For text that lies straight on the battlefield.
static inline TextStyle style_shadowed(TextStyle style) {
    style.shadow = true;
    return style;
}

static inline TextStyle style_within(TextStyle style, float max_width) {
    style.max_width = max_width;
    return style;
}

// A point half way up a rectangle, `inset` from its left or right side.
static inline Vec2 rect_left(Rect rect, float inset) {
    return (Vec2){rect.min.x + inset, rect_centre(rect).y};
}

static inline Vec2 rect_right(Rect rect, float inset) {
    return (Vec2){rect.max.x - inset, rect_centre(rect).y};
}

// Cuts a row off the top of `area`, and leaves a gap under it.
static inline Rect rect_take_row(Rect *area, float height, float gap) {
    const Rect row = {area->min, {area->max.x, area->min.y + height}};
    area->min.y += height + gap;
    return row;
}

// One of `count` equal columns.
static inline Rect rect_column(Rect area, uint32_t index, uint32_t count, float gap) {
    const float pitch = (rect_size(area).x + gap) / (float)count;
    return rect_at(area.min.x + pitch * (float)index, area.min.y, pitch - gap, rect_size(area).y);
}

// A solid card, for menus and the scoreboard.
void theme_card(Canvas *canvas, Rect rect);
// A see-through plate, for the HUD.
void theme_plate(Canvas *canvas, Rect rect);
void theme_bar(Canvas *canvas, Rect rect, float share, Color color);
// A key or button's name on a cap that starts at `left`. Both return its width.
float theme_keycap(Canvas *canvas, Vec2 left, const char *label);
float theme_keycap_width(Canvas *canvas, const char *label);
Color theme_ping_color(float ping_ms);

typedef struct {
    char text[MAP_NAME_BYTES];
} MapTitle;

// A map's name with a capital.
MapTitle theme_map_title(const char *name);
