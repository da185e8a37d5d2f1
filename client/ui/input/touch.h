// touch.h: two thumb sticks that appear where a finger lands, and a few buttons. The left half of
// the screen moves; the right half aims and fires. A finger on the missile's button aims too.
#pragma once

#include "base/vec2.h"
#include "client/ui/input/bindings.h"

enum { TOUCH_STICK_RADIUS = 64, TOUCH_BUTTON_COUNT = 6, TOUCH_MAX_FINGERS = 8 };

typedef enum { FINGER_UP, FINGER_MOVES, FINGER_AIMS, FINGER_PRESSES } FingerRole;

typedef struct {
    FingerRole role;
    SDL_FingerID id;
    Vec2 origin, position;
    Action action; // with FINGER_PRESSES
} Finger;

// Positions are in the units of the screen that is passed in. Zeroed is untouched.
typedef struct {
    Finger fingers[TOUCH_MAX_FINGERS];
} Touch;

typedef struct {
    Action action;
    Vec2 centre;
    float radius;
    bool has_icon; // it is a button of the vehicle's
} TouchButton;

TouchButton touch_button(Rect screen, uint32_t index);

// `at` is where the finger is, and only `usable` actions have a button. Returns the actions that it
// began.
ActionSet touch_handle(Touch *touch, const SDL_TouchFingerEvent *event, Vec2 at, Rect screen,
                       ActionSet usable);
// At most of length 1; zero with no such finger.
Vec2 touch_stick(const Touch *touch, FingerRole role);
ActionSet touch_held(const Touch *touch);
