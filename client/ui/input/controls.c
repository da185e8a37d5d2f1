#include "client/ui/input/controls.h"

#include <assert.h>

#include <string.h>

#include "sim/motion/motion.h"

// A stick must lean this far to aim, or its spring back to the centre would swing the guns.
#define AIM_MIN_TILT 0.25F
// An analogue stick is seldom level, so it must point clearly up to jump.
#define JUMP_MIN_TILT 0.6F
// A tank has momentum, and must ease off this far from the pointer not to overshoot it.
#define TANK_BRAKING_PX 48.0F

static float held_amount(const Controls *controls, Action action, Device device) {
    return max_float(controls->held[action][device][0], controls->held[action][device][1]);
}

static ActionSet take_press(Controls *controls, const Bindings *bindings, Press press) {
    const Device device = binding_device(press.binding);
    ActionSet begun = 0;
    for (Action action = 0; action < ACTION_COUNT; action++) {
        for (uint32_t slot = 0; slot < BINDING_SLOTS; slot++) {
            float *held = &controls->held[action][device][slot];
            if (binding_equal(bindings->slots[action][device][slot], press.binding)) {
                const bool begins = *held < PRESS_THRESHOLD && press.amount >= PRESS_THRESHOLD;
                begun |= begins ? action_bit(action) : 0;
                *held = press.amount;
            }
        }
    }
    controls->tapped[device] |= begun;
    return begun;
}

static bool uses_mouse(const SDL_Event *event) {
    return (event->type == SDL_MOUSEMOTION && event->motion.which != SDL_TOUCH_MOUSEID) ||
           (event->type == SDL_MOUSEBUTTONDOWN && event->button.which != SDL_TOUCH_MOUSEID);
}

ActionSet controls_handle(Controls *controls, const Bindings *bindings, const SDL_Event *event) {
    if (uses_mouse(event)) {
        controls->aim_source = AIM_POINTER;
    }
    Press presses[2];
    const uint32_t count = presses_of_event(event, presses);
    ActionSet begun = 0;
    for (uint32_t i = 0; i < count; i++) {
        begun |= take_press(controls, bindings, presses[i]);
    }
    // Someone who has picked up a gamepad no longer means the mouse that they left on the desk.
    if (begun != 0 && binding_device(presses[0].binding) == DEVICE_GAMEPAD &&
        controls->aim_source == AIM_POINTER) {
        controls->aim_source = AIM_NONE;
    }
    return begun;
}

ActionSet controls_handle_finger(Controls *controls, const SDL_TouchFingerEvent *event, Vec2 at,
                                 Rect screen, ActionSet usable) {
    const ActionSet begun = touch_handle(&controls->touch, event, at, screen, usable);
    controls->tapped[DEVICE_KEYBOARD] |= begun;
    controls->aim_source = controls->aim_source == AIM_POINTER ? AIM_NONE : controls->aim_source;
    return begun;
}

void controls_release_device(Controls *controls, Device device) {
    for (Action action = 0; action < ACTION_COUNT; action++) {
        memset(controls->held[action][device], 0, sizeof controls->held[action][device]);
    }
    controls->tapped[device] = 0;
}

void controls_release_all(Controls *controls) {
    *controls = (Controls){.aim_source = controls->aim_source, .aim_rad = controls->aim_rad};
}

bool controls_holds(const Controls *controls, Action action) {
    return held_amount(controls, action, DEVICE_KEYBOARD) >= PRESS_THRESHOLD ||
           held_amount(controls, action, DEVICE_GAMEPAD) >= PRESS_THRESHOLD ||
           (touch_held(&controls->touch) & action_bit(action)) != 0;
}

static float amount(const Controls *controls, Action action, Device device) {
    const float held = held_amount(controls, action, device);
    const bool tapped = (controls->tapped[device] & action_bit(action)) != 0;
    return tapped && held < PRESS_THRESHOLD ? 1 : held;
}

// `up` is the first of four actions: up, down, left and right.
static Vec2 direction(const Controls *controls, Action up, Device device) {
    return (Vec2){amount(controls, up + 3, device) - amount(controls, up + 2, device),
                  amount(controls, up + 1, device) - amount(controls, up, device)};
}

// Round, so that no direction is favoured, and rescaled, so that slow speeds stay within reach.
static Vec2 past_dead_zone(Vec2 stick, float dead_zone) {
    const float tilt = clamp_float((vec2_length(stick) - dead_zone) / (1 - dead_zone), 0, 1);
    return vec2_scale(vec2_unit(stick), tilt);
}

static Vec2 analogue(const Controls *controls, Action up, FingerRole role, float dead_zone) {
    return past_dead_zone(
        vec2_add(direction(controls, up, DEVICE_GAMEPAD), touch_stick(&controls->touch, role)),
        dead_zone);
}

static Vec2 steer_to_pointer(const ControlContext *context) {
    const float speed = body_flies(context->vehicle->kind) ? context->arena->rules.plane_speed
                                                           : TANK_BRAKING_PX * TICKS_PER_S;
    return motion_pointer_stick(context->vehicle->position, context->pointer, speed);
}

// Returns whether there is an aim. When the keys or the stick are let go, a plane's guns return to
// its heading, and a turret stays.
static bool update_aim(Controls *controls, const ControlContext *context) {
    const Vec2 keys = direction(controls, ACTION_AIM_UP, DEVICE_KEYBOARD);
    const Vec2 stick = analogue(controls, ACTION_AIM_UP, FINGER_AIMS, context->dead_zone);
    if (!vec2_is_zero(keys) || vec2_length(stick) >= AIM_MIN_TILT) {
        controls->aim_source = vec2_is_zero(keys) ? AIM_STICK : AIM_KEYS;
        controls->aim_rad = angle_of(vec2_is_zero(keys) ? stick : keys);
        return true;
    }
    if (controls->aim_source == AIM_POINTER) {
        const Vec2 reach = vec2_sub(context->pointer, context->vehicle->position);
        controls->aim_rad = vec2_length(reach) > 1 ? angle_of(reach) : controls->aim_rad;
        return true;
    }
    if (controls->aim_source == AIM_KEYS) {
        // Stopping mid-turn is how eight key directions reach every angle.
        controls->aim_rad = context->vehicle->aim_rad;
    }
    return controls->aim_source != AIM_NONE && body_drives(context->vehicle->kind);
}

static const struct {
    Action action;
    Button button;
} button_actions[] = {{ACTION_GUN, BUTTON_GUN},
                      {ACTION_CANNON, BUTTON_CANNON},
                      {ACTION_MISSILE, BUTTON_MISSILE},
                      {ACTION_DODGE, BUTTON_DODGE},
                      {ACTION_JUMP, BUTTON_JUMP}};

Button controls_button_of(Action action) {
    size_t i = 0;
    while (i + 1 < SDL_arraysize(button_actions) && button_actions[i].action != action) {
        i++;
    }
    assert(button_actions[i].action == action);
    return button_actions[i].button;
}

Action controls_action_of(Button button) {
    size_t i = 0;
    while (i + 1 < SDL_arraysize(button_actions) && button_actions[i].button != button) {
        i++;
    }
    assert(button_actions[i].button == button);
    return button_actions[i].action;
}

ActionSet controls_usable(const Arena *arena, BodyKind vehicle) {
    ActionSet usable = arena->rules.dodge_s > 0 ? UINT32_MAX : ~action_bit(ACTION_DODGE);
    for (Weapon weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        usable &= ~action_bit(controls_action_of(weapon_specs[weapon].trigger));
    }
    for (Weapon weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        const ActionSet trigger = action_bit(controls_action_of(weapon_specs[weapon].trigger));
        usable |= arena_carries(arena, vehicle, weapon) ? trigger : 0;
    }
    return usable;
}

static uint32_t buttons_down(const Controls *controls) {
    const ActionSet tapped = controls->tapped[DEVICE_KEYBOARD] | controls->tapped[DEVICE_GAMEPAD];
    uint32_t buttons = 0;
    for (size_t i = 0; i < SDL_arraysize(button_actions); i++) {
        if (controls_holds(controls, button_actions[i].action) ||
            (tapped & action_bit(button_actions[i].action))) {
            buttons |= button_actions[i].button;
        }
    }
    return buttons;
}

static Input drive(Controls *controls, const ControlContext *context) {
    uint32_t buttons = buttons_down(controls) | (update_aim(controls, context) ? BUTTON_AIMING : 0);
    Vec2 stick = vec2_add(direction(controls, ACTION_UP, DEVICE_KEYBOARD),
                          analogue(controls, ACTION_UP, FINGER_MOVES, context->dead_zone));
    const bool side_view = context->arena->map.side_view;
    // A gamepad has few buttons to spare, so where nothing jumps, its jump button dodges.
    buttons |= !side_view && (buttons & BUTTON_JUMP) != 0 ? BUTTON_DODGE : 0;
    buttons |= side_view && stick.y < -JUMP_MIN_TILT ? BUTTON_JUMP : 0;
    stick.y = side_view ? 0 : stick.y;
    if (context->pointer_steering && controls->aim_source == AIM_POINTER && vec2_is_zero(stick)) {
        stick = steer_to_pointer(context);
    }
    return input_make(stick, controls->aim_rad, buttons);
}

Input controls_sample(Controls *controls, const ControlContext *context) {
    const Input input = context->vehicle != NULL
                            ? drive(controls, context)
                            : (Input){.buttons = (uint8_t)buttons_down(controls)};
    memset(controls->tapped, 0, sizeof controls->tapped);
    return input;
}
