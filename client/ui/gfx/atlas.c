// Rasterises the embedded SVG files, and packs them into the canvas's sheet.
#include <SDL_image.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "base/memory.h"
#include "client/ui/gfx/batch.h"

extern const EmbeddedFiles sprite_files;

typedef struct {
    const char *file;
    Vec2 size;
    float zoom;
} SpriteSpec;

#define SPRITE_SPEC(id, file, width, height, zoom) {file ".svg", {width, height}, zoom},
static const SpriteSpec specs[SPRITE_COUNT] = {SPRITE_LIST(SPRITE_SPEC)};

// Beyond this many texels to a unit, a turning sprite is sharp enough with no zoom.
#define SHARP_DENSITY 3.0F
#define VIEW_BOX "viewBox=\""

Vec2 sprite_size(Sprite sprite) {
    return specs[sprite].size;
}

static const char *find_svg(const char *name) {
    for (size_t i = 0; i < sprite_files.count; i++) {
        if (strcmp(sprite_files.files[i].name, name) == 0) {
            return strstr((const char *)sprite_files.files[i].bytes, "<svg");
        }
    }
    return NULL;
}

// The picture under a transform that stretches it to that size, or NULL. The caller frees it.
// Before 2.6, SDL2_image cannot load at a size, and misplaces gradients when it scales a viewBox.
static char *resize_svg(const char *svg, Vec2 size, int width_px, int height_px) {
    const char *box = strstr(svg, VIEW_BOX);
    const char *content = strchr(svg, '>');
    const char *end = strstr(svg, "</svg>");
    if (box == NULL || content == NULL || end == NULL) {
        return NULL;
    }
    char *rest = NULL;
    const double left = strtod(box + strlen(VIEW_BOX), &rest);
    const double top = strtod(rest, NULL);
    const size_t capacity = strlen(svg) + 256;
    char *sized = memory_alloc(capacity, 1);
    snprintf(sized, capacity,
             "<svg width=\"%d\" height=\"%d\"><g transform=\"scale(%f %f) translate(%f %f)\"%.*s"
             "</g></svg>",
             width_px, height_px, width_px / (double)size.x, height_px / (double)size.y, -left,
             -top, (int)(end - content), content);
    return sized;
}

SDL_Surface *sprite_rasterise(Sprite sprite, int width_px, int height_px) {
    const char *svg = find_svg(specs[sprite].file);
    char *sized = svg != NULL ? resize_svg(svg, specs[sprite].size, width_px, height_px) : NULL;
    if (sized == NULL) {
        SDL_SetError("it is missing, or has no viewBox");
        return NULL;
    }
    SDL_Surface *loaded = IMG_LoadTyped_RW(SDL_RWFromConstMem(sized, (int)strlen(sized)), 1, "SVG");
    free(sized);
    SDL_Surface *surface =
        loaded != NULL ? SDL_ConvertSurfaceFormat(loaded, SDL_PIXELFORMAT_ARGB8888, 0) : NULL;
    SDL_FreeSurface(loaded);
    return surface;
}

SDL_Surface *sprite_app_icon(int side_px) {
    return sprite_rasterise(SPRITE_APP_ICON, side_px, side_px);
}

static int compare_tallest_first(const void *a, const void *b) {
    const SpriteSpec *first = &specs[*(const Sprite *)a];
    const SpriteSpec *second = &specs[*(const Sprite *)b];
    return round_to_int(second->size.y * second->zoom - first->size.y * first->zoom);
}

static bool add_sprite(Canvas *canvas, Sprite sprite, float scale, Error *error) {
    const SpriteSpec *spec = &specs[sprite];
    canvas->sprites[sprite] = (SDL_Rect){0};
    if (spec->zoom == 0) {
        return true;
    }
    // The software renderer does not filter, so it is best served texel for pixel.
    const float density =
        canvas->software ? scale : min_float(scale * spec->zoom, max_float(scale, SHARP_DENSITY));
    SDL_Surface *surface =
        sprite_rasterise(sprite, max_int(round_to_int(spec->size.x * density), 1),
                         max_int(round_to_int(spec->size.y * density), 1));
    if (surface == NULL) {
        return error_set(error, "cannot draw the sprite %s: %s", spec->file, SDL_GetError());
    }
    const bool added = sheet_add(&canvas->sheet, surface, &canvas->sprites[sprite]);
    SDL_FreeSurface(surface);
    return added || error_set(error, "the sprite %s does not fit in a texture", spec->file);
}

bool atlas_build(Canvas *canvas, Error *error) {
    // The widest sprite must fit, and the small sheet must leave room for text.
    enum { SIDE_PER_SCALE = 1360, SMALL_SIDE_PX = 2048, LARGE_SIDE_PX = 4096 };
    SDL_RendererInfo info = {0};
    SDL_GetRendererInfo(canvas->renderer, &info);
    const int32_t largest_px = min_int(info.max_texture_width, info.max_texture_height);
    const bool large = canvas->scale > 1.1F && (largest_px == 0 || largest_px >= LARGE_SIDE_PX);
    const int32_t side_px = large ? LARGE_SIDE_PX : SMALL_SIDE_PX;
    memset(canvas->sprites, 0, sizeof canvas->sprites);
    if (!sheet_open(&canvas->sheet, canvas->renderer, side_px,
                    canvas->software ? SDL_ScaleModeNearest : SDL_ScaleModeLinear)) {
        return error_set(error, "cannot make a texture for the sprites: %s", SDL_GetError());
    }

    Sprite order[SPRITE_COUNT];
    for (int32_t i = 0; i < SPRITE_COUNT; i++) {
        order[i] = (Sprite)i;
    }
    qsort(order, SPRITE_COUNT, sizeof order[0], compare_tallest_first);
    const float scale = min_float(canvas->scale, (float)side_px / SIDE_PER_SCALE);
    bool built = true;
    for (int32_t i = 0; i < SPRITE_COUNT && built; i++) {
        built = add_sprite(canvas, order[i], scale, error);
    }
    sheet_keep(&canvas->sheet);
    return built;
}
