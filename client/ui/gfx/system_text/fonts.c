// fonts.h on a system that picks the fonts and shapes the letters itself.
#include "client/ui/gfx/fonts.h"

#include <stdlib.h>

#include "base/memory.h"
#include "client/ui/gfx/bidi.h"
#include "client/ui/gfx/sheet.h"
#include "platform/system_text.h"

enum { WIDTH_SLOTS = 8192, UTF8_MAX_BYTES = 4 };

struct Fonts {
    struct {
        uint64_t key;
        int32_t width_px;
    } widths[WIDTH_SLOTS];
};

Fonts *fonts_create(Error *error) {
    (void)error;
    return memory_alloc(1, sizeof(Fonts));
}

void fonts_destroy(Fonts *fonts) {
    free(fonts);
}

// The caller frees its text.
static SystemText ready_run(FontChoice choice, TextLine line, BidiRun run) {
    char *text = memory_alloc(run.to - run.from + 1, UTF8_MAX_BYTES);
    uint8_t *end = (uint8_t *)text;
    for (size_t at = run.from; at < run.to;) {
        int32_t character = 0;
        at += text_line_decode(line, at, &character);
        end += bidi_is_control(character) ? 0 : utf8proc_encode_char(character, end);
    }
    return (SystemText){text, choice.size_px, choice.bold, .right_to_left = run.right_to_left};
}

static int32_t run_width(FontChoice choice, TextLine line, BidiRun run) {
    const SystemText ready = ready_run(choice, line, run);
    const int32_t width = system_text_width(&ready);
    free(ready.text);
    return width;
}

int32_t fonts_measure(Fonts *fonts, FontChoice choice, TextLine line) {
    const uint64_t key = fonts_key(choice, line);
    const size_t slot = key % WIDTH_SLOTS;
    if (fonts->widths[slot].key != key) {
        fonts->widths[slot].key = key;
        fonts->widths[slot].width_px = 0;
        size_t count = 0;
        BidiRun *runs = bidi_runs(line, &count);
        for (size_t i = 0; i < count; i++) {
            fonts->widths[slot].width_px += run_width(choice, line, runs[i]);
        }
        free(runs);
    }
    return fonts->widths[slot].width_px;
}

int32_t fonts_caret_px(Fonts *fonts, FontChoice choice, TextLine line, size_t offset) {
    (void)fonts;
    const size_t beside = offset > line.from ? offset - 1 : offset;
    size_t count = 0;
    BidiRun *runs = bidi_runs(line, &count);
    int32_t x = 0;
    size_t i = 0;
    for (; i < count && (beside < runs[i].from || runs[i].to <= beside); i++) {
        x += run_width(choice, line, runs[i]);
    }
    if (i < count) {
        const BidiRun run = runs[i];
        const int32_t head =
            run_width(choice, line, (BidiRun){run.from, offset, run.right_to_left});
        x += run.right_to_left ? run_width(choice, line, run) - head : head;
    }
    free(runs);
    return x;
}

SDL_Surface *fonts_render(Fonts *fonts, FontChoice choice, TextLine line, int32_t margin_px,
                          int32_t max_width_px) {
    const int32_t width = min_int(fonts_measure(fonts, choice, line) + 2 * margin_px, max_width_px);
    const int32_t half_height = choice.size_px * 4 / 5 + margin_px;
    SDL_Surface *surface = surface_create(width, 2 * half_height);
    if (surface == NULL || surface->w == 0 || surface->h == 0) {
        return surface;
    }
    const int32_t baseline =
        half_height + round_to_int((float)choice.size_px * FONT_CAPITAL_HEIGHT / 2);
    size_t count = 0;
    BidiRun *runs = bidi_runs(line, &count);
    SystemText *ready = memory_alloc(count + 1, sizeof *ready);
    int32_t x = margin_px;
    for (size_t i = 0; i < count; i++) {
        ready[i] = ready_run(choice, line, runs[i]);
        ready[i].x = x;
        ready[i].baseline = baseline;
        x += system_text_width(&ready[i]);
    }
    system_text_paint(ready, count, surface->pixels, surface->w, surface->h);
    for (size_t i = 0; i < count; i++) {
        free(ready[i].text);
    }
    free(ready);
    free(runs);
    return surface;
}
