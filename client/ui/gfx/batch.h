// batch.h: the inside of a canvas, for this folder only. Everything here is in output pixels.
#pragma once

#include "client/ui/gfx/canvas.h"
#include "client/ui/gfx/fonts.h"
#include "client/ui/gfx/material.h"
#include "client/ui/gfx/sheet.h"
#include "client/ui/gfx/sprite.h"

enum { BATCH_MAX_VERTICES = 32768, BATCH_MAX_INDICES = BATCH_MAX_VERTICES * 3 };

typedef struct {
    SDL_Texture *texture;
    int32_t period_px; // 0 until it is made
} MaterialTexture;

struct Canvas {
    SDL_Renderer *renderer;
    bool software; // quick only at flat upright rectangles and unscaled copies
    SDL_Rect viewport;
    float scale;
    Vec2 pixels_per_window_unit;

    float art_scale; // what sprites and materials were made for; 0 if they must be made again
    int32_t frames_at_scale;
    Sheet sheet;
    SDL_Rect sprites[SPRITE_COUNT];
    MaterialTexture materials[MATERIAL_COUNT];
    Fonts *fonts;

    Vec2 origin; // of logical positions
    float opacity;
    SDL_BlendMode blend;
    CanvasStats stats;

    SDL_Texture *batch_texture;
    SDL_BlendMode batch_blend;
    int32_t vertex_count, index_count;
    SDL_Vertex vertices[BATCH_MAX_VERTICES];
    int indices[BATCH_MAX_INDICES];
};

static inline Vec2 batch_point(const Canvas *canvas, Vec2 logical) {
    return vec2_along(canvas->origin, logical, canvas->scale);
}

static inline float batch_round(float px) {
    return (float)round_to_int(px);
}

// On whole pixels, and at least one across if it has any size.
Rect batch_snap(const Canvas *canvas, Rect logical);

// Starts a mesh in one texture, or in plain colour, and returns the number of its first vertex.
int32_t batch_reserve(Canvas *canvas, SDL_Texture *texture, SDL_BlendMode blend, int32_t vertices);
int32_t batch_reserve_plain(Canvas *canvas, int32_t vertices);

static inline void batch_vertex(Canvas *canvas, Vec2 at, Vec2 uv, Color color) {
    const uint8_t alpha = (uint8_t)((float)color.a * canvas->opacity);
    canvas->vertices[canvas->vertex_count++] =
        (SDL_Vertex){{at.x, at.y}, {color.r, color.g, color.b, alpha}, {uv.x, uv.y}};
}

static inline void batch_plain_vertex(Canvas *canvas, Vec2 at, Color color) {
    batch_vertex(canvas, at, canvas->sheet.white_uv, color);
}

static inline void batch_triangle(Canvas *canvas, int32_t a, int32_t b, int32_t c) {
    int *next = &canvas->indices[canvas->index_count];
    next[0] = a;
    next[1] = b;
    next[2] = c;
    canvas->index_count += 3;
}

static inline void batch_quad(Canvas *canvas, int32_t a, int32_t b, int32_t c, int32_t d) {
    batch_triangle(canvas, a, b, c);
    batch_triangle(canvas, a, c, d);
}

void batch_fill(Canvas *canvas, Rect area, Color color);
void batch_copy(Canvas *canvas, SDL_Texture *texture, SDL_BlendMode blend, Rect uv, Rect area,
                Color tint);
// A part of the sheet.
void batch_stamp(Canvas *canvas, SDL_Rect source, Rect area, Color tint);
// Keeps an ARGB8888 picture in the sheet under `key`, and frees it. When the sheet is full, every
// stamp is dropped, so draw each one before adding another.
SDL_Rect batch_add_stamp(Canvas *canvas, uint64_t key, SDL_Surface *surface);
void batch_flush(Canvas *canvas);

// Makes the sheet anew, with every sprite in it at the present scale.
bool atlas_build(Canvas *canvas, Error *error);
void materials_release(Canvas *canvas);
