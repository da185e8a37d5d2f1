#include "client/ui/input/gamepads.h"

const char *gamepads_add(Gamepads *gamepads, int device_index) {
    if (SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(device_index)) != NULL) {
        return NULL;
    }
    for (int i = 0; i < MAX_GAMEPADS; i++) {
        if (gamepads->open[i] == NULL) {
            gamepads->open[i] = SDL_GameControllerOpen(device_index);
            return gamepads->open[i] != NULL ? SDL_GameControllerName(gamepads->open[i]) : NULL;
        }
    }
    return NULL;
}

void gamepads_remove(Gamepads *gamepads, SDL_JoystickID instance) {
    SDL_GameController *removed = SDL_GameControllerFromInstanceID(instance);
    for (int i = 0; i < MAX_GAMEPADS && removed != NULL; i++) {
        if (gamepads->open[i] == removed) {
            SDL_GameControllerClose(removed);
            gamepads->open[i] = NULL;
        }
    }
}

void gamepads_close(Gamepads *gamepads) {
    for (int i = 0; i < MAX_GAMEPADS; i++) {
        if (gamepads->open[i] != NULL) {
            SDL_GameControllerClose(gamepads->open[i]);
        }
    }
    *gamepads = (Gamepads){0};
}
