#include <string.h>

#include "base/clock.h"
#include "client/ui/widgets/widgets.h"

enum { BLINK_US = 530 * US_PER_MS, PADDING = 10 };

typedef struct {
    char text[3 * TEXT_EDIT_BYTES];
} ShownText;

static TextStyle field_style(Color color) {
    return style_plain(LABEL_SIZE, color, ALIGN_LEFT);
}

// Part of the text as it looks on screen.
static ShownText shown(const TextEdit *edit, size_t from, size_t to) {
    ShownText out = {""};
    if (!edit->secret) {
        memcpy(out.text, edit->text + from, to - from);
        return out;
    }
    for (size_t at = from; at < to; at = text_edit_next(edit, at)) {
        SDL_strlcat(out.text, "\u2022", sizeof out.text);
    }
    return out;
}

static float width_up_to(const Gui *gui, const TextEdit *edit, size_t offset) {
    return canvas_text_width(gui->canvas, field_style(THEME_INK), shown(edit, 0, offset).text);
}

// Where the text starts: far enough left that the caret stays in sight.
static float text_start(const Gui *gui, Rect rect, const TextEdit *edit) {
    const float reach = width_up_to(gui, edit, edit->caret) +
                        canvas_text_width(gui->canvas, field_style(THEME_INK), edit->composition);
    return rect.min.x + PADDING - max_float(0, reach - (rect_size(rect).x - 2 * PADDING));
}

void gui_paint_text_edit(Gui *gui, Rect rect, const TextEdit *edit, bool focused) {
    if (!gui->painting) {
        return;
    }
    Canvas *canvas = gui->canvas;
    const size_t length = strlen(edit->text);
    canvas_panel(canvas, rect, 6, THEME_NIGHT);
    canvas_set_clip(canvas, rect_grow(rect, -2));
    Vec2 at = {text_start(gui, rect, edit), rect_centre(rect).y};
    if (focused && edit->all_selected) {
        canvas_rect(canvas, rect_at(at.x, at.y - 13, width_up_to(gui, edit, length), 26),
                    color_fade(THEME_ACCENT, 0.35F));
    }
    at.x += canvas_text(canvas, at, field_style(THEME_INK), shown(edit, 0, edit->caret).text);
    const float composed = canvas_text(canvas, at, field_style(THEME_ACCENT), edit->composition);
    if (composed > 0) {
        canvas_rect(canvas, rect_at(at.x, at.y + 12, composed, 2), THEME_ACCENT);
    }
    at.x += composed;
    canvas_text(canvas, at, field_style(THEME_INK), shown(edit, edit->caret, length).text);
    if (focused) {
        gui->caret = rect_at(at.x, at.y - 12, 2, 24);
        canvas_rect(canvas, gui->caret,
                    color_fade(THEME_ACCENT, gui->now_us / BLINK_US % 2 == 0 ? 1 : 0.25F));
    }
    canvas_set_clip(canvas, CANVAS_RECT);
}

static void place_caret(const Gui *gui, Rect rect, TextEdit *edit) {
    const float reach = gui->pointer.x - text_start(gui, rect, edit);
    size_t offset = 0;
    while (edit->text[offset] != '\0' && width_up_to(gui, edit, offset) + 5 < reach) {
        offset = text_edit_next(edit, offset);
    }
    edit->caret = offset;
    edit->all_selected = false;
}

bool gui_text_field(Gui *gui, Rect rect, const char *label, TextEdit *edit,
                    const char *placeholder) {
    const WidgetState state = gui_widget(gui, label, rect);
    gui_paint_labelled_row(gui, rect, label, state.focused);
    const float label_width = canvas_text_width(gui->canvas, field_style(THEME_INK), label);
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
                 style_within(style_plain(18, THEME_FAINT, ALIGN_LEFT), rect_size(box).x - 24),
                 placeholder);
    }
    const bool has_keys = gui->in_use == USING_KEYBOARD || gui->in_use == USING_MOUSE;
    gui->wants_keyboard |= state.activated && !has_keys;
    return state.activated && !state.clicked && has_keys;
}
