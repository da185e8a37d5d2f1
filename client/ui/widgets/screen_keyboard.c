#include "client/ui/widgets/widgets.h"

enum { KEY_ROWS = 4, KEY_COLUMNS = 12, KEY_HEIGHT = 52, KEY_GAP = 6 };

// Between them, the two layers hold every printable ASCII character that a password may need.
static const char layers[2][KEY_ROWS][KEY_COLUMNS + 1] = {
    {"1234567890.:", "qwertyuiop-_", "asdfghjkl'!?", "zxcvbnm,/@=+"},
    {"~`#$%^&*()[]", "QWERTYUIOP{}", "ASDFGHJKL\";\\", "ZXCVBNM<>|.:"},
};

static float key_height(const Gui *gui) {
    return gui_is_compact(gui) ? THUMB_ROW_HEIGHT + 10 : KEY_HEIGHT;
}

static void list_characters(Gui *gui, Rect *area, TextEdit *edit, bool shifted) {
    for (uint32_t row = 0; row < KEY_ROWS; row++) {
        const Rect line = rect_take_row(area, key_height(gui), KEY_GAP);
        for (uint32_t column = 0; column < KEY_COLUMNS; column++) {
            // Named for the lower layer, so that focus stays put when shifting.
            const char name[] = {layers[0][row][column], '\0'};
            const char label[] = {layers[shifted][row][column], '\0'};
            if (gui_named_button(gui, rect_column(line, column, KEY_COLUMNS, KEY_GAP), name,
                                 label)) {
                text_edit_insert(edit, label);
            }
        }
    }
}

KeyboardResult gui_screen_keyboard(Gui *gui, const char *title, TextEdit *edit, bool *shifted) {
    const Rect card = gui_is_compact(gui) ? rect_around(rect_centre(CANVAS_RECT), 580, 326)
                                          : rect_around(rect_centre(CANVAS_RECT), 400, 226);
    if (gui->painting) {
        theme_card(gui->canvas, card);
    }
    Rect area = rect_grow(card, -28);
    gui_text(gui, rect_left(rect_take_row(&area, 30, 12), 0), style_bold(26, THEME_INK, ALIGN_LEFT),
             title);
    gui_paint_text_edit(gui, rect_take_row(&area, 52, 16), edit, true);
    gui->editing = edit;
    list_characters(gui, &area, edit, *shifted);

    const Rect line = rect_take_row(&area, key_height(gui), 0);
    if (gui_button(gui, rect_column(line, 0, 5, KEY_GAP), "Shift") ||
        gui_take(gui, COMMAND_PREVIOUS_PAGE)) {
        *shifted = !*shifted;
    }
    if (gui_button(gui, rect_column(line, 1, 5, KEY_GAP), "Paste")) {
        text_edit_paste(edit);
    }
    if (gui_button(gui, rect_column(line, 2, 5, KEY_GAP), "Space") ||
        gui_take(gui, COMMAND_NEXT_PAGE)) {
        text_edit_insert(edit, " ");
    }
    if (gui_button(gui, rect_column(line, 3, 5, KEY_GAP), "Erase") ||
        gui_take(gui, COMMAND_ERASE)) {
        text_edit_backspace(edit);
    }
    if (gui_main_button(gui, rect_column(line, 4, 5, KEY_GAP), "Done")) {
        return KEYBOARD_DONE;
    }
    const bool tapped_outside = !rect_contains(card, gui->pointer) && gui_take(gui, COMMAND_CLICK);
    return tapped_outside || gui_take(gui, COMMAND_BACK) ? KEYBOARD_CLOSED : KEYBOARD_OPEN;
}
