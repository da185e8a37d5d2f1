#include "client/ui/gfx/canvas.h"

#include <SDL_image.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "client/ui/gfx/batch.h"
#include "platform/file.h"

// While a window is being dragged to a new size, the old sprites are stretched.
enum { SETTLE_FRAMES = 8 };
#define MAX_STRETCH 1.3F

static void fit_to_output(Canvas *canvas) {
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(canvas->renderer, &width, &height);
    const float scale =
        max_float(min_float((float)width / CANVAS_WIDTH, (float)height / CANVAS_HEIGHT), 1.0F / 16);
    canvas->frames_at_scale =
        scale == canvas->scale ? min_int(canvas->frames_at_scale + 1, SETTLE_FRAMES) : 0;
    canvas->scale = scale;
    canvas->viewport.w = round_to_int(CANVAS_WIDTH * scale);
    canvas->viewport.h = round_to_int(CANVAS_HEIGHT * scale);
    canvas->viewport.x = (width - canvas->viewport.w) / 2;
    canvas->viewport.y = (height - canvas->viewport.h) / 2;

    // With no logical size set, SDL's logical units are output pixels.
    enum { PROBE_UNITS = 1024 };
    Vec2 probe = {0};
    SDL_RenderWindowToLogical(canvas->renderer, PROBE_UNITS, PROBE_UNITS, &probe.x, &probe.y);
    canvas->pixels_per_window_unit = vec2_scale(probe, 1.0F / PROBE_UNITS);
}

static bool art_is_stale(const Canvas *canvas) {
    return canvas->art_scale != canvas->scale && (canvas->frames_at_scale == SETTLE_FRAMES ||
                                                  canvas->scale > canvas->art_scale * MAX_STRETCH ||
                                                  canvas->art_scale > canvas->scale * MAX_STRETCH);
}

static bool make_art(Canvas *canvas, Error *error) {
    canvas->art_scale = canvas->scale;
    materials_release(canvas);
    return atlas_build(canvas, error);
}

Canvas *canvas_create(SDL_Renderer *renderer, Error *error) {
    Canvas *canvas = memory_alloc(1, sizeof *canvas);
    SDL_RendererInfo info = {0};
    SDL_GetRendererInfo(renderer, &info);
    canvas->renderer = renderer;
    canvas->software = (info.flags & SDL_RENDERER_SOFTWARE) != 0;
    fit_to_output(canvas);
    canvas->fonts = fonts_create(error);
    if (canvas->fonts == NULL || !make_art(canvas, error)) {
        canvas_destroy(canvas);
        return NULL;
    }
    return canvas;
}

void canvas_destroy(Canvas *canvas) {
    if (canvas != NULL) {
        materials_release(canvas);
        sheet_close(&canvas->sheet);
        fonts_destroy(canvas->fonts);
        free(canvas);
    }
}

void canvas_reload(Canvas *canvas) {
    canvas->art_scale = 0;
}

void canvas_begin(Canvas *canvas) {
    canvas->stats = (CanvasStats){0};
    fit_to_output(canvas);
    Error error;
    if (art_is_stale(canvas) && !make_art(canvas, &error)) {
        // The menus still work without pictures, and the next resize tries again.
        SDL_LogError(SDL_LOG_CATEGORY_RENDER, "%s", error.message);
    }
    SDL_RenderSetClipRect(canvas->renderer, NULL);
    SDL_SetRenderDrawColor(canvas->renderer, 0, 0, 0, 255);
    SDL_RenderClear(canvas->renderer);
    canvas_set_clip(canvas, CANVAS_RECT);
    canvas_set_offset(canvas, (Vec2){0, 0});
    canvas_set_blend(canvas, BLEND_NORMAL);
    canvas_set_opacity(canvas, 1);
}

void canvas_end(Canvas *canvas) {
    batch_flush(canvas);
}

// SDL_image names no cause when it cannot open a file, and does not notice a full disk.
static bool write_png(SDL_Surface *surface, const char *path) {
    const size_t capacity = (size_t)surface->pitch * (size_t)surface->h * 2 + 4096;
    uint8_t *bytes = memory_alloc(capacity, 1);
    SDL_RWops *memory = SDL_RWFromMem(bytes, (int)capacity);
    bool written = memory != NULL && IMG_SavePNG_RW(surface, memory, 0) == 0;
    if (written) {
        const size_t size = (size_t)SDL_RWtell(memory);
        FILE *file = file_open(path, "wb");
        written = file != NULL && fwrite(bytes, 1, size, file) == size;
        written = (file == NULL || fclose(file) == 0) && written;
        if (!written) {
            SDL_SetError("%s", strerror(errno));
        }
    }
    if (memory != NULL) {
        SDL_RWclose(memory);
    }
    free(bytes);
    return written;
}

bool canvas_save_png(Canvas *canvas, const char *path, Error *error) {
    SDL_Surface *shot = SDL_CreateRGBSurfaceWithFormat(0, canvas->viewport.w, canvas->viewport.h,
                                                       24, SDL_PIXELFORMAT_RGB24);
    const bool saved =
        shot != NULL &&
        SDL_RenderReadPixels(canvas->renderer, &canvas->viewport, SDL_PIXELFORMAT_RGB24,
                             shot->pixels, shot->pitch) == 0 &&
        write_png(shot, path);
    SDL_FreeSurface(shot);
    return saved || error_set(error, "cannot save the screenshot %s: %s", path, SDL_GetError());
}

Vec2 canvas_from_window(const Canvas *canvas, Vec2 point) {
    const Vec2 ratio = canvas->pixels_per_window_unit;
    return (Vec2){(point.x * ratio.x - (float)canvas->viewport.x) / canvas->scale,
                  (point.y * ratio.y - (float)canvas->viewport.y) / canvas->scale};
}

Vec2 canvas_to_window(const Canvas *canvas, Vec2 point) {
    const Vec2 ratio = canvas->pixels_per_window_unit;
    return (Vec2){(point.x * canvas->scale + (float)canvas->viewport.x) / ratio.x,
                  (point.y * canvas->scale + (float)canvas->viewport.y) / ratio.y};
}

void canvas_set_blend(Canvas *canvas, Blend blend) {
    canvas->blend = blend == BLEND_ADD ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND;
}

void canvas_set_clip(Canvas *canvas, Rect clip) {
    batch_flush(canvas);
    const Vec2 min = vec2_scale(rect_clamp(CANVAS_RECT, clip.min), canvas->scale);
    const Vec2 max = vec2_scale(rect_clamp(CANVAS_RECT, clip.max), canvas->scale);
    SDL_Rect area = {
        canvas->viewport.x + round_to_int(min.x), canvas->viewport.y + round_to_int(min.y),
        round_to_int(max.x) - round_to_int(min.x), round_to_int(max.y) - round_to_int(min.y)};
    if (SDL_RectEmpty(&area)) {
        area = (SDL_Rect){-1, -1, 1, 1}; // older SDLs take an empty clip for none
    }
    SDL_RenderSetClipRect(canvas->renderer, &area);
}

void canvas_set_offset(Canvas *canvas, Vec2 offset) {
    canvas->origin = (Vec2){(float)canvas->viewport.x + batch_round(offset.x * canvas->scale),
                            (float)canvas->viewport.y + batch_round(offset.y * canvas->scale)};
}

void canvas_set_opacity(Canvas *canvas, float opacity) {
    canvas->opacity = clamp_float(opacity, 0, 1);
}

CanvasStats canvas_stats(const Canvas *canvas) {
    return canvas->stats;
}
