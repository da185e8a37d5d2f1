// bindings.h: which keys, buttons and sticks do what.
#pragma once

#include <SDL_events.h>

#include "base/error.h"

typedef enum {
    ACTION_UP,
    ACTION_DOWN,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_AIM_UP,
    ACTION_AIM_DOWN,
    ACTION_AIM_LEFT,
    ACTION_AIM_RIGHT,
    ACTION_GUN,
    ACTION_CANNON,
    ACTION_MISSILE,
    ACTION_DODGE,
    ACTION_JUMP,
    ACTION_SCORES,
    ACTION_CHAT,
    ACTION_TEAM_CHAT,
    ACTION_YES,
    ACTION_NO,
    ACTION_MENU,
    ACTION_NET_GRAPH,
    ACTION_FULLSCREEN,
    ACTION_SCREENSHOT,
    ACTION_COUNT
} Action;

// A bit for each action.
typedef uint32_t ActionSet;

static inline ActionSet action_bit(Action action) {
    return 1U << action;
}

const char *action_name(Action action);  // in the settings file
const char *action_label(Action action); // on screen

typedef enum {
    SOURCE_NONE,
    SOURCE_KEY, // a scancode, which is a position whatever the layout
    SOURCE_MOUSE,
    SOURCE_PAD_BUTTON,
    SOURCE_PAD_MINUS, // half of an axis
    SOURCE_PAD_PLUS
} Source;

typedef struct {
    Source source;
    int32_t code;
} Binding;

// The keyboard includes the mouse.
typedef enum { DEVICE_KEYBOARD, DEVICE_GAMEPAD, DEVICE_COUNT } Device;

enum { BINDING_SLOTS = 2 };

typedef struct {
    Binding slots[ACTION_COUNT][DEVICE_COUNT][BINDING_SLOTS];
} Bindings;

static inline bool binding_equal(Binding a, Binding b) {
    return a.source == b.source && a.code == b.code;
}

static inline Device binding_device(Binding binding) {
    return binding.source >= SOURCE_PAD_BUTTON ? DEVICE_GAMEPAD : DEVICE_KEYBOARD;
}

Bindings bindings_default(void);
// Also takes the binding away from whatever had it.
void bindings_assign(Bindings *bindings, Action action, uint32_t slot, Binding binding);
// For a file that names only the `chosen` actions: no other keeps a default that one of those has
// taken. It gets a spare instead, if it has one that is free.
void bindings_yield_to(Bindings *bindings, Device device, ActionSet chosen);
// The action that the settings file calls this.
bool action_find(const char *name, Action *action, Error *error);
ActionSet bindings_actions(const Bindings *bindings, Binding binding);

// How far a key, button or half axis is now pressed, from 0 to 1.
typedef struct {
    Binding binding;
    float amount;
} Press;

#define PRESS_THRESHOLD 0.5F

// Returns how many an event tells of: two for an axis, and none for a key's repeats.
uint32_t presses_of_event(const SDL_Event *event, Press presses[2]);

typedef struct {
    char text[96];
} BindingText;

// As printed on the player's own keyboard or pad; empty for none.
BindingText binding_label(Binding binding);
// The label of an action's first binding.
BindingText bindings_label(const Bindings *bindings, Action action, Device device);

// As in the settings file: "Space or Mouse Left", "lefty- or dpup", "none".
BindingText bindings_format(const Bindings *bindings, Action action, Device device);
bool bindings_parse(Bindings *bindings, Device device, const char *action, const char *text,
                    Error *error);
