#include "client/ui/app/window.h"

#include <string.h>

#include "client/ui/gfx/sprite.h"

enum { USUAL_REFRESH_HZ = 60, MAX_REFRESH_HZ = 360, ICON_PX = 64 };

static void set_hints(void) {
    SDL_SetHint(SDL_HINT_MOUSE_TOUCH_EVENTS, "0");
    SDL_SetHint(SDL_HINT_VIDEO_MINIMIZE_ON_FOCUS_LOSS, "0");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    // By name, since SDL before 2.0.22 has no macros for these and ignores them.
    SDL_SetHint("SDL_IME_SUPPORT_EXTENDED_TEXT", "1");
    SDL_SetHint("SDL_IME_SHOW_UI", "1");
    SDL_SetHint("SDL_APP_NAME", "Sortie");
}

static bool start_video(Window *window, Error *error) {
    const char *chosen = SDL_getenv("SDL_VIDEODRIVER");
    const bool driver_is_chosen = chosen != NULL && chosen[0] != '\0';
    const bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
    if (!started && driver_is_chosen) {
        return error_set(error, "cannot use SDL_VIDEODRIVER=%.40s: %s", chosen, SDL_GetError());
    }
    // With no display SDL falls back to a driver that shows nothing.
    const char *driver = started ? SDL_GetCurrentVideoDriver() : "dummy";
    window->headless = strcmp(driver, "dummy") == 0 || strcmp(driver, "offscreen") == 0;
    if (window->headless && !driver_is_chosen) {
        return error_set(error, "there is no display to open a window on; to run without one, set "
                                "SDL_VIDEODRIVER=dummy");
    }
    // A machine that cannot list gamepads can still be played on.
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    SDL_StopTextInput();
    return true;
}

bool window_open(Window *window, const Settings *settings, Error *error) {
    *window = (Window){.fullscreen = settings->fullscreen};
    set_hints();
    if (!start_video(window, error)) {
        return false;
    }
    window->handle =
        SDL_CreateWindow("Sortie", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         settings->size.width, settings->size.height,
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                             (settings->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0));
    const uint32_t flags = window->headless ? SDL_RENDERER_SOFTWARE : SDL_RENDERER_PRESENTVSYNC;
    window->renderer = window->handle ? SDL_CreateRenderer(window->handle, -1, flags) : NULL;
    if (window->renderer == NULL) {
        return error_set(error, "cannot open a window: %s", SDL_GetError());
    }
    SDL_SetWindowMinimumSize(window->handle, MIN_WINDOW_WIDTH, MIN_WINDOW_HEIGHT);
    SDL_Surface *icon = sprite_app_icon(ICON_PX);
    if (icon != NULL) {
        SDL_SetWindowIcon(window->handle, icon);
        SDL_FreeSurface(icon);
    }
    window->canvas = canvas_create(window->renderer, error);
    return window->canvas != NULL;
}

void window_close(Window *window) {
    if (window->canvas != NULL) {
        canvas_destroy(window->canvas);
    }
    if (window->renderer != NULL) {
        SDL_DestroyRenderer(window->renderer);
    }
    if (window->handle != NULL) {
        SDL_DestroyWindow(window->handle);
    }
    SDL_Quit();
}

void window_set_fullscreen(Window *window, bool fullscreen) {
    if (fullscreen != window->fullscreen) {
        window->fullscreen = fullscreen;
        SDL_SetWindowFullscreen(window->handle, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
}

// A fence, and not SDL's mouse grab: on X11 that retries for 5 s if the window has just been
// minimised, which is long enough to lose the connection.
void window_capture_pointer(Window *window, bool captures) {
    SDL_Rect fence = {0};
    if (captures) {
        // SDL leaves the fence where it was when the window moves.
        SDL_GetWindowPosition(window->handle, &fence.x, &fence.y);
        SDL_GetWindowSize(window->handle, &fence.w, &fence.h);
    }
    if (!SDL_RectEquals(&fence, &window->pointer_fence)) {
        window->pointer_fence = fence;
        SDL_ShowCursor(captures ? SDL_DISABLE : SDL_ENABLE);
        SDL_SetWindowMouseRect(window->handle,
                               captures ? &(SDL_Rect){0, 0, fence.w, fence.h} : NULL);
    }
}

void window_set_typing(const Window *window, const Rect *caret) {
    if (caret != NULL) {
        const Vec2 top = canvas_to_window(window->canvas, caret->min);
        const Vec2 bottom = canvas_to_window(window->canvas, caret->max);
        SDL_Rect place = {(int)top.x, (int)top.y, 1, (int)(bottom.y - top.y)};
        SDL_SetTextInputRect(&place);
    }
    if (caret != NULL && !SDL_IsTextInputActive()) {
        SDL_StartTextInput();
    } else if (caret == NULL && SDL_IsTextInputActive()) {
        SDL_StopTextInput();
    }
}

bool window_is_visible(const Window *window) {
    return !window->headless &&
           (SDL_GetWindowFlags(window->handle) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) == 0;
}

// Without a window manager, nothing gives keyboard focus and the pointer decides.
bool window_has_focus(const Window *window) {
    return (SDL_GetWindowFlags(window->handle) &
            (SDL_WINDOW_INPUT_FOCUS | SDL_WINDOW_MOUSE_FOCUS)) != 0;
}

int32_t window_refresh_hz(const Window *window) {
    SDL_DisplayMode mode;
    const int display = SDL_GetWindowDisplayIndex(window->handle);
    const bool known = display >= 0 && SDL_GetCurrentDisplayMode(display, &mode) == 0;
    return known ? clamp_int(mode.refresh_rate, USUAL_REFRESH_HZ, MAX_REFRESH_HZ)
                 : USUAL_REFRESH_HZ;
}

Vec2 window_finger_position(const Window *window, const SDL_TouchFingerEvent *finger) {
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window->handle, &width, &height);
    return canvas_from_window(window->canvas,
                              (Vec2){finger->x * (float)width, finger->y * (float)height});
}
