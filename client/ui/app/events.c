#include "client/ui/app/events.h"

#include "client/ui/replay/viewer_input.h"

// These work on every screen.
#define SHORTCUTS                                                                                  \
    (action_bit(ACTION_FULLSCREEN) | action_bit(ACTION_SCREENSHOT) | action_bit(ACTION_NET_GRAPH))

static void lose_focus(App *app) {
    app->shortcuts_held = 0;
    app->gui.held = COMMAND_NONE;
    if (app->viewer != NULL) {
        viewer_release_all(app->viewer);
    }
    if (app->play == NULL) {
        return;
    }
    controls_release_all(&app->play->controls);
    const bool attended = app->play->autopilot == NULL && app->profile.settings.duration_s == 0;
    if (app->play->session->setup.kind == GAME_SOLO && attended &&
        menu_screen(&app->menu) == SCREEN_NONE) {
        menu_open(&app->menu, SCREEN_PAUSE);
    }
}

static void handle_window(App *app, const SDL_WindowEvent *event) {
    if (event->event == SDL_WINDOWEVENT_FOCUS_LOST || event->event == SDL_WINDOWEVENT_MINIMIZED) {
        lose_focus(app);
    } else if (event->event == SDL_WINDOWEVENT_CLOSE) {
        menu_request_end(&app->menu, REQUEST_QUIT);
        app->window_close_taken = true;
    }
}

static void handle_gamepad_plug(App *app, const SDL_ControllerDeviceEvent *event) {
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        const char *name = gamepads_add(&app->gamepads, event->which);
        if (name != NULL) {
            notices_add(&app->notices, NOTICE_NEWS, "Gamepad connected: %s", name);
        }
        return;
    }
    gamepads_remove(&app->gamepads, event->which);
    notices_add(&app->notices, NOTICE_PROBLEM, "Gamepad disconnected.");
    if (app->play != NULL) {
        controls_release_device(&app->play->controls, DEVICE_GAMEPAD);
    }
}

// A shortcut may be bound to a letter, which must still type.
static bool is_typing(const App *app, const SDL_Event *event) {
    return app->gui.editing != NULL && event->type == SDL_KEYDOWN &&
           (event->key.keysym.sym & SDLK_SCANCODE_MASK) == 0;
}

static ActionSet shortcuts_begun(App *app, const SDL_Event *event) {
    const ActionSet before = app->shortcuts_held;
    Press presses[2];
    const uint32_t count = is_typing(app, event) ? 0 : presses_of_event(event, presses);
    for (uint32_t i = 0; i < count; i++) {
        const ActionSet bound =
            bindings_actions(&app->profile.settings.bindings, presses[i].binding) & SHORTCUTS;
        app->shortcuts_held = presses[i].amount >= PRESS_THRESHOLD ? app->shortcuts_held | bound
                                                                   : app->shortcuts_held & ~bound;
    }
    return menu_screen(&app->menu) == SCREEN_REBIND ? 0 : app->shortcuts_held & ~before;
}

static void run_shortcuts(App *app, ActionSet begun) {
    app->profile.settings.fullscreen ^= (begun & action_bit(ACTION_FULLSCREEN)) != 0;
    app->wants_screenshot |= (begun & action_bit(ACTION_SCREENSHOT)) != 0;
    if (app->play != NULL) {
        app->play->hud.shows_graph ^= (begun & action_bit(ACTION_NET_GRAPH)) != 0;
    }
}

// Esc and Back open the menu whatever is bound, unless they are bound to something else.
static bool is_unbound_escape(const App *app, const SDL_Event *event) {
    Press presses[2];
    if (presses_of_event(event, presses) != 1 || presses[0].amount < PRESS_THRESHOLD) {
        return false;
    }
    const Binding binding = presses[0].binding;
    return binding_equal(binding, (Binding){SOURCE_KEY, SDL_SCANCODE_ESCAPE}) ||
           (bindings_actions(&app->profile.settings.bindings, binding) == 0 &&
            (binding_equal(binding, (Binding){SOURCE_KEY, SDL_SCANCODE_AC_BACK}) ||
             binding_equal(binding, (Binding){SOURCE_PAD_BUTTON, SDL_CONTROLLER_BUTTON_BACK})));
}

static void handle_in_match(App *app, const SDL_Event *event) {
    const bool is_finger = event->type >= SDL_FINGERDOWN && event->type <= SDL_FINGERMOTION;
    const Vec2 finger =
        is_finger ? window_finger_position(&app->window, &event->tfinger) : (Vec2){0, 0};
    const ActionSet begun = play_handle(app->play, event, finger);
    if ((begun & action_bit(ACTION_MENU)) != 0 || is_unbound_escape(app, event)) {
        menu_open(&app->menu, SCREEN_PAUSE);
        audio_play(app->gui.audio, SOUND_MENU_BACK);
    } else if ((begun & action_bit(ACTION_CHAT)) != 0) {
        menu_open_chat(&app->menu, CHAT_ALL);
    } else if ((begun & action_bit(ACTION_TEAM_CHAT)) != 0) {
        menu_open_chat(&app->menu, CHAT_TEAM);
    }
}

static bool is_input(const SDL_Event *event) {
    // Not a gamepad's axes, which can jitter for ever with nobody there.
    return event->type == SDL_KEYDOWN || event->type == SDL_MOUSEMOTION ||
           event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_CONTROLLERBUTTONDOWN ||
           event->type == SDL_FINGERDOWN;
}

void app_handle_event(App *app, const SDL_Event *event) {
    gui_observe(&app->gui, event);
    window_observe(&app->window, event);
    switch (event->type) {
    case SDL_QUIT: // SIGINT and SIGTERM too
        app->quitting |= !app->window_close_taken;
        app->window_close_taken = false;
        return;
    case SDL_WINDOWEVENT:
        handle_window(app, &event->window);
        return;
    case SDL_RENDER_DEVICE_RESET:
        canvas_reload(app->window.canvas);
        return;
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
        handle_gamepad_plug(app, &event->cdevice);
        return;
    default:
        break;
    }
    if (is_input(event) || app->gui.held != COMMAND_NONE) {
        app->last_input_us = app->gui.now_us;
    }
    run_shortcuts(app, shortcuts_begun(app, event));
    if (app->viewer != NULL) {
        viewer_handle(app->viewer, event);
    } else if (menu_screen(&app->menu) != SCREEN_NONE) {
        menu_handle(&app->menu, event);
    } else if (app->play != NULL) {
        handle_in_match(app, event);
    }
}
