// rig.h: runs the real client inside a test, and works it through SDL's event queue.
#pragma once

#include "client/ui/app/app.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

typedef struct {
    TestPath home;
    App *app;
    SDL_Joystick *pad;
    Process server; // if the test started one
} Rig;

// cmocka fixtures: a rig with a home of its own, and no client yet.
int rig_setup(void **state);
int rig_teardown(void **state);
#define RIG_TEST(name) cmocka_unit_test_setup_teardown(name, rig_setup, rig_teardown)

// `flags` ends with NULL.
Rig *rig_start(void **state, const char *const *flags);
ExitCode rig_stop(Rig *rig);
// Starts a server on loopback, and returns its port.
uint16_t rig_start_server(Rig *rig, const char *const *flags);

enum { RIG_PATIENCE_FRAMES = 60 * TICKS_PER_S };

void rig_frame(Rig *rig);
#define rig_until(rig, condition)                                                                  \
    for (int frames_waited = 0; !(condition); frames_waited++) {                                   \
        if (frames_waited == RIG_PATIENCE_FRAMES) {                                                \
            fail_msg("never came true: %s", #condition);                                           \
        }                                                                                          \
        rig_frame(rig);                                                                            \
    }

Screen rig_screen(const Rig *rig);
// In a match, with a vehicle.
bool rig_is_playing(const Rig *rig);
// These three need a match.
const Scene *rig_scene(const Rig *rig);
const Arena *rig_arena(const Rig *rig);
Client *rig_client(const Rig *rig);
// Whether the chat on screen has a line with this text.
bool rig_heard(const Rig *rig, const char *text);

// Each of these runs a frame.
void rig_send(Rig *rig, SDL_Event event);
void rig_key(Rig *rig, SDL_Scancode key, bool down);
void rig_tap(Rig *rig, SDL_Scancode key);
void rig_type(Rig *rig, const char *text);
void rig_click(Rig *rig, const char *widget);
// Moves focus with Tab, and presses Enter.
void rig_choose(Rig *rig, const char *widget);

void rig_plug_pad(Rig *rig);
void rig_unplug_pad(Rig *rig);
void rig_pad_tap(Rig *rig, SDL_GameControllerButton button);
void rig_pad_tilt(Rig *rig, SDL_GameControllerAxis axis, float tilt);
// Moves focus with the D-pad, and presses A.
void rig_pad_choose(Rig *rig, const char *widget);
