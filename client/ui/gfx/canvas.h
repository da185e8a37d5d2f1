// canvas.h: batched 2D drawing in logical units. The picture is always 1280x720, scaled to fit the
// output between black bars. shapes.h, sprite.h and text.h draw on it, in the order of the calls.
#pragma once

#include <SDL.h>

#include "base/error.h"
#include "base/vec2.h"
#include "client/ui/gfx/color.h"

enum { CANVAS_WIDTH = 1280, CANVAS_HEIGHT = 720 };
#define CANVAS_RECT ((Rect){{0, 0}, {CANVAS_WIDTH, CANVAS_HEIGHT}})

typedef struct Canvas Canvas;

// The renderer must outlive it, and have no logical size, scale or viewport of its own.
Canvas *canvas_create(SDL_Renderer *renderer, Error *error);
void canvas_destroy(Canvas *canvas);
// Call on SDL_RENDER_DEVICE_RESET, which empties every texture.
void canvas_reload(Canvas *canvas);

// Starts a black frame, and follows any change in the output's size.
void canvas_begin(Canvas *canvas);
// Hands the rest of the frame to SDL. The caller then presents it.
void canvas_end(Canvas *canvas);
// Writes the picture, without the bars. Call between canvas_end and presenting.
bool canvas_save_png(Canvas *canvas, const char *path, Error *error);

// From the window units of mouse events, and back. A point on a bar is outside CANVAS_RECT.
Vec2 canvas_from_window(const Canvas *canvas, Vec2 point);
Vec2 canvas_to_window(const Canvas *canvas, Vec2 point);

// Each of these lasts until it is set again or the frame ends.
typedef enum { BLEND_NORMAL, BLEND_ADD } Blend;
void canvas_set_blend(Canvas *canvas, Blend blend);
// CANVAS_RECT lifts the clip. The offset does not move it.
void canvas_set_clip(Canvas *canvas, Rect clip);
// Added to every position, to the nearest output pixel.
void canvas_set_offset(Canvas *canvas, Vec2 offset);
// Multiplies the alpha of all that is drawn.
void canvas_set_opacity(Canvas *canvas, float opacity);

// Since canvas_begin.
typedef struct {
    uint32_t draw_calls, triangles;
} CanvasStats;

CanvasStats canvas_stats(const Canvas *canvas);

static inline Rect rect_at(float x, float y, float width, float height) {
    return (Rect){{x, y}, {x + width, y + height}};
}

static inline Vec2 rect_size(Rect rect) {
    return vec2_sub(rect.max, rect.min);
}
