// app.h: the `sortie` program, a frame at a time. The fields are open so that tests can watch it.
#pragma once

#include "client/ui/app/backdrop.h"
#include "client/ui/app/play.h"
#include "client/ui/app/window.h"
#include "client/ui/input/gamepads.h"
#include "client/ui/replay/viewer.h"
#include "platform/log.h"

typedef struct {
    Profile profile;
    Logger log;
    Window window;
    Gamepads gamepads;
    Gui gui;
    Notices notices;
    Menu menu;
    Backdrop *backdrop; // only while it is on screen
    Play *play;         // NULL with no session
    Viewer *viewer;     // NULL unless a replay is on screen; the menu waits behind it
    OwnRounds *rounds;  // from the first session on

    bool quitting;
    bool window_close_taken; // so the SDL_QUIT that follows it is no signal
    ExitCode exit_code;
    bool wants_screenshot;
    ActionSet shortcuts_held;
    SessionPhase reported_phase;
    uint32_t reported_connections;
    Fingerprint reported_key;
    bool solo_paused;

    int64_t started_us, last_input_us, last_scene_us, last_drawn_us, next_frame_us;
} App;

// NULL if the program should end now with `*exit_code`; it has then said why.
App *app_start(int argc, char *const *argv, ExitCode *exit_code);
// The same in a browser, where it joins the page's server. `page` must outlast it.
App *app_start_in_page(const WebPage *page, int argc, char *const *argv, ExitCode *exit_code);
// Takes events, updates, draws, and sleeps until the next frame. False when it is time to end.
bool app_frame(App *app);
// Saves the last screenshot and the settings, and prints the scores, as the flags ask.
ExitCode app_finish(App *app);
