// widgets.h: the parts that menus are made of. Each is named by its label.
#pragma once

#include "client/ui/widgets/gui.h"

enum { ROW_HEIGHT = 46, ROW_GAP = 8, LABEL_SIZE = 20 };
// On a phone's screen, 390 high, this is the 44 that a thumb needs.
enum { THUMB_ROW_HEIGHT = 82, THUMB_ROW_GAP = 4 };

// The window is as small as a phone's, so pages fill it and their rows are thumb-sized.
bool gui_is_compact(const Gui *gui);

// Text grows with a thumb-sized row.
static inline float gui_text_size(Rect row, float usual) {
    return rect_size(row).y > THUMB_ROW_HEIGHT - 14 ? usual * 1.4F : usual;
}

// These draw only in a painting pass. The paragraph returns its height in any.
void gui_text(const Gui *gui, Vec2 at, TextStyle style, const char *text);
float gui_paragraph(const Gui *gui, Vec2 at, TextStyle style, const char *text);

// The background of a row, for widgets made elsewhere.
void gui_paint_row(const Gui *gui, Rect rect, bool focused);
// Paints a row with its label on the left, and returns the part that is left for its value.
Rect gui_paint_labelled_row(const Gui *gui, Rect rect, const char *label, bool focused);

// True when pressed.
bool gui_button(Gui *gui, Rect rect, const char *label);
// The one that a screen leads to, which stands out even without focus.
bool gui_main_button(Gui *gui, Rect rect, const char *label);
// One of several with the same label, or one whose label changes.
bool gui_named_button(Gui *gui, Rect rect, const char *name, const char *label);

// Shows `value` between arrows, and returns the step that was asked for: -1, 0 or 1.
int32_t gui_stepper(Gui *gui, Rect rect, const char *label, const char *value);
// Steps through `count` choices, round and round.
static inline uint32_t step_choice(uint32_t index, int32_t step, uint32_t count) {
    return (uint32_t)((int32_t)(index + count) + step) % count;
}

// Both return whether the value changed.
bool gui_toggle(Gui *gui, Rect rect, const char *label, bool *value);
bool gui_percent_slider(Gui *gui, Rect rect, const char *label, int32_t *value, int32_t max);

// One of `count` colours. With `*chosen` at `count`, none is marked. Returns whether it changed.
bool gui_swatches(Gui *gui, Rect rect, const char *label, const Color *colors, uint32_t count,
                  uint32_t *chosen);

void gui_tabs(Gui *gui, Rect rect, const char *const *labels, uint32_t count, uint32_t *selected);

// A window of `visible` rows onto a list, which the wheel, its bar and moving focus all scroll.
// Call it before listing the rows from `*first` on. Returns the area for them.
Rect gui_scroller(Gui *gui, Rect area, uint32_t count, uint32_t visible, uint32_t *first);

// `edit` must stay where it is between passes. True when Enter is pressed in it.
bool gui_text_field(Gui *gui, Rect rect, const char *label, TextEdit *edit,
                    const char *placeholder);
// The text and caret alone.
void gui_paint_text_edit(Gui *gui, Rect rect, const TextEdit *edit, bool focused);

typedef enum { KEYBOARD_OPEN, KEYBOARD_DONE, KEYBOARD_CLOSED } KeyboardResult;

// A whole screen on which a gamepad or a finger can type.
KeyboardResult gui_screen_keyboard(Gui *gui, const char *title, TextEdit *edit, bool *shifted);
