#include "client/ui/gfx/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"
#include "client/ui/gfx/batch.h"
#include "client/ui/gfx/bidi.h"

enum { LINE_BYTES = 1024, MAX_SIZE_PX = 400 };
#define ELLIPSIS "\xE2\x80\xA6"

static FontChoice choose_font(const Canvas *canvas, TextStyle style) {
    return (FontChoice){clamp_int(round_to_int(style.size * canvas->scale), 1, MAX_SIZE_PX),
                        style.bold};
}

static float measure(Canvas *canvas, TextStyle style, const char *text, size_t length) {
    const TextLine line = text_line_whole(text, length);
    return (float)fonts_measure(canvas->fonts, choose_font(canvas, style), line) / canvas->scale;
}

static bool continues_character(char byte) {
    return ((uint8_t)byte & 0xC0) == 0x80;
}

// The most bytes, in whole characters, that fit in `width`.
static size_t fitting_bytes(Canvas *canvas, TextStyle style, const char *text, size_t length,
                            float width) {
    size_t fits = 0;
    size_t too_many = length + 1;
    while (too_many - fits > 1) {
        const size_t middle = (fits + too_many) / 2;
        size_t whole = middle;
        while (whole < length && continues_character(text[whole])) {
            whole++;
        }
        if (whole < too_many && measure(canvas, style, text, whole) <= width) {
            fits = whole;
        } else {
            too_many = middle;
        }
    }
    return fits;
}

// Copies as much of the text as the style allows, and returns its length.
static size_t shorten(Canvas *canvas, TextStyle style, const char *text, char line[LINE_BYTES]) {
    size_t length = text_length(text, LINE_BYTES - sizeof ELLIPSIS);
    memcpy(line, text, length);
    if (style.max_width <= 0 || measure(canvas, style, text, length) <= style.max_width) {
        return length;
    }
    const float room = style.max_width - measure(canvas, style, ELLIPSIS, strlen(ELLIPSIS));
    length = fitting_bytes(canvas, style, text, length, room);
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    memcpy(line + length, ELLIPSIS, sizeof ELLIPSIS);
    return length + strlen(ELLIPSIS);
}

// Replaces each value by the mean of those within `reach` along one axis.
static void blur(const uint8_t *from, uint8_t *to, int32_t count, int32_t stride, int32_t reach) {
    int32_t sum = 0;
    for (int32_t i = -reach; i < count; i++) {
        sum += i + reach < count ? from[(ptrdiff_t)(i + reach) * stride] : 0;
        sum -= i - reach > 0 ? from[(ptrdiff_t)(i - reach - 1) * stride] : 0;
        if (i >= 0) {
            to[(ptrdiff_t)i * stride] = (uint8_t)(sum / (2 * reach + 1));
        }
    }
}

// Puts a black edge under white text. A tint leaves black alone, so one stamp draws both.
static void add_shadow(SDL_Surface *line, int32_t reach) {
    const int32_t width = line->w;
    const size_t count = (size_t)width * (size_t)line->h;
    uint8_t *shade = memory_alloc(2, count);
    uint8_t *smeared = shade + count;
    for (int32_t y = 0; y < line->h; y++) {
        uint8_t *row = shade + (ptrdiff_t)y * width;
        for (int32_t x = 0; x < width; x++) {
            row[x] = (uint8_t)(surface_row(line, y)[x] >> 24);
        }
        blur(row, smeared + (ptrdiff_t)y * width, width, 1, reach);
    }
    for (int32_t x = 0; x < width; x++) {
        blur(smeared + x, shade + x, line->h, width, reach);
    }
    for (int32_t y = 0; y < line->h; y++) {
        const uint8_t *above = shade + (ptrdiff_t)max_int(y - (reach + 1) / 2, 0) * width;
        uint32_t *row = surface_row(line, y);
        for (int32_t x = 0; x < width; x++) {
            const uint32_t ink = row[x] >> 24;
            const uint32_t dark = min_uint(shade[y * width + x] * 2U + above[x], 215);
            const uint32_t alpha = ink + dark * (255 - ink) / 255;
            row[x] = alpha << 24 | ink * 255 / max_uint(alpha, 1) * 0x010101;
        }
    }
    free(shade);
}

static float draw_line(Canvas *canvas, Vec2 at, TextStyle style, TextLine text) {
    const FontChoice font = choose_font(canvas, style);
    const int32_t width_px = fonts_measure(canvas->fonts, font, text);
    if (width_px == 0) {
        return 0;
    }
    const int32_t reach = 1 + font.size_px / 22;
    const int32_t margin = style.shadow ? 2 * reach : 0;
    const uint64_t key = hash_add(fonts_key(font, text), style.shadow);
    SDL_Rect place;
    if (!sheet_find_stamp(&canvas->sheet, key, &place)) {
        SDL_Surface *line = fonts_render(canvas->fonts, font, text, margin,
                                         canvas->sheet.side_px - 2 * SHEET_BORDER_PX);
        if (line != NULL && style.shadow) {
            add_shadow(line, reach);
        }
        place = batch_add_stamp(canvas, key, line);
    }
    static const float lead_shares[] = {[ALIGN_LEFT] = 0, [ALIGN_CENTRE] = 0.5F, [ALIGN_RIGHT] = 1};
    const Vec2 anchor = batch_point(canvas, at);
    const float left = anchor.x - (float)width_px * lead_shares[style.align] - (float)margin;
    batch_stamp(canvas, place,
                rect_at(batch_round(left), batch_round(anchor.y - (float)place.h / 2),
                        (float)place.w, (float)place.h),
                style.color);
    return (float)width_px / canvas->scale;
}

float canvas_text(Canvas *canvas, Vec2 at, TextStyle style, const char *text) {
    char line[LINE_BYTES];
    const size_t length = shorten(canvas, style, text, line);
    return draw_line(canvas, at, style, text_line_whole(line, length));
}

float canvas_textf(Canvas *canvas, Vec2 at, TextStyle style, const char *format, ...) {
    char text[LINE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return canvas_text(canvas, at, style, text);
}

float canvas_text_width(Canvas *canvas, TextStyle style, const char *text) {
    char line[LINE_BYTES];
    const size_t length = shorten(canvas, style, text, line);
    return measure(canvas, style, line, length);
}

float canvas_text_caret(Canvas *canvas, TextStyle style, const char *text, size_t offset) {
    const TextLine line = text_line_whole(text, strlen(text));
    return (float)fonts_caret_px(canvas->fonts, choose_font(canvas, style), line, offset) /
           canvas->scale;
}

// The length of the text's first line, which holds at least one character unless it is blank.
static size_t break_line(Canvas *canvas, TextStyle style, const char *text, size_t length) {
    if (style.max_width <= 0 || measure(canvas, style, text, length) <= style.max_width) {
        return length;
    }
    size_t fits = fitting_bytes(canvas, style, text, length, style.max_width);
    for (size_t space = fits; space > 0; space--) {
        if (text[space] == ' ') {
            return space;
        }
    }
    while (fits == 0 || continues_character(text[fits])) {
        fits++;
    }
    return fits;
}

// One paragraph, without its newline. With a NULL `at` it only measures.
static float wrap(Canvas *canvas, const Vec2 *at, TextStyle style, const char *text,
                  size_t length) {
    // The lines of a right-to-left paragraph start at the right.
    const bool flips = at != NULL && style.align == ALIGN_LEFT &&
                       break_line(canvas, style, text, length) < length &&
                       bidi_is_right_to_left(text, length);
    style.align = flips ? ALIGN_RIGHT : style.align;
    float height = 0;
    TextLine line = {.paragraph = text, .length = length};
    do {
        line.to = line.from + break_line(canvas, style, text + line.from, length - line.from);
        if (at != NULL) {
            draw_line(canvas, (Vec2){at->x + (flips ? style.max_width : 0), at->y + height}, style,
                      line);
        }
        height += text_line_height(style);
        line.from = line.to + strspn(text + line.to, " ");
    } while (line.from < length);
    return height;
}

static float lay_out(Canvas *canvas, const Vec2 *at, TextStyle style, const char *text) {
    float height = 0;
    while (*text != '\0') {
        const size_t length = strcspn(text, "\n");
        height +=
            wrap(canvas, at != NULL ? &(Vec2){at->x, at->y + height} : NULL, style, text, length);
        text += length + (text[length] == '\n');
    }
    return height;
}

float canvas_paragraph(Canvas *canvas, Vec2 at, TextStyle style, const char *text) {
    return lay_out(canvas, &at, style, text);
}

float canvas_paragraph_height(Canvas *canvas, TextStyle style, const char *text) {
    return lay_out(canvas, NULL, style, text);
}
