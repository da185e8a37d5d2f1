// What each device's events mean to a menu. These are fixed, so that no rebinding can lock the
// player out of the menu that would undo it.
#include "client/ui/widgets/gui.h"
#include "platform/clock.h"

enum { FIRST_REPEAT_US = 380 * US_PER_MS, NEXT_REPEAT_US = 90 * US_PER_MS };

// A stick must come back further than it went out, or one resting on the line would chatter.
#define STICK_ENGAGES 0.6F
#define STICK_RELEASES 0.4F

static void observe_pointer(Gui *gui, uint32_t mouse, int32_t x, int32_t y) {
    gui->pointer = canvas_from_window(gui->canvas, (Vec2){(float)x, (float)y});
    gui->in_use = mouse == SDL_TOUCH_MOUSEID ? USING_TOUCH : USING_MOUSE;
}

void gui_observe(Gui *gui, const SDL_Event *event) {
    switch (event->type) {
    case SDL_MOUSEMOTION:
        observe_pointer(gui, event->motion.which, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
        observe_pointer(gui, event->button.which, event->button.x, event->button.y);
        break;
    case SDL_KEYDOWN:
        gui->in_use = USING_KEYBOARD;
        break;
    case SDL_FINGERDOWN:
        gui->in_use = USING_TOUCH;
        break;
    case SDL_CONTROLLERBUTTONDOWN:
        gui->in_use = USING_GAMEPAD;
        break;
    case SDL_CONTROLLERBUTTONUP:
    case SDL_CONTROLLERDEVICEREMOVED:
        gui->held = COMMAND_NONE;
        break;
    case SDL_CONTROLLERAXISMOTION: {
        const float tilt = (float)event->caxis.value / SDL_JOYSTICK_AXIS_MAX;
        gui->in_use = fabsf(tilt) > STICK_ENGAGES ? USING_GAMEPAD : gui->in_use;
        const bool was_out = vec2_length(gui->stick) >= STICK_RELEASES;
        gui->stick.x = event->caxis.axis == SDL_CONTROLLER_AXIS_LEFTX ? tilt : gui->stick.x;
        gui->stick.y = event->caxis.axis == SDL_CONTROLLER_AXIS_LEFTY ? tilt : gui->stick.y;
        if (was_out && vec2_length(gui->stick) < STICK_RELEASES) {
            gui->held = COMMAND_NONE;
        }
        break;
    }
    default:
        break;
    }
}

static Command command_of_key(const SDL_KeyboardEvent *key) {
    switch (key->keysym.scancode) {
    case SDL_SCANCODE_UP:
    case SDL_SCANCODE_W:
        return COMMAND_UP;
    case SDL_SCANCODE_DOWN:
    case SDL_SCANCODE_S:
        return COMMAND_DOWN;
    case SDL_SCANCODE_LEFT:
    case SDL_SCANCODE_A:
        return COMMAND_LEFT;
    case SDL_SCANCODE_RIGHT:
    case SDL_SCANCODE_D:
        return COMMAND_RIGHT;
    case SDL_SCANCODE_TAB:
        return (key->keysym.mod & KMOD_SHIFT) != 0 ? COMMAND_PREVIOUS : COMMAND_NEXT;
    case SDL_SCANCODE_PAGEDOWN:
        return COMMAND_NEXT_PAGE;
    case SDL_SCANCODE_PAGEUP:
        return COMMAND_PREVIOUS_PAGE;
    case SDL_SCANCODE_RETURN:
    case SDL_SCANCODE_KP_ENTER:
    case SDL_SCANCODE_SPACE:
        return key->repeat ? COMMAND_NONE : COMMAND_ACCEPT;
    case SDL_SCANCODE_ESCAPE:
    case SDL_SCANCODE_AC_BACK:
        return key->repeat ? COMMAND_NONE : COMMAND_BACK;
    case SDL_SCANCODE_DELETE:
    case SDL_SCANCODE_BACKSPACE:
        return COMMAND_ERASE;
    default:
        return COMMAND_NONE;
    }
}

static Command hold(Gui *gui, Command direction) {
    gui->held = direction;
    gui->repeat_at_us = gui->now_us + FIRST_REPEAT_US;
    return direction;
}

static Command command_of_pad_button(Gui *gui, uint8_t button) {
    static const Command commands[SDL_CONTROLLER_BUTTON_MAX] = {
        [SDL_CONTROLLER_BUTTON_A] = COMMAND_ACCEPT,
        [SDL_CONTROLLER_BUTTON_B] = COMMAND_BACK,
        [SDL_CONTROLLER_BUTTON_X] = COMMAND_ERASE,
        [SDL_CONTROLLER_BUTTON_BACK] = COMMAND_BACK,
        [SDL_CONTROLLER_BUTTON_START] = COMMAND_BACK,
        [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = COMMAND_PREVIOUS_PAGE,
        [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = COMMAND_NEXT_PAGE,
        [SDL_CONTROLLER_BUTTON_DPAD_UP] = COMMAND_UP,
        [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = COMMAND_DOWN,
        [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = COMMAND_LEFT,
        [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = COMMAND_RIGHT,
    };
    const Command command = button < SDL_CONTROLLER_BUTTON_MAX ? commands[button] : COMMAND_NONE;
    return command >= COMMAND_UP && command <= COMMAND_RIGHT ? hold(gui, command) : command;
}

static Command command_of_stick(Gui *gui) {
    const Vec2 stick = gui->stick;
    if (vec2_length(stick) < STICK_ENGAGES || gui->held != COMMAND_NONE) {
        return COMMAND_NONE;
    }
    if (fabsf(stick.x) > fabsf(stick.y)) {
        return hold(gui, stick.x < 0 ? COMMAND_LEFT : COMMAND_RIGHT);
    }
    return hold(gui, stick.y < 0 ? COMMAND_UP : COMMAND_DOWN);
}

Command gui_command_of(Gui *gui, const SDL_Event *event) {
    if (gui->editing != NULL && text_edit_handle(gui->editing, event)) {
        return COMMAND_TYPED;
    }
    switch (event->type) {
    case SDL_KEYDOWN:
        return command_of_key(&event->key);
    case SDL_MOUSEMOTION:
        return (event->motion.state & SDL_BUTTON_LMASK) != 0 ? COMMAND_DRAG : COMMAND_POINT;
    case SDL_MOUSEBUTTONDOWN:
        return event->button.button == SDL_BUTTON_LEFT ? COMMAND_CLICK : COMMAND_OTHER_CLICK;
    case SDL_MOUSEWHEEL:
        if (event->wheel.y == 0) {
            return COMMAND_NONE;
        }
        return event->wheel.y > 0 ? COMMAND_SCROLL_UP : COMMAND_SCROLL_DOWN;
    case SDL_CONTROLLERBUTTONDOWN:
        return command_of_pad_button(gui, event->cbutton.button);
    case SDL_CONTROLLERAXISMOTION:
        return event->caxis.axis <= SDL_CONTROLLER_AXIS_LEFTY ? command_of_stick(gui)
                                                              : COMMAND_NONE;
    default:
        return COMMAND_NONE;
    }
}

Command gui_repeat(Gui *gui) {
    if (gui->now_us < gui->repeat_at_us) {
        return COMMAND_NONE;
    }
    gui->repeat_at_us = gui->now_us + NEXT_REPEAT_US;
    return gui->held;
}
