// fonts.h: lays out a line in the system's fonts, each character in the first that has it.
#pragma once

#include <SDL.h>

#include "base/error.h"
#include "base/hash.h"
#include "client/ui/gfx/text_line.h"

#define FONT_CAPITAL_HEIGHT 0.72F // as a share of the size

typedef struct Fonts Fonts;

typedef struct {
    int32_t size_px;
    bool bold;
} FontChoice;

Fonts *fonts_create(Error *error);
void fonts_destroy(Fonts *fonts);

// The same for lines that look the same.
static inline uint64_t fonts_key(FontChoice choice, TextLine line) {
    const uint64_t look = (uint64_t)choice.size_px << 33 | (uint64_t)choice.bold << 32;
    const uint64_t place = (uint64_t)line.from << 32 | line.to;
    return hash_bytes(hash_add(hash_add(line.length, look), place), line.paragraph, line.length);
}

int32_t fonts_measure(Fonts *fonts, FontChoice choice, TextLine line);
// How far from the line's left end a caret at `offset` stands: beside the character before it.
int32_t fonts_caret_px(Fonts *fonts, FontChoice choice, TextLine line, size_t offset);
// White on clear, in ARGB8888, with `margin_px` to each side and a capital's middle half way down.
// It is cut off at `max_width_px`. NULL on failure.
SDL_Surface *fonts_render(Fonts *fonts, FontChoice choice, TextLine line, int32_t margin_px,
                          int32_t max_width_px);
