// window.h: the window, its canvas, and how often it is worth drawing.
#pragma once

#include "client/ui/gfx/canvas.h"
#include "client/ui/profile/profile.h"

typedef struct {
    SDL_Window *handle;
    SDL_Renderer *renderer;
    Canvas *canvas;
    bool headless; // SDL's driver has no screen
    bool in_page;  // which sets its size, fullscreen or not, and the pace of its frames
    bool fullscreen;
    bool grabs_pointer;
    bool pointer_is_elsewhere; // focus was lost, and no mouse event has come since
} Window;

// Starts SDL's video too.
bool window_open(Window *window, const Profile *profile, bool in_page, Error *error);
// Safe on one that failed to open.
void window_close(Window *window);

// For every event.
void window_observe(Window *window, const SDL_Event *event);
void window_set_fullscreen(Window *window, bool fullscreen);
// Hides the pointer and keeps it inside, so that a wild shot does not click on another window.
void window_capture_pointer(Window *window, bool captures);
// Turns text input on, with the input method's window at `caret`, or off with NULL.
void window_set_typing(const Window *window, const Rect *caret);

bool window_is_visible(const Window *window);
bool window_has_focus(const Window *window);
int32_t window_refresh_hz(const Window *window);
// A point of a touch event on the canvas.
Vec2 window_finger_position(const Window *window, const SDL_TouchFingerEvent *finger);
