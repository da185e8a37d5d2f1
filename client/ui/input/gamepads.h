// gamepads.h: opens gamepads as they are plugged in. All of them drive the one player.
#pragma once

#include <stdbool.h>

#include <SDL_events.h>

enum { MAX_GAMEPADS = 8 };

// Zeroed is none.
typedef struct {
    SDL_GameController *open[MAX_GAMEPADS];
} Gamepads;

// For SDL_CONTROLLERDEVICEADDED, which carries a device index. Returns the pad's name, or NULL.
const char *gamepads_add(Gamepads *gamepads, int device_index);
// For SDL_CONTROLLERDEVICEREMOVED, which carries an instance id.
void gamepads_remove(Gamepads *gamepads, SDL_JoystickID instance);
void gamepads_close(Gamepads *gamepads);
