// sprite.h: the pictures in data/sprites, rasterised for the screen's scale.
#pragma once

#include "client/ui/gfx/canvas.h"
#include "client/ui/gfx/sprite_list.h"

#define SPRITE_ENUMERATOR(id, file, width, height, zoom) SPRITE_##id,
typedef enum { SPRITE_LIST(SPRITE_ENUMERATOR) SPRITE_COUNT } Sprite;
#undef SPRITE_ENUMERATOR

// Its own size, in logical units.
Vec2 sprite_size(Sprite sprite);

// Upright and centred, `size` along its longer side, and crisp at any size. A tint multiplies the
// picture, so COLOR_WHITE leaves it as drawn.
void canvas_icon(Canvas *canvas, Sprite sprite, Vec2 centre, float size, Color tint);
// Turned about its centre and scaled from its own size. Use this one for sizes that change.
void canvas_sprite(Canvas *canvas, Sprite sprite, Vec2 centre, float heading_rad, float scale,
                   Color tint);
// The same, with a unit vector for the heading and a scale for each axis; a negative one mirrors.
void canvas_sprite_along(Canvas *canvas, Sprite sprite, Vec2 centre, Vec2 direction, Vec2 scale,
                         Color tint);
// Fills a rectangle, to whole pixels, so that tiles meet with no seam.
void canvas_tile(Canvas *canvas, Sprite sprite, Rect rect, Color tint);

// For SDL_SetWindowIcon. The caller frees it. NULL on failure.
SDL_Surface *sprite_app_icon(int side_px);
// An ARGB8888 picture of the sprite, stretched to that size. The caller frees it. NULL on failure.
SDL_Surface *sprite_rasterise(Sprite sprite, int width_px, int height_px);
