// input.h: what a player does in one tick. It is all that a client may decide.
#pragma once

#include "base/angle.h"
#include "sim/content/deployment.h"

typedef enum {
    BUTTON_GUN = 1 << 0,
    BUTTON_CANNON = 1 << 1,
    BUTTON_MISSILE = 1 << 2,
    BUTTON_JUMP = 1 << 3,
    BUTTON_AIMING = 1 << 4, // `aim` is meant; without it, guns follow the heading
    BUTTON_DODGE = 1 << 5,
    BUTTONS_FIRE = BUTTON_GUN | BUTTON_CANNON | BUTTON_MISSILE,
    BUTTONS_ALL = (1 << 6) - 1
} Button;

enum { STICK_MAX = 127, AIM_BITS = 11, VIEW_DELAY_MAX_TICKS = 31 };

// Already quantised, so that prediction and server compute from the same numbers. Zeroed is
// neutral.
typedef struct {
    int8_t stick_x, stick_y;
    uint16_t aim;
    uint8_t buttons;
    uint8_t view_delay_ticks; // how far in the past the sender draws other vehicles
    Deployment deployment;    // read as they respawn
} Input;

static inline Input input_make(Vec2 stick, float aim_rad, uint32_t buttons) {
    return (Input){.stick_x = (int8_t)round_to_int(clamp_float(stick.x, -1, 1) * STICK_MAX),
                   .stick_y = (int8_t)round_to_int(clamp_float(stick.y, -1, 1) * STICK_MAX),
                   .aim = angle_pack(aim_rad, AIM_BITS),
                   .buttons = (uint8_t)(buttons & BUTTONS_ALL)};
}

static inline Vec2 input_stick(Input input) {
    return (Vec2){(float)input.stick_x / STICK_MAX, (float)input.stick_y / STICK_MAX};
}
