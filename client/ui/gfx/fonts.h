// fonts.h: lays out a line in the system's fonts, each character in the first that has it.
#pragma once

#include <SDL.h>

#include "base/error.h"

typedef struct Fonts Fonts;

typedef struct {
    int32_t size_px;
    bool bold;
} FontChoice;

Fonts *fonts_create(Error *error);
void fonts_destroy(Fonts *fonts);

// Bytes that are not UTF-8 come out as replacement characters.
int32_t fonts_measure(Fonts *fonts, FontChoice choice, const char *text, size_t length);
// White on clear, in ARGB8888, with `margin_px` to each side and a capital's middle half way down.
// It is cut off at `max_width_px`. NULL on failure.
SDL_Surface *fonts_render(Fonts *fonts, FontChoice choice, const char *text, size_t length,
                          int32_t margin_px, int32_t max_width_px);
