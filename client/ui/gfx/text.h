// text.h: UTF-8 text in any script for which the system has a font, in either direction.
#pragma once

#include "client/ui/gfx/canvas.h"

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

typedef struct {
    float size; // of the font, in logical units
    Color color;
    Align align;
    bool bold;
    bool shadow;     // a dark edge, for text over the battlefield
    float max_width; // longer text ends in an ellipsis; 0 for no limit
} TextStyle;

// One line. `at` is its left end, centre or right end, half way up a capital. Returns its width.
float canvas_text(Canvas *canvas, Vec2 at, TextStyle style, const char *text);
float canvas_textf(Canvas *canvas, Vec2 at, TextStyle style, const char *format, ...)
    PRINTF_LIKE(4, 5);
float canvas_text_width(Canvas *canvas, TextStyle style, const char *text);
// How far from the left end of the whole line a caret at byte `offset` stands.
float canvas_text_caret(Canvas *canvas, TextStyle style, const char *text, size_t offset);

// Lines of at most `style.max_width`, broken at newlines, at spaces or else between characters.
// `at` places the first line as in canvas_text. Both return the height of all the lines.
float canvas_paragraph(Canvas *canvas, Vec2 at, TextStyle style, const char *text);
float canvas_paragraph_height(Canvas *canvas, TextStyle style, const char *text);

static inline float text_line_height(TextStyle style) {
    return style.size * 1.35F;
}
