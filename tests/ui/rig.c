#include "tests/ui/rig.h"

#include "base/memory.h"

enum { MAX_ARGUMENTS = 32, MAX_FOCUS_MOVES = 100 };

int rig_setup(void **state) {
    Rig *rig = memory_alloc(1, sizeof *rig);
    rig->home = scratch_create();
    for (const char *const *name = ARGS("HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME",
                                        "XDG_DATA_HOME", "XDG_RUNTIME_DIR", "XDG_PICTURES_DIR");
         *name != NULL; name++) {
        setenv(*name, rig->home.text, 1);
    }
    setenv("PATH", SORTIE_BIN_DIR ":/usr/sbin:/usr/bin:/sbin:/bin", 1);
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    setenv(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1", 1);
    *state = rig;
    return 0;
}

int rig_teardown(void **state) {
    Rig *rig = *state;
    if (rig->app != NULL) {
        rig_stop(rig);
    }
    if (rig->server.folder.text[0] != '\0') {
        process_destroy(&rig->server);
    }
    scratch_remove(&rig->home);
    free(rig);
    return 0;
}

static int append(const char **words, int count, const char *const *more) {
    for (; *more != NULL; more++) {
        require(count + 1 < MAX_ARGUMENTS);
        words[count++] = *more;
    }
    return count;
}

Rig *rig_start(void **state, const char *const *flags) {
    Rig *rig = *state;
    const char *words[MAX_ARGUMENTS] = {"sortie"};
    const int count = append(words, 1, flags);
    ExitCode exit_code = EXIT_OK;
    rig->app = app_start(count, (char *const *)words, &exit_code);
    require(rig->app != NULL);
    rig_frame(rig);
    return rig;
}

ExitCode rig_stop(Rig *rig) {
    if (rig->pad != NULL) {
        SDL_JoystickClose(rig->pad);
        rig->pad = NULL;
    }
    const ExitCode exit_code = app_finish(rig->app);
    rig->app = NULL;
    return exit_code;
}

uint16_t rig_start_server(Rig *rig, const char *const *flags) {
    const char *words[MAX_ARGUMENTS] = {"sortie-server", "--bind", "127.0.0.1", "--port", "0"};
    append(words, 5, flags);
    rig->server = process_start(words);
    return process_await_port(&rig->server);
}

void rig_frame(Rig *rig) {
    app_frame(rig->app);
}

Screen rig_screen(const Rig *rig) {
    return menu_screen(&rig->app->menu);
}

bool rig_is_playing(const Rig *rig) {
    const Play *play = rig->app->play;
    return play != NULL && play->has_scene && play->scene.alive;
}

const Scene *rig_scene(const Rig *rig) {
    require(rig->app->play != NULL);
    return &rig->app->play->scene;
}

Client *rig_client(const Rig *rig) {
    require(rig->app->play != NULL && rig->app->play->session->client != NULL);
    return rig->app->play->session->client;
}

const Arena *rig_arena(const Rig *rig) {
    const Arena *arena = client_arena(rig_client(rig));
    require(arena != NULL);
    return arena;
}

bool rig_heard(const Rig *rig, const char *text) {
    const ChatLog *log = &rig->app->play->hud.chat;
    for (uint32_t age = 0; chat_log_recent(log, age) != NULL; age++) {
        if (strstr(chat_log_recent(log, age)->line.text, text) != NULL) {
            return true;
        }
    }
    return false;
}

void rig_send(Rig *rig, SDL_Event event) {
    require(SDL_PushEvent(&event) == 1);
    rig_frame(rig);
}

static SDL_Event key_event(SDL_Scancode key, bool down) {
    return (SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                               .keysym = {.scancode = key, .sym = SDL_GetKeyFromScancode(key)}}};
}

void rig_key(Rig *rig, SDL_Scancode key, bool down) {
    rig_send(rig, key_event(key, down));
}

void rig_tap(Rig *rig, SDL_Scancode key) {
    SDL_Event down = key_event(key, true);
    require(SDL_PushEvent(&down) == 1);
    rig_key(rig, key, false);
}

void rig_type(Rig *rig, const char *text) {
    require(SDL_IsTextInputActive());
    SDL_Event event = {.type = SDL_TEXTINPUT};
    require(SDL_strlcpy(event.text.text, text, sizeof event.text.text) < sizeof event.text.text);
    rig_send(rig, event);
}

static Rect rect_of(const Rig *rig, const char *name) {
    const Widget *widget = gui_find(&rig->app->gui, name);
    if (widget == NULL) {
        fail_msg("screen %d has no \"%s\"", rig_screen(rig), name);
        abort();
    }
    return widget->rect;
}

void rig_click(Rig *rig, const char *widget) {
    const Vec2 at = canvas_to_window(rig->app->window.canvas, rect_centre(rect_of(rig, widget)));
    SDL_Event event = {.button = {.type = SDL_MOUSEBUTTONDOWN,
                                  .button = SDL_BUTTON_LEFT,
                                  .x = (int)at.x,
                                  .y = (int)at.y}};
    require(SDL_PushEvent(&event) == 1);
    event.type = SDL_MOUSEBUTTONUP;
    rig_send(rig, event);
}

static bool has_focus(const Rig *rig, const char *widget) {
    return strcmp(rig->app->gui.focus.name, widget) == 0;
}

void rig_choose(Rig *rig, const char *widget) {
    for (int moves = 0; !has_focus(rig, widget); moves++) {
        require(moves < MAX_FOCUS_MOVES);
        rect_of(rig, widget);
        rig_tap(rig, SDL_SCANCODE_TAB);
    }
    rig_tap(rig, SDL_SCANCODE_RETURN);
}

void rig_plug_pad(Rig *rig) {
    const int index = SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    rig->pad = SDL_JoystickOpen(index);
    require(rig->pad != NULL);
    rig_pad_tilt(rig, SDL_CONTROLLER_AXIS_TRIGGERLEFT, -1);
    rig_pad_tilt(rig, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -1);
}

void rig_unplug_pad(Rig *rig) {
    for (int index = 0; index < SDL_NumJoysticks(); index++) {
        if (SDL_JoystickIsVirtual(index)) {
            SDL_JoystickDetachVirtual(index);
        }
    }
    SDL_JoystickClose(rig->pad);
    rig->pad = NULL;
    rig_frame(rig);
}

void rig_pad_tap(Rig *rig, SDL_GameControllerButton button) {
    SDL_JoystickSetVirtualButton(rig->pad, button, SDL_PRESSED);
    SDL_JoystickUpdate();
    SDL_JoystickSetVirtualButton(rig->pad, button, SDL_RELEASED);
    rig_frame(rig);
}

// A trigger rests at -1.
void rig_pad_tilt(Rig *rig, SDL_GameControllerAxis axis, float tilt) {
    SDL_JoystickSetVirtualAxis(rig->pad, axis, (Sint16)(tilt * SDL_JOYSTICK_AXIS_MAX));
    rig_frame(rig);
}

void rig_pad_choose(Rig *rig, const char *widget) {
    for (int moves = 0; !has_focus(rig, widget); moves++) {
        require(moves < MAX_FOCUS_MOVES);
        const Rect from = rig->app->gui.focus.rect;
        const Vec2 to = rect_centre(rect_of(rig, widget));
        if (to.y < from.min.y || to.y > from.max.y) {
            rig_pad_tap(rig, to.y < from.min.y ? SDL_CONTROLLER_BUTTON_DPAD_UP
                                               : SDL_CONTROLLER_BUTTON_DPAD_DOWN);
        } else {
            rig_pad_tap(rig, to.x < from.min.x ? SDL_CONTROLLER_BUTTON_DPAD_LEFT
                                               : SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
        }
    }
    rig_pad_tap(rig, SDL_CONTROLLER_BUTTON_A);
}
