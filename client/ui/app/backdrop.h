// backdrop.h: the bot match behind the menus, run right here with no server.
#pragma once

#include "client/ui/gfx/canvas.h"

typedef struct Backdrop Backdrop;

Backdrop *backdrop_create(uint64_t seed);
// Safe on NULL.
void backdrop_destroy(Backdrop *backdrop);
void backdrop_advance(Backdrop *backdrop, float frame_s);
void backdrop_draw(const Backdrop *backdrop, Canvas *canvas);
