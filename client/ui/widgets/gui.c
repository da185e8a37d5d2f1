#include "client/ui/widgets/gui.h"

#include <float.h>
#include <string.h>

#include "base/text.h"

void gui_begin(Gui *gui, Command command, bool painting) {
    gui->command = command;
    gui->painting = painting;
    gui->widget_count = 0;
    // Pointing must not pull focus from a field in which someone is typing.
    if (command == COMMAND_POINT && gui->editing != NULL) {
        gui->command = COMMAND_NONE;
    }
    gui->editing = NULL;
}

bool gui_take(Gui *gui, Command command) {
    const bool has_it = gui->command == command;
    gui->command = has_it ? COMMAND_NONE : gui->command;
    return has_it;
}

void gui_set_focus(Gui *gui, const char *name) {
    text_copy(gui->focus.name, sizeof gui->focus.name, name);
}

const Widget *gui_find(const Gui *gui, const char *name) {
    for (uint32_t i = 0; i < gui->widget_count; i++) {
        if (strcmp(gui->widgets[i].name, name) == 0) {
            return &gui->widgets[i];
        }
    }
    return NULL;
}

static void move_focus(Gui *gui, const Widget *to) {
    if (strcmp(gui->focus.name, to->name) != 0) {
        audio_play(gui->audio, SOUND_MENU_MOVE);
    }
    gui->focus = *to;
}

WidgetState gui_widget(Gui *gui, const char *name, Rect rect) {
    SDL_assert_release(gui->widget_count < GUI_MAX_WIDGETS);
    Widget *widget = &gui->widgets[gui->widget_count++];
    text_copy(widget->name, sizeof widget->name, name);
    widget->rect = rect;

    WidgetState state = {0};
    if (rect_contains(rect, gui->pointer)) {
        state.clicked = gui_take(gui, COMMAND_CLICK);
        if (state.clicked || gui->command == COMMAND_OTHER_CLICK || gui_take(gui, COMMAND_POINT)) {
            move_focus(gui, widget);
        }
    }
    if (gui->focus.name[0] == '\0' || strcmp(gui->focus.name, widget->name) == 0) {
        gui->focus = *widget;
        state.focused = true;
    }
    state.activated = state.clicked || (state.focused && gui_take(gui, COMMAND_ACCEPT));
    return state;
}

// How far apart two spans are; 0 if they overlap.
static float span_gap(float low_a, float high_a, float low_b, float high_b) {
    return max_float(0, max_float(low_a - high_b, low_b - high_a));
}

// Lower is better. Widgets in line come first; at the end of a column, focus wraps round.
static float travel_cost(Rect from, Rect to, Vec2 direction) {
    const bool vertical = direction.y != 0;
    const Vec2 offset = vec2_sub(rect_centre(to), rect_centre(from));
    const float ahead = vec2_dot(offset, direction);
    const float gap_x = span_gap(from.min.x, from.max.x, to.min.x, to.max.x);
    const float gap_y = span_gap(from.min.y, from.max.y, to.min.y, to.max.y);
    const bool beside = vertical ? gap_y == 0 : gap_x == 0;
    if (beside || (!vertical && (gap_y > 0 || ahead < 0))) {
        return FLT_MAX;
    }
    const float wrapping = ahead < 0 ? 100.0F * CANVAS_HEIGHT : 0;
    return wrapping + ahead + (vertical ? gap_x : 0) / 2 +
           fabsf(vec2_cross(offset, direction)) / 1000;
}

static void move_toward(Gui *gui, Vec2 direction) {
    const Widget *best = NULL;
    float least = FLT_MAX;
    for (uint32_t i = 0; i < gui->widget_count; i++) {
        const float cost = travel_cost(gui->focus.rect, gui->widgets[i].rect, direction);
        if (cost < least) {
            least = cost;
            best = &gui->widgets[i];
        }
    }
    if (best != NULL) {
        move_focus(gui, best);
    }
}

void gui_end(Gui *gui) {
    static const Vec2 directions[] = {[COMMAND_UP] = {0, -1},
                                      [COMMAND_DOWN] = {0, 1},
                                      [COMMAND_LEFT] = {-1, 0},
                                      [COMMAND_RIGHT] = {1, 0}};
    const Widget *focused = gui_find(gui, gui->focus.name);
    if (focused == NULL) {
        gui_set_focus(gui, "");
    } else if (gui->command >= COMMAND_UP && gui->command <= COMMAND_RIGHT) {
        move_toward(gui, directions[gui->command]);
    } else if (gui->command == COMMAND_NEXT || gui->command == COMMAND_PREVIOUS) {
        const uint32_t step = gui->command == COMMAND_NEXT ? 1 : gui->widget_count - 1;
        move_focus(gui,
                   &gui->widgets[((uint32_t)(focused - gui->widgets) + step) % gui->widget_count]);
    }
    gui->command = COMMAND_NONE;
}
