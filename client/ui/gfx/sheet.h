// sheet.h: the one texture that holds the sprites and, in the room that is left, a cache of
// "stamps": lines of text, icons and corners, each made for its exact size on screen.
#pragma once

#include <SDL.h>

#include "base/vec2.h"

enum { SHEET_STAMP_SLOTS = 4096, SHEET_MAX_SHELVES = 256, SHEET_BORDER_PX = 1 };

typedef struct {
    int32_t y, height, used_width;
} Shelf;

typedef struct {
    uint64_t key;
    SDL_Rect place; // empty in a free slot
} Stamp;

typedef struct {
    SDL_Texture *texture;
    int32_t side_px;
    SDL_Rect white; // a patch for plain colour
    Vec2 white_uv;  // its middle
    int32_t shelf_count, kept_shelves, stamp_count;
    Shelf shelves[SHEET_MAX_SHELVES];
    Stamp stamps[SHEET_STAMP_SLOTS];
} Sheet;

// Replaces what the sheet held. The side must be a power of two.
bool sheet_open(Sheet *sheet, SDL_Renderer *renderer, int32_t side_px, SDL_ScaleMode filter);
void sheet_close(Sheet *sheet);

// Copies in an ARGB8888 picture. False if there is no room.
bool sheet_add(Sheet *sheet, const SDL_Surface *surface, SDL_Rect *place);
// What has been added so far stays when the stamps are dropped.
void sheet_keep(Sheet *sheet);

bool sheet_add_stamp(Sheet *sheet, uint64_t key, const SDL_Surface *surface, SDL_Rect *place);
bool sheet_find_stamp(const Sheet *sheet, uint64_t key, SDL_Rect *place);
void sheet_drop_stamps(Sheet *sheet);

static inline Rect sheet_uv(const Sheet *sheet, SDL_Rect place) {
    const float texel = 1 / (float)sheet->side_px;
    return (Rect){{(float)place.x * texel, (float)place.y * texel},
                  {(float)(place.x + place.w) * texel, (float)(place.y + place.h) * texel}};
}

// A clear ARGB8888 picture, or NULL.
static inline SDL_Surface *surface_create(int32_t width, int32_t height) {
    return SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_ARGB8888);
}

static inline uint32_t *surface_row(const SDL_Surface *surface, int32_t y) {
    return (uint32_t *)surface->pixels + (ptrdiff_t)y * (surface->pitch / 4);
}
