// system_text.h: text drawn by a system that picks the fonts and shapes the letters itself.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Characters in a row that share a direction.
typedef struct {
    char *text;
    int32_t size_px;
    bool bold, right_to_left;
    int32_t x, baseline; // where it is painted
} SystemText;

int32_t system_text_width(const SystemText *run);
// Fills the picture, white on clear, in ARGB8888, with no gap between rows.
void system_text_paint(const SystemText *runs, size_t count, uint32_t *pixels, int32_t width,
                       int32_t height);
