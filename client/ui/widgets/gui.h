// gui.h: focus and commands for menus that mouse, touch, keyboard and gamepad can each work alone.
//
// A menu is a function that lists its widgets between gui_begin and gui_end. Such a pass runs once
// to paint each frame, and once without painting for each command, so that none is ever lost.
#pragma once

#include "client/ui/audio/audio.h"
#include "client/ui/widgets/text_edit.h"
#include "client/ui/widgets/theme.h"

typedef enum {
    COMMAND_NONE,
    COMMAND_UP,
    COMMAND_DOWN,
    COMMAND_LEFT,
    COMMAND_RIGHT,
    COMMAND_NEXT, // Tab
    COMMAND_PREVIOUS,
    COMMAND_NEXT_PAGE, // the shoulder buttons
    COMMAND_PREVIOUS_PAGE,
    COMMAND_ACCEPT,
    COMMAND_BACK,
    COMMAND_ERASE,
    COMMAND_POINT,
    COMMAND_CLICK,
    COMMAND_DRAG,
    COMMAND_OTHER_CLICK,
    COMMAND_SCROLL_UP,
    COMMAND_SCROLL_DOWN,
    COMMAND_TYPED // the text being edited has changed
} Command;

// What the player last used, which decides the hints they are shown.
typedef enum { USING_KEYBOARD, USING_MOUSE, USING_GAMEPAD, USING_TOUCH } DeviceInUse;

enum { GUI_MAX_WIDGETS = 96, WIDGET_NAME_BYTES = 96 };

// Its name is unique on a screen, and is how focus is remembered.
typedef struct {
    char name[WIDGET_NAME_BYTES];
    Rect rect;
} Widget;

typedef struct {
    Canvas *canvas;
    Audio *audio;
    int64_t now_us;
    DeviceInUse in_use;
    Vec2 pointer;

    bool painting;
    Command command; // of this pass, until a widget takes it
    Widget focus;    // with an empty name, the first widget gets it
    uint32_t widget_count;
    Widget widgets[GUI_MAX_WIDGETS];

    TextEdit *editing;   // the field that had focus in the last pass
    Rect caret;          // for the input method's window
    bool wants_keyboard; // a field asked for the on-screen one
    Vec2 stick;          // the left one
    Command held;        // a gamepad direction, which repeats
    int64_t repeat_at_us;
} Gui;

// Call for every event, whether or not a menu is open.
void gui_observe(Gui *gui, const SDL_Event *event);
// What an event means to a menu. Typing goes straight into the field that has focus.
Command gui_command_of(Gui *gui, const SDL_Event *event);
// A held direction that is due again, or COMMAND_NONE.
Command gui_repeat(Gui *gui);

void gui_begin(Gui *gui, Command command, bool painting);
// Moves focus by a command that no widget took.
void gui_end(Gui *gui);
// True, once, if this pass has that command.
bool gui_take(Gui *gui, Command command);
void gui_set_focus(Gui *gui, const char *name);
// Among those of the last pass. NULL if there is none.
const Widget *gui_find(const Gui *gui, const char *name);

typedef struct {
    bool focused;
    bool clicked;   // at gui->pointer
    bool activated; // clicked, or accepted while focused
} WidgetState;

// The part that all widgets share.
WidgetState gui_widget(Gui *gui, const char *name, Rect rect);
