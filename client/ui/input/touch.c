#include "client/ui/input/touch.h"

TouchButton touch_button(Rect screen, uint32_t index) {
    const Vec2 corner = screen.max;
    const float middle = rect_centre(screen).y;
    const TouchButton buttons[TOUCH_BUTTON_COUNT] = {
        {ACTION_CANNON, {corner.x - 62, middle + 134}, 44, true},
        {ACTION_MISSILE, {corner.x - 62, middle + 30}, 44, true},
        {ACTION_DODGE, {corner.x - 164, middle + 82}, 44, true},
        {ACTION_MENU, {screen.min.x + 48, middle - 110}, 30, false},
        {ACTION_SCORES, {screen.min.x + 48, middle - 40}, 30, false},
        {ACTION_CHAT, {screen.min.x + 48, middle + 30}, 30, false},
    };
    return buttons[index];
}

static Finger land(SDL_FingerID id, Vec2 at, Rect screen, ActionSet usable) {
    Finger finger = {.role = at.x < rect_centre(screen).x ? FINGER_MOVES : FINGER_AIMS,
                     .id = id,
                     .origin = at,
                     .position = at};
    for (uint32_t i = 0; i < TOUCH_BUTTON_COUNT; i++) {
        const TouchButton button = touch_button(screen, i);
        if ((usable & action_bit(button.action)) != 0 &&
            vec2_distance(at, button.centre) <= button.radius) {
            finger.role = FINGER_PRESSES;
            finger.action = button.action;
        }
    }
    return finger;
}

static ActionSet actions_of(const Finger *finger) {
    if (finger->role == FINGER_PRESSES) {
        return action_bit(finger->action);
    }
    return finger->role == FINGER_AIMS ? action_bit(ACTION_GUN) : 0;
}

ActionSet touch_handle(Touch *touch, const SDL_TouchFingerEvent *event, Vec2 at, Rect screen,
                       ActionSet usable) {
    for (uint32_t i = 0; i < TOUCH_MAX_FINGERS; i++) {
        Finger *finger = &touch->fingers[i];
        if (event->type == SDL_FINGERDOWN && finger->role == FINGER_UP) {
            *finger = land(event->fingerId, at, screen, usable);
            return actions_of(finger);
        }
        if (event->type != SDL_FINGERDOWN && finger->id == event->fingerId) {
            finger->role = event->type == SDL_FINGERUP ? FINGER_UP : finger->role;
            finger->position = at;
            // The stick trails a thumb that overshoots, so that reversing is always a short move.
            finger->origin =
                vec2_add(at, vec2_shorten(vec2_sub(finger->origin, at), TOUCH_STICK_RADIUS));
        }
    }
    return 0;
}

Vec2 touch_stick(const Touch *touch, FingerRole role) {
    for (uint32_t i = 0; i < TOUCH_MAX_FINGERS; i++) {
        const Finger *finger = &touch->fingers[i];
        const bool locks = finger->role == FINGER_PRESSES && finger->action == ACTION_MISSILE;
        if (finger->role == role || (role == FINGER_AIMS && locks)) {
            return vec2_scale(vec2_sub(finger->position, finger->origin),
                              1.0F / TOUCH_STICK_RADIUS);
        }
    }
    return (Vec2){0, 0};
}

ActionSet touch_held(const Touch *touch) {
    ActionSet held = 0;
    for (uint32_t i = 0; i < TOUCH_MAX_FINGERS; i++) {
        held |= actions_of(&touch->fingers[i]);
    }
    return held;
}
