#include "tests/battle/screen.h"

#include "base/memory.h"
#include "tests/support/test.h"

static void allocate_pixels(Screen *screen, int32_t width, int32_t height) {
    free(screen->pixels);
    free(screen->baseline);
    screen->width = width;
    screen->height = height;
    screen->pixels = memory_alloc((size_t)width * (size_t)height, sizeof(Color));
    screen->baseline = memory_alloc((size_t)width * (size_t)height, sizeof(Color));
}

Screen screen_open(int32_t width, int32_t height) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    require(SDL_InitSubSystem(SDL_INIT_VIDEO) == 0);
    Screen screen = {.window = SDL_CreateWindow("test", 0, 0, width, height, SDL_WINDOW_RESIZABLE)};
    screen.renderer = SDL_CreateRenderer(screen.window, -1, SDL_RENDERER_SOFTWARE);
    require(screen.renderer != NULL);
    Error error = {""};
    screen.canvas = canvas_create(screen.renderer, &error);
    assert_string_equal(error.message, "");
    allocate_pixels(&screen, width, height);
    return screen;
}

void screen_close(Screen *screen) {
    canvas_destroy(screen->canvas);
    SDL_DestroyRenderer(screen->renderer);
    SDL_DestroyWindow(screen->window);
    free(screen->pixels);
    free(screen->baseline);
    SDL_Quit();
}

void screen_resize(Screen *screen, int32_t width, int32_t height) {
    SDL_SetWindowSize(screen->window, width, height);
    SDL_PumpEvents();
    allocate_pixels(screen, width, height);
}

void screen_capture(Screen *screen) {
    canvas_end(screen->canvas);
    require(SDL_RenderReadPixels(screen->renderer, NULL, SDL_PIXELFORMAT_RGBA32, screen->pixels,
                                 screen->width * (int)sizeof(Color)) == 0);
}

void screen_keep_as_baseline(Screen *screen) {
    memcpy(screen->baseline, screen->pixels,
           (size_t)screen->width * (size_t)screen->height * sizeof(Color));
}

Color screen_pixel(const Screen *screen, int32_t x, int32_t y) {
    return screen->pixels[y * screen->width + x];
}

Change screen_change(const Screen *screen) {
    Change change = {0};
    int32_t sums[3] = {0};
    for (int32_t y = 0; y < screen->height; y++) {
        const Color *row = screen->pixels + (ptrdiff_t)y * screen->width;
        const Color *before = screen->baseline + (ptrdiff_t)y * screen->width;
        if (memcmp(row, before, (size_t)screen->width * sizeof(Color)) == 0) {
            continue;
        }
        for (int32_t x = 0; x < screen->width; x++) {
            if (row[x].r != before[x].r || row[x].g != before[x].g || row[x].b != before[x].b) {
                const Rect pixel = rect_at((float)x, (float)y, 1, 1);
                const Rect so_far = change.count++ == 0 ? pixel : change.bounds;
                change.bounds = rect_including(rect_including(so_far, pixel.min), pixel.max);
                sums[0] += row[x].r;
                sums[1] += row[x].g;
                sums[2] += row[x].b;
            }
        }
    }
    const int32_t count = max_int(change.count, 1);
    change.mean = (Color){(uint8_t)(sums[0] / count), (uint8_t)(sums[1] / count),
                          (uint8_t)(sums[2] / count), 255};
    return change;
}
