#include <string.h>

#include "client/ui/widgets/widgets.h"
#include "platform/clock.h"

enum { BLINK_US = 530 * US_PER_MS, PADDING = 10 };

// The text as it looks on screen, with the input method's unfinished text at the caret.
typedef struct {
    char text[4 * TEXT_EDIT_BYTES];
    size_t composition_start, caret;
} ShownText;

static TextStyle field_style(const Gui *gui, Color color) {
    return style_plain(gui_is_compact(gui) ? 28 : LABEL_SIZE, color, ALIGN_LEFT);
}

// Returns the new length.
static size_t append_shown(ShownText *out, const TextEdit *edit, size_t from, size_t to) {
    for (size_t at = from; at < to; at = text_edit_next(edit, at)) {
        const size_t length = strlen(out->text);
        if (edit->secret) {
            SDL_strlcat(out->text, "\u2022", sizeof out->text);
        } else {
            memcpy(out->text + length, edit->text + at, SDL_min(text_edit_next(edit, at), to) - at);
        }
    }
    return strlen(out->text);
}

static ShownText shown(const TextEdit *edit, size_t caret) {
    ShownText out = {0};
    out.composition_start = append_shown(&out, edit, 0, caret);
    out.caret = SDL_strlcat(out.text, edit->composition, sizeof out.text);
    append_shown(&out, edit, caret, strlen(edit->text));
    return out;
}

// From the text's left end.
static float caret_x(const Gui *gui, const TextEdit *edit, size_t caret) {
    const ShownText line = shown(edit, caret);
    return canvas_text_caret(gui->canvas, field_style(gui, THEME_INK), line.text, line.caret);
}

// The text's left end: far enough left that the caret stays in sight.
static float text_start(const Gui *gui, Rect rect, const TextEdit *edit) {
    const float room = rect_size(rect).x - 2 * PADDING;
    return rect.min.x + PADDING - max_float(0, caret_x(gui, edit, edit->caret) - room);
}

void gui_paint_text_edit(Gui *gui, Rect rect, const TextEdit *edit, bool focused) {
    if (!gui->painting) {
        return;
    }
    Canvas *canvas = gui->canvas;
    const TextStyle style = field_style(gui, THEME_INK);
    const ShownText line = shown(edit, edit->caret);
    canvas_panel(canvas, rect, 6, THEME_NIGHT);
    canvas_set_clip(canvas, rect_grow(rect, -2));
    const Vec2 at = {text_start(gui, rect, edit), rect_centre(rect).y};
    if (focused && edit->all_selected) {
        canvas_rect(canvas,
                    rect_at(at.x, at.y - 13, canvas_text_width(canvas, style, line.text), 26),
                    color_fade(THEME_ACCENT, 0.35F));
    }
    canvas_text(canvas, at, style, line.text);
    const float caret = at.x + canvas_text_caret(canvas, style, line.text, line.caret);
    if (line.composition_start < line.caret) {
        const float start =
            at.x + canvas_text_caret(canvas, style, line.text, line.composition_start);
        canvas_rect(canvas, rect_at(min_float(start, caret), at.y + 12, fabsf(caret - start), 2),
                    THEME_ACCENT);
    }
    if (focused) {
        gui->caret = rect_at(caret, at.y - 12, 2, 24);
        canvas_rect(canvas, gui->caret,
                    color_fade(THEME_ACCENT, gui->now_us / BLINK_US % 2 == 0 ? 1 : 0.25F));
    }
    canvas_set_clip(canvas, CANVAS_RECT);
}

// Every place is tried, since in mixed directions they do not run from left to right.
static void place_caret(const Gui *gui, Rect rect, TextEdit *edit) {
    const float wanted = gui->pointer.x - text_start(gui, rect, edit);
    size_t nearest = 0;
    float least_gap = fabsf(caret_x(gui, edit, 0) - wanted);
    for (size_t offset = 0; edit->text[offset] != '\0';) {
        offset = text_edit_next(edit, offset);
        const float gap = fabsf(caret_x(gui, edit, offset) - wanted);
        nearest = gap <= least_gap ? offset : nearest;
        least_gap = min_float(gap, least_gap);
    }
    edit->caret = nearest;
    edit->all_selected = false;
}

bool gui_text_field(Gui *gui, Rect rect, const char *label, TextEdit *edit,
                    const char *placeholder) {
    const WidgetState state = gui_widget(gui, label, rect);
    gui_paint_labelled_row(gui, rect, label, state.focused);
    const float label_width = canvas_text_width(gui->canvas, field_style(gui, THEME_INK), label);
    const Rect box = {{rect.min.x + max_float(label_width + 34, 120), rect.min.y + 6},
                      {rect.max.x - 6, rect.max.y - 6}};
    if (state.focused) {
        gui->editing = edit;
    } else {
        edit->composition[0] = '\0';
    }
    if (state.clicked) {
        place_caret(gui, box, edit);
    }
    if (rect_contains(rect, gui->pointer) && gui_take(gui, COMMAND_OTHER_CLICK)) {
        text_edit_paste(edit);
    }
    if (state.focused && gui_take(gui, COMMAND_ERASE)) {
        text_edit_backspace(edit);
    }
    gui_paint_text_edit(gui, box, edit, state.focused);
    if (edit->text[0] == '\0' && edit->composition[0] == '\0') {
        gui_text(gui, rect_left(box, PADDING + 5),
                 style_within(style_plain(gui_text_size(rect, 18), THEME_FAINT, ALIGN_LEFT),
                              rect_size(box).x - 24),
                 placeholder);
    }
    const bool has_keys = gui->in_use == USING_KEYBOARD || gui->in_use == USING_MOUSE;
    gui->wants_keyboard |= state.activated && !has_keys;
    return state.activated && !state.clicked && has_keys;
}
