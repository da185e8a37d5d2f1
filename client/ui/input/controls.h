// controls.h: turns what the player holds and taps into one Input for each tick.
#pragma once

#include "client/ui/input/touch.h"
#include "sim/motion/vehicle.h"

typedef enum { AIM_NONE, AIM_POINTER, AIM_KEYS, AIM_STICK } AimSource;

// Zeroed is nothing held.
typedef struct {
    float held[ACTION_COUNT][DEVICE_COUNT][BINDING_SLOTS];
    ActionSet tapped[DEVICE_COUNT]; // pressed since the last tick, even if let go again
    Touch touch;
    AimSource aim_source; // whichever was used last
    float aim_rad;
} Controls;

// Keys and buttons of the mouse and gamepads. Returns the actions that the event began.
ActionSet controls_handle(Controls *controls, const Bindings *bindings, const SDL_Event *event);
// The same for a finger; see touch_handle.
ActionSet controls_handle_finger(Controls *controls, const SDL_TouchFingerEvent *event, Vec2 at,
                                 Rect screen, ActionSet usable);
void controls_release_device(Controls *controls, Device device);
void controls_release_all(Controls *controls);
bool controls_holds(const Controls *controls, Action action);

typedef struct {
    const Arena *arena;
    const Vehicle *vehicle; // NULL while the player has none
    Vec2 pointer;           // in the world
    float dead_zone;        // the share of a stick's travel that does nothing
    bool pointer_steering;
} ControlContext;

// The input for the next tick. It uses up the taps.
Input controls_sample(Controls *controls, const ControlContext *context);

// For the actions that are buttons of an Input: the triggers, the dodge and the jump.
Button controls_button_of(Action action);
Action controls_action_of(Button button);
// Every action but those that do nothing with this vehicle in this arena.
ActionSet controls_usable(const Arena *arena, BodyKind vehicle);
