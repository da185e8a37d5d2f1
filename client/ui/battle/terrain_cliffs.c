// The side view: grassy ledges against mountains at dusk, which slide by more slowly the further
// off they are.
#include "client/ui/battle/terrain.h"

enum { CLOUDS = 7, STARS = 46 };

// Where a distant layer's own origin falls in the world. Heights are measured with the camera at
// the bottom of the map, and the climb is bounded, so the horizon shows on a map of any height.
static Vec2 layer_origin(const Painter *painter, float nearness) {
    const float climbed =
        max_float(map_bounds(&painter->arena->map).max.y - painter->scene->camera.max.y, 0);
    const float eased = 700 * climbed / (700 + climbed);
    return (Vec2){painter->screen.min.x * (1 - nearness), painter->screen.min.y + eased * nearness};
}

// `top` is where the ridge starts down the screen. Below it is plain `foot` colour.
static void draw_ridge(const Painter *painter, Sprite sprite, float nearness, float top, Color tint,
                       Color foot) {
    const Rect screen = rect_grow(painter->screen, 1);
    const Vec2 size = sprite_size(sprite);
    const Vec2 origin = layer_origin(painter, nearness);
    const float shift = origin.x + top * 3; // so that two ridges of one sprite do not line up
    const float left = shift + size.x * (float)floor_to_int((screen.min.x - shift) / size.x);
    for (int32_t i = 0; left + (float)i * size.x < screen.max.x; i++) {
        canvas_tile(painter->canvas, sprite,
                    rect_at(left + (float)i * size.x, origin.y + top, size.x, size.y), tint);
    }
    canvas_rect(painter->canvas, (Rect){{screen.min.x, origin.y + top + size.y - 1}, screen.max},
                foot);
}

static void draw_clouds(const Painter *painter) {
    const double span = CANVAS_WIDTH + 400;
    Rng rng = {3};
    for (int32_t i = 0; i < CLOUDS; i++) {
        const float size = rng_float(&rng, 0.7F, 1.4F);
        const double drift = painter->battle->time_s * 5 * (double)size -
                             (double)(painter->screen.min.x * size) * 0.05;
        const double x = fmod(fmod(span * i / CLOUDS + drift, span) + span, span) - 200;
        const Vec2 at = {painter->screen.min.x + (float)x,
                         layer_origin(painter, 0.04F).y + rng_float(&rng, 70, 330)};
        canvas_sprite(painter->canvas, SPRITE_CLOUD, at, 0, size, (Color){236, 200, 220, 44});
    }
}

static void draw_ground(const Painter *painter) {
    Canvas *canvas = painter->canvas;
    const Rect screen = rect_grow(painter->screen, 1);
    const float middle = screen.min.y + 280;
    const Color blue = color_hex(0x3F5490);
    canvas_gradient_down(canvas, (Rect){screen.min, {screen.max.x, middle}}, color_hex(0x161F45),
                         blue);
    canvas_gradient_down(canvas, (Rect){{screen.min.x, middle}, {screen.max.x, middle + 300}}, blue,
                         color_hex(0xE8A090));
    Rng rng = {7};
    for (int32_t i = 0; i < STARS; i++) {
        const float x = rng_float(&rng, 0, CANVAS_WIDTH);
        const float y = rng_float(&rng, 0, 260);
        painter_glow(painter, vec2_add(screen.min, (Vec2){x, y}), rng_float(&rng, 1.8F, 3),
                     color_fade(COLOR_WHITE, 0.9F - y / 300));
    }
    const Vec2 sun = vec2_add(screen.min, (Vec2){860, 395});
    painter_glow(painter, sun, 230, (Color){255, 190, 150, 150});
    canvas_circle(canvas, sun, 44, color_hex(0xFFE2BC));
    draw_clouds(painter);
    draw_ridge(painter, SPRITE_MOUNTAINS, 0.08F, 340, COLOR_WHITE, color_hex(0x5D6398));
    draw_ridge(painter, SPRITE_HILLS, 0.18F, 450, color_hex(0x434E80), color_hex(0x434E80));
    draw_ridge(painter, SPRITE_HILLS, 0.34F, 535, color_hex(0x2D3A62), color_hex(0x2D3A62));
}

static void paint_rock(const Painter *painter, TerrainTile *cell) {
    if (!cell->wall) {
        return;
    }
    Canvas *canvas = painter->canvas;
    const Vec2 at = cell->rect.min;
    const Color dark = color_hex(0x2A1C22);
    const Color shade = color_fade(dark, 0.6F);
    const Color clear = color_fade(dark, 0);
    if (!cell->open_above && rng_below(&cell->rng, 5) == 0) {
        canvas_sprite(canvas, SPRITE_PEBBLES, rect_centre(cell->rect), 0, 1,
                      color_fade(COLOR_WHITE, rng_float(&cell->rng, 0.4F, 0.9F)));
    }
    if (cell->open_below) {
        canvas_gradient_down(canvas, rect_at(at.x, at.y + TILE_PX - 12, TILE_PX, 12), clear, dark);
        canvas_tile(canvas, SPRITE_ROOTS,
                    rect_at(at.x, at.y + TILE_PX, TILE_PX, rng_float(&cell->rng, 5, 14)),
                    COLOR_WHITE);
    }
    if (cell->open_left) {
        canvas_gradient_across(canvas, rect_at(at.x, at.y, 9, TILE_PX), shade, clear);
        canvas_rect(canvas, rect_at(at.x, at.y, 2, TILE_PX), dark);
    }
    if (cell->open_right) {
        canvas_gradient_across(canvas, rect_at(at.x + TILE_PX - 9, at.y, 9, TILE_PX), clear, shade);
        canvas_rect(canvas, rect_at(at.x + TILE_PX - 2, at.y, 2, TILE_PX), dark);
    }
    if (cell->open_above) {
        if (rng_below(&cell->rng, 3) == 0) {
            const Vec2 tuft = {at.x + rng_float(&cell->rng, 10, TILE_PX - 10), at.y - 4};
            canvas_sprite(canvas, SPRITE_TUFT, tuft, 0, 1, COLOR_WHITE);
        }
        const float left = cell->open_left ? 2 : 0;
        const float right = cell->open_right ? 2 : 0;
        canvas_tile(canvas, SPRITE_TURF,
                    rect_at(at.x - left, at.y, TILE_PX + left + right, sprite_size(SPRITE_TURF).y),
                    COLOR_WHITE);
    }
}

static void draw_walls(const Painter *painter) {
    terrain_fill(painter, map_is_wall, MATERIAL_EARTH);
    terrain_each_cell(painter, paint_rock);
}

const Terrain terrain_cliffs = {.draw_ground = draw_ground, .draw_walls = draw_walls};
