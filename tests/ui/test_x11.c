// The window and the pointer, under a real X server and window manager.
#include <signal.h>

#include "base/memory.h"
#include "tests/ui/rig.h"
#include "tests/ui/sandbox.h"

enum { SCREEN_WIDTH = 1024, SCREEN_HEIGHT = 768, MAX_WORDS = 16, MINIMISINGS = 5 };

#define MATCH "--solo", "--mode", "deathmatch", "--bots", "0", "--no-discovery"
#define SMALL_MATCH MATCH, "--size", "480x270"

typedef struct {
    Process server, manager;
    char display[16];
} Desktop;

static bool is_installed(const char *program) {
    Process shell = process_start(ARGS("sh", "-c", "command -v \"$0\"", program));
    const bool found = process_wait(&shell) == 0;
    process_destroy(&shell);
    return found;
}

// Leaves DISPLAY unset where the programs are missing.
static int start_desktop(void **state) {
    unsetenv("DISPLAY");
    // Or SDL would talk to the real desktop's bus, or start one.
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    Desktop *desktop = memory_alloc(1, sizeof *desktop);
    *state = desktop;
    if (!is_installed("Xvfb") || !is_installed("openbox") || !is_installed("xdotool")) {
        return 0;
    }
    // Only on the abstract socket, so that displays in other network namespaces keep their files.
    desktop->server = process_start(ARGS("sh", "-c",
                                         "exec Xvfb -displayfd 1 -screen 0 1024x768x24 -noreset "
                                         "-nolisten tcp -nolisten unix 2>/dev/null"));
    process_await(&desktop->server, "\n");
    snprintf(desktop->display, sizeof desktop->display, ":%ld",
             strtol(desktop->server.out, NULL, 10));
    setenv("DISPLAY", desktop->display, 1);
    desktop->manager = process_start(ARGS("openbox", "--sm-disable", "--startup", "echo managing"));
    process_await(&desktop->manager, "managing");
    return 0;
}

static int stop_desktop(void **state) {
    Desktop *desktop = *state;
    if (desktop->display[0] != '\0') {
        process_destroy(&desktop->manager);
        kill(desktop->server.pid, SIGTERM);
        process_wait(&desktop->server);
        process_destroy(&desktop->server);
    }
    free(desktop);
    return 0;
}

// Returns the first two numbers that it printed.
static SDL_Point xdotool(const char *const *words) {
    const char *arguments[MAX_WORDS] = {"xdotool"};
    for (size_t i = 0; words[i] != NULL; i++) {
        require(i + 2 < MAX_WORDS);
        arguments[i + 1] = words[i];
    }
    Process process = process_start(arguments);
    assert_int_equal(process_wait(&process), 0);
    char *at = process.out;
    SDL_Point numbers = {0};
    numbers.x = (int)strtol(at + strcspn(at, "0123456789"), &at, 10);
    numbers.y = (int)strtol(at + strcspn(at, "0123456789"), &at, 10);
    process_destroy(&process);
    return numbers;
}

#define ON_WINDOW(...) xdotool(ARGS("search", "--name", "^Sortie$", __VA_ARGS__))

static SDL_Rect window_bounds(const Rig *rig) {
    SDL_Rect bounds;
    SDL_GetWindowPosition(rig->app->window.handle, &bounds.x, &bounds.y);
    SDL_GetWindowSize(rig->app->window.handle, &bounds.w, &bounds.h);
    return bounds;
}

static bool has_flag(const Rig *rig, uint32_t flag) {
    return (SDL_GetWindowFlags(rig->app->window.handle) & flag) != 0;
}

// Throws the pointer at the screen's far corner.
static bool pointer_escapes(const Rig *rig) {
    const SDL_Point at = xdotool(ARGS("mousemove_relative", "2000", "2000", "getmouselocation"));
    const SDL_Rect bounds = window_bounds(rig);
    return !SDL_PointInRect(&at, &bounds);
}

static bool is_held_after_a_wiggle(const Rig *rig) {
    if (has_flag(rig, SDL_WINDOW_MOUSE_GRABBED)) {
        return true;
    }
    ON_WINDOW("mousemove", "--window", "%1", "300", "200", "mousemove_relative", "9", "9");
    return false;
}

// More than once if need be, since the window manager may still be animating the window.
static void move_pointer_in(Rig *rig) {
    rig_until(rig, is_held_after_a_wiggle(rig));
}

static Rig *start_match(void **state, const char *const *flags) {
    if (getenv("DISPLAY") == NULL) {
        print_message("Skipped: install xvfb, openbox and xdotool.\n");
        skip();
    }
    setenv("SDL_VIDEODRIVER", "x11", 1);
    // Mesa would only slow this down, and leaks under the sanitizers.
    setenv(SDL_HINT_RENDER_DRIVER, "software", 1);
    setenv(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0", 1);
    Rig *rig = rig_start(state, flags);
    rig_until(rig, rig_is_playing(rig) && has_flag(rig, SDL_WINDOW_INPUT_FOCUS));
    move_pointer_in(rig);
    return rig;
}

TEST(the_default_window_fits_a_small_screen) {
    const Rig *rig = start_match(state, ARGS(MATCH));
    const SDL_Rect bounds = window_bounds(rig);
    assert_between(bounds.x, 0, SCREEN_WIDTH - bounds.w);
    assert_between(bounds.y, 0, SCREEN_HEIGHT - bounds.h);
    assert_near((double)bounds.w / bounds.h, 16.0 / 9, 0.01);
    assert_false(pointer_escapes(rig));
}

TEST(a_chosen_size_is_kept_even_past_the_edges) {
    assert_int_equal(window_bounds(start_match(state, ARGS(MATCH, "--size", "1280x720"))).w, 1280);
}

TEST(the_pointer_is_held_in_play_and_free_in_the_menu) {
    Rig *rig = start_match(state, ARGS(SMALL_MATCH));
    assert_false(pointer_escapes(rig));
    xdotool(ARGS("click", "1"));
    rig_until(rig, client_stats(rig_client(rig)).firing_ticks > 0);
    assert_false(pointer_escapes(rig));
    xdotool(ARGS("key", "Escape"));
    rig_until(rig, rig_screen(rig) == SCREEN_PAUSE);
    assert_true(pointer_escapes(rig));
}

TEST(a_window_past_the_top_left_corner_plays_on) {
    Rig *rig = start_match(state, ARGS(SMALL_MATCH));
    ON_WINDOW("windowmove", "%1", "-150", "-100");
    rig_until(rig, window_bounds(rig).x < 0 && window_bounds(rig).y < 0);
    move_pointer_in(rig);
    assert_false(pointer_escapes(rig));
}

// A grab that SDL has given up on is never tried again, so the pointer would then escape.
TEST(minimising_frees_the_pointer_and_keeps_the_connection) {
    // With a duration, losing focus does not open the menu.
    Rig *rig = start_match(state, ARGS(SMALL_MATCH, "--duration", "1000"));
    for (int i = 0; i < MINIMISINGS; i++) {
        ON_WINDOW("windowminimize");
        rig_until(rig, !window_is_visible(&rig->app->window));
        assert_true(pointer_escapes(rig));
        ON_WINDOW("windowactivate");
        rig_until(rig, has_flag(rig, SDL_WINDOW_INPUT_FOCUS));
        move_pointer_in(rig);
        assert_false(pointer_escapes(rig));
    }
    assert_true(rig_is_playing(rig));
    assert_int_equal(rig->app->play->session->connections, 1);
}

int main(void) {
    sandbox_enter();
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_default_window_fits_a_small_screen),
        RIG_TEST(a_chosen_size_is_kept_even_past_the_edges),
        RIG_TEST(the_pointer_is_held_in_play_and_free_in_the_menu),
        RIG_TEST(a_window_past_the_top_left_corner_plays_on),
        RIG_TEST(minimising_frees_the_pointer_and_keeps_the_connection),
    };
    return cmocka_run_group_tests(tests, start_desktop, stop_desktop);
}
