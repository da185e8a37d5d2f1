#include "client/ui/gfx/material.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/rng.h"
#include "client/ui/gfx/batch.h"

// A texture repeats every PERIOD logical units. Its broad features are worked out on a coarser
// grid, so that a large screen pays only for the grain.
enum { PERIOD = 768, FIELD_SIDE = 384, MAX_TEXTURE_SIDE_PX = 1536, LATTICE_SIDE = 256 };

typedef struct {
    uint32_t low, middle, high; // colours, from hollows to crests
    Vec2 cells;                 // the largest features: how many fit across and down
    float contrast;             // how readily the colours reach `low` and `high`
    float relief;               // bumps, lit from the top left
    float grain;
} Recipe;

static const Recipe recipes[MATERIAL_COUNT] = {
    [MATERIAL_MEADOW] = {0x2C5238, 0x3B6840, 0x5A7A45, {4, 4}, 1.5F, 0.22F, 0.075F},
    [MATERIAL_ROCK] = {0x77756A, 0x908C7C, 0x8C9A72, {12, 12}, 1.6F, 0.75F, 0.05F},
    [MATERIAL_ASPHALT] = {0x343C4B, 0x3F4858, 0x4D5566, {4, 4}, 1.2F, 0.08F, 0.06F},
    [MATERIAL_CONCRETE] = {0x8290A6, 0x909EB2, 0xA0AABA, {8, 8}, 1.2F, 0.1F, 0.03F},
    [MATERIAL_EARTH] = {0x3F2C33, 0x573B39, 0x73503F, {3, 24}, 1.7F, 0.4F, 0.06F},
    [MATERIAL_SAND] = {0x66482F, 0x7C5C39, 0x937046, {3, 7}, 1.5F, 0.3F, 0.06F},
    [MATERIAL_SANDSTONE] = {0xA88A60, 0xBFA274, 0xCDB58A, {12, 12}, 1.4F, 0.5F, 0.05F},
    [MATERIAL_SNOW] = {0x3D5474, 0x506A8C, 0x6C86A6, {4, 5}, 1.4F, 0.25F, 0.035F},
    [MATERIAL_SOOT] = {0x2A2226, 0x392D2E, 0x4A3832, {5, 5}, 1.4F, 0.12F, 0.07F},
    [MATERIAL_RUST] = {0x7C4A36, 0x9A6444, 0xA8825E, {10, 10}, 1.6F, 0.25F, 0.05F},
    [MATERIAL_FLAGSTONE] = {0x2F4636, 0x434E44, 0x565C50, {6, 6}, 1.7F, 0.3F, 0.06F},
};

typedef struct {
    float lattice[LATTICE_SIDE][LATTICE_SIDE]; // random, from -1 to 1
    float height[FIELD_SIDE][FIELD_SIDE];
    float rgb[FIELD_SIDE][FIELD_SIDE][3];
} MaterialScratch;

// Value noise at a point from 0 to 1 across the texture, with that many cells each way.
static float noise(const MaterialScratch *scratch, Vec2 at, int32_t across, int32_t down) {
    const float x = at.x * (float)across;
    const float y = at.y * (float)down;
    const int32_t column = (int32_t)x;
    const int32_t row = (int32_t)y;
    const float u = x - (float)column;
    const float v = y - (float)row;
    // Each size of cell reads its own part of the lattice.
    const int32_t left = (column + across * 7) % LATTICE_SIDE;
    const int32_t right = ((column + 1 == across ? 0 : column + 1) + across * 7) % LATTICE_SIDE;
    const float *above = scratch->lattice[row % LATTICE_SIDE];
    const float *below = scratch->lattice[(row + 1 == down ? 0 : row + 1) % LATTICE_SIDE];
    const float ease_u = u * u * (3 - 2 * u);
    return lerp_float(lerp_float(above[left], above[right], ease_u),
                      lerp_float(below[left], below[right], ease_u), v * v * (3 - 2 * v));
}

static float wrap_share(float share) {
    return share - (float)floor_to_int(share) < 1 ? share - (float)floor_to_int(share) : 0;
}

static float layered_noise(const MaterialScratch *scratch, const Recipe *recipe, Vec2 at) {
    // Bending the grid hides its rows and columns.
    at = (Vec2){wrap_share(at.x + 0.022F * noise(scratch, at, 13, 13)),
                wrap_share(at.y + 0.022F * noise(scratch, at, 11, 11))};
    float sum = 0;
    float weight = 0.5F;
    for (int32_t detail = 1; detail <= 32; detail *= 2) {
        sum +=
            weight * noise(scratch, at, min_int((int32_t)recipe->cells.x * detail, FIELD_SIDE / 3),
                           min_int((int32_t)recipe->cells.y * detail, FIELD_SIDE / 3));
        weight *= 0.6F;
    }
    return sum;
}

static void shape_fields(MaterialScratch *scratch, const Recipe *recipe) {
    for (int32_t y = 0; y < FIELD_SIDE; y++) {
        for (int32_t x = 0; x < FIELD_SIDE; x++) {
            scratch->height[y][x] = layered_noise(
                scratch, recipe, (Vec2){(float)x / FIELD_SIDE, (float)y / FIELD_SIDE});
        }
    }
    for (int32_t y = 0; y < FIELD_SIDE; y++) {
        for (int32_t x = 0; x < FIELD_SIDE; x++) {
            const float height = scratch->height[y][x];
            const float rise = scratch->height[(y + 1) % FIELD_SIDE][(x + 1) % FIELD_SIDE] - height;
            const float light = 1 + rise * recipe->relief;
            const Color color = color_mix(color_hex(recipe->middle),
                                          color_hex(height < 0 ? recipe->low : recipe->high),
                                          fabsf(height) * recipe->contrast);
            scratch->rgb[y][x][0] = (float)color.r * light;
            scratch->rgb[y][x][1] = (float)color.g * light;
            scratch->rgb[y][x][2] = (float)color.b * light;
        }
    }
}

static uint32_t texel_at(const MaterialScratch *scratch, Vec2 field, float light) {
    const int32_t x = (int32_t)field.x;
    const int32_t y = (int32_t)field.y;
    const int32_t right = (x + 1) % FIELD_SIDE;
    const int32_t below = (y + 1) % FIELD_SIDE;
    const float u = field.x - (float)x;
    uint32_t texel = 0xFF;
    for (int32_t channel = 0; channel < 3; channel++) {
        const float value = lerp_float(
            lerp_float(scratch->rgb[y][x][channel], scratch->rgb[y][right][channel], u),
            lerp_float(scratch->rgb[below][x][channel], scratch->rgb[below][right][channel], u),
            field.y - (float)y);
        texel = texel << 8 | (uint32_t)clamp_float(value * light, 0, 255);
    }
    return texel;
}

static SDL_Texture *make_texture(const Canvas *canvas, Material material, int32_t side) {
    MaterialScratch *scratch = memory_alloc(1, sizeof *scratch);
    Rng rng = {material + 11};
    for (int32_t i = 0; i < LATTICE_SIDE * LATTICE_SIDE; i++) {
        scratch->lattice[i / LATTICE_SIDE][i % LATTICE_SIDE] = rng_float(&rng, -1, 1);
    }
    shape_fields(scratch, &recipes[material]);
    uint32_t *texels = memory_alloc((size_t)side * (size_t)side, sizeof *texels);
    const float step = (float)FIELD_SIDE / (float)side;
    for (int32_t y = 0; y < side; y++) {
        for (int32_t x = 0; x < side; x++) {
            const float light = 1 + rng_float(&rng, -0.5F, 0.5F) * recipes[material].grain;
            texels[y * side + x] =
                texel_at(scratch, (Vec2){(float)x * step, (float)y * step}, light);
        }
    }
    SDL_Texture *texture = SDL_CreateTexture(canvas->renderer, SDL_PIXELFORMAT_RGB888,
                                             SDL_TEXTUREACCESS_STATIC, side, side);
    if (texture != NULL) {
        SDL_UpdateTexture(texture, NULL, texels, side * (int)sizeof *texels);
    }
    free(texels);
    free(scratch);
    return texture;
}

void materials_release(Canvas *canvas) {
    for (int32_t i = 0; i < MATERIAL_COUNT; i++) {
        if (canvas->materials[i].texture != NULL) {
            SDL_DestroyTexture(canvas->materials[i].texture);
        }
        canvas->materials[i] = (MaterialTexture){0};
    }
}

void canvas_prepare_material(Canvas *canvas, Material material) {
    if (canvas->materials[material].period_px == 0) {
        // A whole number of pixels to a texel keeps the grain from shimmering as it scrolls.
        const int32_t wanted_px = round_to_int(PERIOD * canvas->scale);
        const int32_t magnification = (wanted_px + MAX_TEXTURE_SIDE_PX - 1) / MAX_TEXTURE_SIDE_PX;
        const int32_t side = wanted_px / magnification;
        canvas->materials[material] =
            (MaterialTexture){make_texture(canvas, material, side), side * magnification};
    }
}

void canvas_material(Canvas *canvas, Material material, Rect rect) {
    canvas_prepare_material(canvas, material);
    const MaterialTexture *made = &canvas->materials[material];
    const Rect area = batch_snap(canvas, rect);
    if (made->texture == NULL) {
        batch_fill(canvas, area, color_hex(recipes[material].middle));
        return;
    }
    const float period = (float)made->period_px;
    const Vec2 from = vec2_scale(vec2_sub(area.min, canvas->origin), 1 / period);
    const Vec2 to = vec2_scale(vec2_sub(area.max, canvas->origin), 1 / period);
    for (int32_t row = floor_to_int(from.y); (float)row < to.y; row++) {
        for (int32_t column = floor_to_int(from.x); (float)column < to.x; column++) {
            const Vec2 corner =
                vec2_along(canvas->origin, (Vec2){(float)column, (float)row}, period);
            const Rect repeat = rect_at(corner.x, corner.y, period, period);
            const Rect part = {rect_clamp(repeat, area.min), rect_clamp(repeat, area.max)};
            // The software renderer rounds texels down; a hair more keeps its copy unscaled.
            const Vec2 zero = vec2_sub(corner, (Vec2){0.01F, 0.01F});
            const Rect uv = {vec2_scale(vec2_sub(part.min, zero), 1 / period),
                             vec2_scale(vec2_sub(part.max, zero), 1 / period)};
            batch_copy(canvas, made->texture, SDL_BLENDMODE_NONE,
                       (Rect){uv.min, {min_float(uv.max.x, 1), min_float(uv.max.y, 1)}}, part,
                       COLOR_WHITE);
        }
    }
}
