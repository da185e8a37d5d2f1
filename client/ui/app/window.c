#include "client/ui/app/window.h"

#include <string.h>

#include "client/ui/gfx/sprite.h"

enum { USUAL_REFRESH_HZ = 60, MAX_REFRESH_HZ = 360, ICON_PX = 64 };
// Room for the border and the title bar, whose size is unknown until the window exists.
enum { DECORATION_WIDTH = 16, DECORATION_HEIGHT = 48 };

static void set_hints(void) {
    SDL_SetHint(SDL_HINT_MOUSE_TOUCH_EVENTS, "0");
    SDL_SetHint(SDL_HINT_VIDEO_MINIMIZE_ON_FOCUS_LOSS, "0");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    // By name, since SDL before 2.0.22 has no macros for these and ignores them.
    SDL_SetHint("SDL_IME_SUPPORT_EXTENDED_TEXT", "1");
    SDL_SetHint("SDL_IME_SHOW_UI", "1");
    SDL_SetHint("SDL_APP_NAME", "Sortie");
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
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

// The same shape, made smaller if it would pass the screen's edges.
static WindowSize fit_to_screen(WindowSize size) {
    SDL_Rect screen;
    if (SDL_GetDisplayUsableBounds(0, &screen) != 0) {
        return size;
    }
    const float across = (float)(screen.w - DECORATION_WIDTH) / (float)size.width;
    const float down = (float)(screen.h - DECORATION_HEIGHT) / (float)size.height;
    const float scale = min_float(min_float(across, down), 1);
    return (WindowSize){max_int(round_to_int((float)size.width * scale), MIN_WINDOW_WIDTH),
                        max_int(round_to_int((float)size.height * scale), MIN_WINDOW_HEIGHT)};
}

bool window_open(Window *window, const Profile *profile, bool in_page, Error *error) {
    const Settings *settings = &profile->settings;
    *window = (Window){.in_page = in_page, .fullscreen = settings->fullscreen && !in_page};
    set_hints();
    if (!start_video(window, error)) {
        return false;
    }
    const WindowSize size = window->headless || profile->size_is_chosen
                                ? settings->size
                                : fit_to_screen(settings->size);
    window->handle = SDL_CreateWindow("Sortie", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      size.width, size.height,
                                      SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                                          (window->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0));
    const uint32_t flags = window->headless ? SDL_RENDERER_SOFTWARE : SDL_RENDERER_PRESENTVSYNC;
    window->renderer = window->handle ? SDL_CreateRenderer(window->handle, -1, flags) : NULL;
    if (window->renderer == NULL) {
        return error_set(error, "cannot open a window: %s", SDL_GetError());
    }
    if (!in_page) {
        SDL_SetWindowMinimumSize(window->handle, MIN_WINDOW_WIDTH, MIN_WINDOW_HEIGHT);
    }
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
    if (fullscreen != window->fullscreen && !window->in_page) {
        window->fullscreen = fullscreen;
        SDL_SetWindowFullscreen(window->handle, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
}

// On X11, SDL retries a refused grab for 5 s, which is long enough to lose the connection. A grab
// is refused while the window is minimised or the window manager has the pointer, so it is asked
// for only once the pointer is known to be ours, and withdrawn before SDL could renew it unasked.
// SDL_SetWindowMouseRect is no way out: past the screen's left or top edge it is a fatal X error,
// and under XWayland it holds nothing.
void window_capture_pointer(Window *window, bool captures) {
    const uint32_t wanted = SDL_WINDOW_INPUT_FOCUS | SDL_WINDOW_MOUSE_FOCUS;
    const bool grabs = captures && !window->pointer_is_elsewhere && window_is_visible(window) &&
                       (SDL_GetWindowFlags(window->handle) & wanted) == wanted;
    SDL_ShowCursor(captures ? SDL_DISABLE : SDL_ENABLE);
    if (grabs != window->grabs_pointer) {
        window->grabs_pointer = grabs;
        SDL_SetWindowMouseGrab(window->handle, grabs ? SDL_TRUE : SDL_FALSE);
    }
}

void window_observe(Window *window, const SDL_Event *event) {
    if (event->type == SDL_MOUSEMOTION || event->type == SDL_MOUSEBUTTONUP) {
        window->pointer_is_elsewhere = false;
    } else if (event->type == SDL_WINDOWEVENT &&
               (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST ||
                event->window.event == SDL_WINDOWEVENT_MINIMIZED)) {
        window->pointer_is_elsewhere = true;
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
