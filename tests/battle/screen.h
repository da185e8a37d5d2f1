// screen.h: a canvas on SDL's software renderer, whose pixels a test can read.
#pragma once

#include "client/ui/gfx/canvas.h"

typedef struct {
    SDL_Window *window;
    SDL_Renderer *renderer;
    Canvas *canvas;
    int32_t width, height;
    Color *pixels;   // of the last frame
    Color *baseline; // of the frame that was last kept
} Screen;

Screen screen_open(int32_t width, int32_t height);
void screen_close(Screen *screen);
void screen_resize(Screen *screen, int32_t width, int32_t height);

// Ends the canvas's frame and reads it.
void screen_capture(Screen *screen);
void screen_keep_as_baseline(Screen *screen);
Color screen_pixel(const Screen *screen, int32_t x, int32_t y);

// The pixels that differ from the baseline, which at first is black.
typedef struct {
    int32_t count;
    Rect bounds;
    Color mean;
} Change;

Change screen_change(const Screen *screen);
