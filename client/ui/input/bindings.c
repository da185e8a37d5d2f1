#include "client/ui/input/bindings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <SDL.h>

#include "base/memory.h"
#include "base/options.h"
#include "base/scalar.h"

enum { SPARES_MAX = 4 };

static const struct {
    const char *name, *label;
    const char *defaults[DEVICE_COUNT];
    const char *spares[DEVICE_COUNT][SPARES_MAX];
} actions[ACTION_COUNT] = {
    [ACTION_UP] = {"up", "Move up", .defaults = {"W", "lefty- or dpup"}},
    [ACTION_DOWN] = {"down", "Move down", .defaults = {"S", "lefty+ or dpdown"}},
    [ACTION_LEFT] = {"left", "Move left", .defaults = {"A", "leftx- or dpleft"}},
    [ACTION_RIGHT] = {"right", "Move right", .defaults = {"D", "leftx+ or dpright"}},
    [ACTION_AIM_UP] = {"aim-up", "Aim up", .defaults = {"Up", "righty-"}},
    [ACTION_AIM_DOWN] = {"aim-down", "Aim down", .defaults = {"Down", "righty+"}},
    [ACTION_AIM_LEFT] = {"aim-left", "Aim left", .defaults = {"Left", "rightx-"}},
    [ACTION_AIM_RIGHT] = {"aim-right", "Aim right", .defaults = {"Right", "rightx+"}},
    [ACTION_GUN] = {"gun", "Machine gun", .defaults = {"Mouse Left or Space", "righttrigger+"}},
    [ACTION_CANNON] = {"cannon", "Cannon",
                       .defaults = {"Mouse Right or Left Shift", "lefttrigger+"}},
    [ACTION_MISSILE] = {"missile", "Homing missile",
                        .defaults = {"E or Mouse Middle", "rightshoulder"}},
    [ACTION_DODGE] = {"dodge", "Dodge", .defaults = {"Q or Mouse Back", "leftstick"},
                      .spares = {{"F", "C", "V", "Left Ctrl"}, {"leftshoulder", "a", "b", "x"}}},
    [ACTION_JUMP] = {"jump", "Jump (or Up)", .defaults = {"none", "leftshoulder or a"}},
    [ACTION_SCORES] = {"scores", "Scoreboard", .defaults = {"Tab", "y"}},
    [ACTION_CHAT] = {"chat", "Chat", .defaults = {"T or Return", "x"}},
    [ACTION_TEAM_CHAT] = {"team-chat", "Team chat", .defaults = {"Y", "b"}},
    [ACTION_YES] = {"yes", "Vote yes, start", .defaults = {"F1", "rightstick"}},
    [ACTION_NO] = {"no", "Vote no", .defaults = {"F2", "none"}},
    [ACTION_MENU] = {"menu", "Menu", .defaults = {"Escape", "start or back"}},
    [ACTION_NET_GRAPH] = {"net-graph", "Network graph", .defaults = {"F3", "none"}},
    [ACTION_FULLSCREEN] = {"fullscreen", "Fullscreen", .defaults = {"F11", "none"}},
    [ACTION_SCREENSHOT] = {"screenshot", "Screenshot", .defaults = {"F12", "none"}},
};

static const char *const mouse_names[] = {
    [SDL_BUTTON_LEFT] = "Mouse Left",   [SDL_BUTTON_MIDDLE] = "Mouse Middle",
    [SDL_BUTTON_RIGHT] = "Mouse Right", [SDL_BUTTON_X1] = "Mouse Back",
    [SDL_BUTTON_X2] = "Mouse Forward",
};

const char *action_name(Action action) {
    return actions[action].name;
}

const char *action_label(Action action) {
    return actions[action].label;
}

Bindings bindings_default(void) {
    Bindings bindings = {0};
    for (Action action = 0; action < ACTION_COUNT; action++) {
        for (Device device = 0; device < DEVICE_COUNT; device++) {
            Error error;
            bindings_parse(&bindings, device, actions[action].name,
                           actions[action].defaults[device], &error);
        }
    }
    return bindings;
}

void bindings_assign(Bindings *bindings, Action action, uint32_t slot, Binding binding) {
    const Device device = binding_device(binding);
    for (Action other = 0; other < ACTION_COUNT; other++) {
        for (uint32_t i = 0; i < BINDING_SLOTS; i++) {
            if (binding_equal(bindings->slots[other][device][i], binding)) {
                bindings->slots[other][device][i] = (Binding){0};
            }
        }
    }
    bindings->slots[action][device][slot] = binding;
}

ActionSet bindings_actions(const Bindings *bindings, Binding binding) {
    ActionSet found = 0;
    for (Action action = 0; action < ACTION_COUNT; action++) {
        for (uint32_t i = 0; i < BINDING_SLOTS; i++) {
            if (binding_equal(bindings->slots[action][binding_device(binding)][i], binding)) {
                found |= action_bit(action);
            }
        }
    }
    return found;
}

uint32_t presses_of_event(const SDL_Event *event, Press presses[2]) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        presses[0] = (Press){{SOURCE_KEY, (int32_t)event->key.keysym.scancode},
                             (float)(event->type == SDL_KEYDOWN)};
        return event->key.repeat == 0;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        presses[0] = (Press){{SOURCE_MOUSE, event->button.button},
                             (float)(event->type == SDL_MOUSEBUTTONDOWN)};
        return event->button.which != SDL_TOUCH_MOUSEID && event->button.button >= 1 &&
               event->button.button < COUNT_OF(mouse_names);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        presses[0] = (Press){{SOURCE_PAD_BUTTON, event->cbutton.button},
                             (float)(event->type == SDL_CONTROLLERBUTTONDOWN)};
        return 1;
    case SDL_CONTROLLERAXISMOTION: {
        const float tilt = (float)event->caxis.value / SDL_JOYSTICK_AXIS_MAX;
        presses[0] = (Press){{SOURCE_PAD_MINUS, event->caxis.axis}, clamp_float(-tilt, 0, 1)};
        presses[1] = (Press){{SOURCE_PAD_PLUS, event->caxis.axis}, clamp_float(tilt, 0, 1)};
        return 2;
    }
    default:
        return 0;
    }
}

static BindingText text_of(const char *text, const char *suffix) {
    BindingText out;
    snprintf(out.text, sizeof out.text, "%s%s", text != NULL ? text : "", suffix);
    return out;
}

// A few keys have no name in SDL, or share one. They go by number.
static BindingText key_name(SDL_Scancode scancode) {
    BindingText name = text_of(SDL_GetScancodeName(scancode), "");
    if (name.text[0] == '\0' || SDL_GetScancodeFromName(name.text) != scancode) {
        snprintf(name.text, sizeof name.text, "Key %d", (int)scancode);
    }
    return name;
}

static BindingText binding_name(Binding binding) {
    switch (binding.source) {
    case SOURCE_KEY:
        return key_name((SDL_Scancode)binding.code);
    case SOURCE_MOUSE:
        return text_of(mouse_names[binding.code], "");
    case SOURCE_PAD_BUTTON:
        return text_of(SDL_GameControllerGetStringForButton(binding.code), "");
    case SOURCE_PAD_MINUS:
    case SOURCE_PAD_PLUS:
        return text_of(SDL_GameControllerGetStringForAxis(binding.code),
                       binding.source == SOURCE_PAD_PLUS ? "+" : "-");
    default:
        return text_of("", "");
    }
}

BindingText binding_label(Binding binding) {
    static const char *const labels[][2] = {
        {"Mouse Left", "Left click"},
        {"Mouse Right", "Right click"},
        {"Mouse Middle", "Middle click"},
        {"Escape", "Esc"},
        {"Return", "Enter"},
        {"a", "A"},
        {"b", "B"},
        {"x", "X"},
        {"y", "Y"},
        {"back", "Back"},
        {"start", "Start"},
        {"guide", "Guide"},
        {"leftstick", "L3"},
        {"rightstick", "R3"},
        {"leftshoulder", "LB"},
        {"rightshoulder", "RB"},
        {"lefttrigger+", "LT"},
        {"righttrigger+", "RT"},
        {"dpup", "D-pad up"},
        {"dpdown", "D-pad down"},
        {"dpleft", "D-pad left"},
        {"dpright", "D-pad right"},
        {"lefty-", "L stick up"},
        {"lefty+", "L stick down"},
        {"leftx-", "L stick left"},
        {"leftx+", "L stick right"},
        {"righty-", "R stick up"},
        {"righty+", "R stick down"},
        {"rightx-", "R stick left"},
        {"rightx+", "R stick right"},
    };
    BindingText name = binding_name(binding);
    if (binding.source == SOURCE_KEY) {
        const char *printed = SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)binding.code));
        name = printed[0] != '\0' ? text_of(printed, "") : name;
    }
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        if (strcmp(name.text, labels[i][0]) == 0) {
            return text_of(labels[i][1], "");
        }
    }
    return name;
}

BindingText bindings_label(const Bindings *bindings, Action action, Device device) {
    const Binding *slots = bindings->slots[action][device];
    return binding_label(slots[slots[0].source == SOURCE_NONE]);
}

BindingText bindings_format(const Bindings *bindings, Action action, Device device) {
    const BindingText first = binding_name(bindings->slots[action][device][0]);
    const BindingText second = binding_name(bindings->slots[action][device][1]);
    BindingText both;
    snprintf(both.text, sizeof both.text, "%s%s%s", first.text[0] != '\0' ? first.text : "none",
             second.text[0] != '\0' ? " or " : "", second.text);
    return both;
}

static bool parse_binding(Device device, const char *text, Binding *binding) {
    static const int32_t code_limits[] = {
        [SOURCE_KEY] = SDL_NUM_SCANCODES,
        [SOURCE_MOUSE] = COUNT_OF(mouse_names),
        [SOURCE_PAD_BUTTON] = SDL_CONTROLLER_BUTTON_MAX,
        [SOURCE_PAD_MINUS] = SDL_CONTROLLER_AXIS_MAX,
        [SOURCE_PAD_PLUS] = SDL_CONTROLLER_AXIS_MAX,
    };
    *binding = (Binding){0};
    if (text[0] == '\0' || SDL_strcasecmp(text, "none") == 0) {
        return true;
    }
    for (Source source = SOURCE_KEY; source <= SOURCE_PAD_PLUS; source++) {
        for (int32_t code = 0; code < code_limits[source]; code++) {
            *binding = (Binding){source, code};
            if (binding_device(*binding) == device &&
                SDL_strcasecmp(binding_name(*binding).text, text) == 0) {
                return true;
            }
        }
    }
    return false;
}

static Binding free_spare(const Bindings *bindings, Action action, Device device) {
    for (uint32_t i = 0; i < SPARES_MAX && actions[action].spares[device][i] != NULL; i++) {
        Binding spare;
        if (parse_binding(device, actions[action].spares[device][i], &spare) &&
            bindings_actions(bindings, spare) == 0) {
            return spare;
        }
    }
    return (Binding){0};
}

void bindings_yield_to(Bindings *bindings, Device device, ActionSet chosen) {
    for (Action action = 0; action < ACTION_COUNT; action++) {
        for (uint32_t i = 0; i < BINDING_SLOTS && (chosen & action_bit(action)) == 0; i++) {
            Binding *slot = &bindings->slots[action][device][i];
            if (slot->source != SOURCE_NONE && (bindings_actions(bindings, *slot) & chosen) != 0) {
                *slot = free_spare(bindings, action, device);
            }
        }
    }
}

bool action_find(const char *name, Action *action, Error *error) {
    OptionSpec specs[ACTION_COUNT];
    for (Action i = 0; i < ACTION_COUNT; i++) {
        specs[i] = (OptionSpec){.name = actions[i].name};
    }
    const OptionTable table = {specs, ACTION_COUNT};
    const OptionSpec *found = options_find(table, name);
    if (found == NULL) {
        return error_set(error, "there is no action '%.40s'; the nearest is '%s'", name,
                         options_nearest(table, name));
    }
    *action = (Action)(found - specs);
    return true;
}

bool bindings_parse(Bindings *bindings, Device device, const char *action, const char *text,
                    Error *error) {
    Action found = 0;
    if (!action_find(action, &found, error)) {
        return false;
    }
    BindingText first = text_of(text, "");
    const char *names[BINDING_SLOTS] = {first.text, ""};
    for (char *at = first.text; *at != '\0'; at++) {
        if (SDL_strncasecmp(at, " or ", 4) == 0) {
            *at = '\0';
            names[1] = at + 4;
            break;
        }
    }
    Binding slots[BINDING_SLOTS];
    for (uint32_t i = 0; i < BINDING_SLOTS; i++) {
        if (!parse_binding(device, names[i], &slots[i])) {
            return error_set(error, "'%s' is not %s", names[i],
                             device == DEVICE_GAMEPAD
                                 ? "a gamepad control, such as a, dpup or leftx+"
                                 : "a key or mouse button, such as W, Left Shift or Mouse Left");
        }
    }
    memcpy(bindings->slots[found][device], slots, sizeof slots);
    return true;
}
