#include "client/ui/widgets/widgets.h"

enum { SLIDER_STEP = 5, SCROLL_BAR_WIDTH = 18 };

#define LABEL_SHARE 0.4F

bool gui_is_compact(const Gui *gui) {
    enum { MOST_WINDOW_UNITS = 440 };
    return canvas_to_window(gui->canvas, CANVAS_RECT.max).y -
               canvas_to_window(gui->canvas, CANVAS_RECT.min).y <=
           MOST_WINDOW_UNITS;
}

void gui_text(const Gui *gui, Vec2 at, TextStyle style, const char *text) {
    if (gui->painting) {
        canvas_text(gui->canvas, at, style, text);
    }
}

float gui_paragraph(const Gui *gui, Vec2 at, TextStyle style, const char *text) {
    return gui->painting ? canvas_paragraph(gui->canvas, at, style, text)
                         : canvas_paragraph_height(gui->canvas, style, text);
}

void gui_paint_row(const Gui *gui, Rect rect, bool focused) {
    if (!gui->painting) {
        return;
    }
    canvas_panel(gui->canvas, rect, THEME_RADIUS,
                 focused ? color_mix(THEME_ROW, COLOR_WHITE, 0.1F) : THEME_ROW);
    if (focused) {
        canvas_panel_outline(gui->canvas, rect, THEME_RADIUS, 2, THEME_ACCENT);
    }
}

Rect gui_paint_labelled_row(const Gui *gui, Rect rect, const char *label, bool focused) {
    gui_paint_row(gui, rect, focused);
    gui_text(
        gui, rect_left(rect, 18),
        style_plain(gui_text_size(rect, LABEL_SIZE), focused ? THEME_INK : THEME_MUTED, ALIGN_LEFT),
        label);
    rect.min.x += min_float(rect_size(rect).x * LABEL_SHARE, gui_text_size(rect, 200));
    rect.max.x -= 12;
    return rect;
}

static bool button(Gui *gui, Rect rect, const char *name, const char *label, bool leads) {
    const WidgetState state = gui_widget(gui, name, rect);
    if (state.activated) {
        audio_play(gui->audio, SOUND_MENU_ACCEPT);
    }
    if (!gui->painting) {
        return state.activated;
    }
    Color ink = leads ? THEME_ACCENT : THEME_INK;
    if (state.focused) {
        canvas_panel_gradient(gui->canvas, rect, THEME_RADIUS,
                              color_mix(THEME_ACCENT, COLOR_WHITE, 0.25F), THEME_ACCENT);
        ink = THEME_NIGHT;
    } else {
        canvas_panel(gui->canvas, rect, THEME_RADIUS, THEME_ROW);
    }
    const Vec2 size = rect_size(rect);
    const TextStyle style =
        style_bold(size.y >= 42 ? gui_text_size(rect, LABEL_SIZE) : 16, ink, ALIGN_CENTRE);
    canvas_text(gui->canvas, rect_centre(rect), style_within(style, size.x - 10), label);
    return state.activated;
}

bool gui_button(Gui *gui, Rect rect, const char *label) {
    return button(gui, rect, label, label, false);
}

bool gui_main_button(Gui *gui, Rect rect, const char *label) {
    return button(gui, rect, label, label, true);
}

bool gui_named_button(Gui *gui, Rect rect, const char *name, const char *label) {
    return button(gui, rect, name, label, false);
}

static int32_t take_step(Gui *gui, bool focused) {
    if (focused && gui_take(gui, COMMAND_LEFT)) {
        return -1;
    }
    return focused && gui_take(gui, COMMAND_RIGHT);
}

// `direction` is also its scale.
static void paint_arrow(Canvas *canvas, Vec2 at, float direction, Color color) {
    const Vec2 points[] = {{at.x + 6 * direction, at.y},
                           {at.x - 5 * direction, at.y + 8 * direction},
                           {at.x - 5 * direction, at.y - 8 * direction}};
    canvas_polygon(canvas, points, SDL_arraysize(points), color);
}

int32_t gui_stepper(Gui *gui, Rect rect, const char *label, const char *value) {
    const WidgetState state = gui_widget(gui, label, rect);
    const Rect area = gui_paint_labelled_row(gui, rect, label, state.focused);
    if (gui->painting) {
        const Color color = state.focused ? THEME_ACCENT : THEME_FAINT;
        paint_arrow(gui->canvas, rect_left(area, 14), -gui_text_size(rect, 1), color);
        paint_arrow(gui->canvas, rect_right(area, 14), gui_text_size(rect, 1), color);
        const TextStyle style =
            style_bold(gui_text_size(rect, LABEL_SIZE), THEME_INK, ALIGN_CENTRE);
        canvas_text(gui->canvas, rect_centre(area), style_within(style, rect_size(area).x - 56),
                    value);
    }
    const bool on_left_arrow = state.clicked && fabsf(gui->pointer.x - rect_left(area, 14).x) <
                                                    max_float(32, rect_size(rect).y - 14);
    const int32_t pressed = on_left_arrow ? -1 : 1;
    const int32_t step = state.activated ? pressed : take_step(gui, state.focused);
    if (step != 0) {
        audio_play(gui->audio, SOUND_MENU_MOVE);
    }
    return step;
}

bool gui_toggle(Gui *gui, Rect rect, const char *label, bool *value) {
    const WidgetState state = gui_widget(gui, label, rect);
    const bool flips = state.activated || take_step(gui, state.focused) != 0;
    if (flips) {
        *value = !*value;
        audio_play(gui->audio, SOUND_MENU_ACCEPT);
    }
    gui_paint_labelled_row(gui, rect, label, state.focused);
    if (gui->painting) {
        const Rect track = rect_around(rect_right(rect, 44), 26, 13);
        canvas_panel(gui->canvas, track, 13, *value ? THEME_ACCENT : THEME_NIGHT);
        canvas_circle(gui->canvas, *value ? rect_right(track, 13) : rect_left(track, 13), 9,
                      *value ? THEME_NIGHT : THEME_FAINT);
        canvas_text(
            gui->canvas, rect_left(track, -12),
            style_bold(gui_text_size(rect, 18), *value ? THEME_INK : THEME_MUTED, ALIGN_RIGHT),
            *value ? "On" : "Off");
    }
    return flips;
}

bool gui_percent_slider(Gui *gui, Rect rect, const char *label, int32_t *value, int32_t max) {
    const WidgetState state = gui_widget(gui, label, rect);
    const Rect area = gui_paint_labelled_row(gui, rect, label, state.focused);
    const Rect track = rect_at(area.min.x + 10, rect_centre(area).y - 3,
                               rect_size(area).x - gui_text_size(rect, 86), 6);
    const int32_t before = *value;
    const bool dragged = state.focused && gui_take(gui, COMMAND_DRAG);
    if (dragged || (state.clicked && gui->pointer.x >= area.min.x)) {
        const float share = (gui->pointer.x - track.min.x) / rect_size(track).x;
        *value = SLIDER_STEP * round_to_int(share * (float)max / SLIDER_STEP);
    }
    *value = clamp_int(*value + SLIDER_STEP * take_step(gui, state.focused), 0, max);
    if (*value != before) {
        audio_play(gui->audio, SOUND_MENU_MOVE);
    }
    if (gui->painting) {
        const float share = (float)*value / (float)max;
        theme_bar(gui->canvas, track, share, THEME_ACCENT);
        canvas_circle(gui->canvas, rect_left(track, rect_size(track).x * share), 9, THEME_INK);
        canvas_textf(gui->canvas, rect_right(area, 6),
                     style_bold(gui_text_size(rect, 18), THEME_INK, ALIGN_RIGHT), "%d%%", *value);
    }
    return *value != before;
}

bool gui_swatches(Gui *gui, Rect rect, const char *label, const Color *colors, uint32_t count,
                  uint32_t *chosen) {
    const bool accepts = gui->command == COMMAND_ACCEPT;
    const WidgetState state = gui_widget(gui, label, rect);
    // Accepting means nothing here, so the screen may still have it.
    gui->command = accepts && state.activated ? COMMAND_ACCEPT : gui->command;
    gui_paint_labelled_row(gui, rect, label, state.focused);
    const Rect area = {{rect.min.x + gui_text_size(rect, 110), rect.min.y},
                       {rect.max.x - 8, rect.max.y}};
    const uint32_t before = *chosen;
    const int32_t step = take_step(gui, state.focused);
    if (step != 0) {
        *chosen = *chosen < count ? step_choice(*chosen, step, count) : 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        const Rect cell = rect_column(area, i, count, 0);
        const float radius = min_float(rect_size(cell).x, rect_size(cell).y) / 2 - 4;
        *chosen = state.clicked && rect_contains(cell, gui->pointer) ? i : *chosen;
        if (gui->painting) {
            canvas_circle(gui->canvas, rect_centre(cell), radius - 5, colors[i]);
        }
        if (gui->painting && i == *chosen) {
            canvas_ring(gui->canvas, rect_centre(cell), radius - 1, 3, THEME_INK);
        }
    }
    if (*chosen != before) {
        audio_play(gui->audio, SOUND_MENU_MOVE);
    }
    return *chosen != before;
}

void gui_tabs(Gui *gui, Rect rect, const char *const *labels, uint32_t count, uint32_t *selected) {
    const int32_t step = gui_take(gui, COMMAND_NEXT_PAGE) - gui_take(gui, COMMAND_PREVIOUS_PAGE);
    if (step != 0) {
        *selected = step_choice(*selected, step, count);
        gui_set_focus(gui, labels[*selected]);
        audio_play(gui->audio, SOUND_MENU_MOVE);
    }
    for (uint32_t i = 0; i < count; i++) {
        const Rect tab = rect_column(rect, i, count, ROW_GAP);
        const WidgetState state = gui_widget(gui, labels[i], tab);
        if (state.activated) {
            *selected = i;
            audio_play(gui->audio, SOUND_MENU_ACCEPT);
        }
        if (state.focused || i == *selected) {
            gui_paint_row(gui, tab, state.focused);
        }
        gui_text(gui, rect_centre(tab),
                 style_bold(gui_text_size(rect, 18), i == *selected ? THEME_ACCENT : THEME_MUTED,
                            ALIGN_CENTRE),
                 labels[i]);
    }
}

// Focus that is about to leave by the top or bottom row brings the next one in first.
static int32_t scroll_step(Gui *gui, Rect area, uint32_t visible) {
    const Vec2 focus = rect_centre(gui->focus.rect);
    const float pitch = rect_size(area).y / (float)visible;
    if (rect_contains(area, focus) && gui->command == COMMAND_UP && focus.y < area.min.y + pitch) {
        return -1;
    }
    if (rect_contains(area, focus) && gui->command == COMMAND_DOWN &&
        focus.y > area.max.y - pitch) {
        return 1;
    }
    const int32_t pages = gui_take(gui, COMMAND_NEXT_PAGE) - gui_take(gui, COMMAND_PREVIOUS_PAGE);
    return pages * (int32_t)visible + gui_take(gui, COMMAND_SCROLL_DOWN) -
           gui_take(gui, COMMAND_SCROLL_UP);
}

Rect gui_scroller(Gui *gui, Rect area, uint32_t count, uint32_t visible, uint32_t *first) {
    if (count <= visible) {
        *first = 0;
        return area;
    }
    const float height = rect_size(area).y;
    const float bar_width = gui_is_compact(gui) ? THUMB_ROW_HEIGHT : SCROLL_BAR_WIDTH;
    const Rect bar = {{area.max.x - bar_width, area.min.y}, area.max};
    int32_t wanted = (int32_t)*first + scroll_step(gui, area, visible);
    if (rect_contains(bar, gui->pointer) &&
        (gui_take(gui, COMMAND_CLICK) || gui_take(gui, COMMAND_DRAG))) {
        wanted = round_to_int((gui->pointer.y - area.min.y) / height * (float)count -
                              (float)visible / 2);
    }
    *first = (uint32_t)clamp_int(wanted, 0, (int32_t)(count - visible));
    if (gui->painting) {
        const float thumb = max_float(height * (float)visible / (float)count, 24);
        const float top = (height - thumb) * (float)*first / (float)(count - visible);
        const float width = bar_width - 10;
        canvas_panel(gui->canvas, rect_at(bar.max.x - width, bar.min.y, width, height), 4,
                     THEME_NIGHT);
        canvas_panel(gui->canvas, rect_at(bar.max.x - width, bar.min.y + top, width, thumb), 4,
                     THEME_FAINT);
    }
    area.max.x = bar.min.x;
    return area;
}
