// The side view: ledges against mountains, which slide by more slowly the further
// off they are.
#include "client/ui/battle/terrain.h"

enum { CLOUDS = 7, STARS = 46 };

struct CliffStyle {
    uint32_t zenith, sky, horizon;
    Vec2 orb_at; // the sun or the moon, on the screen
    float orb_px;
    uint32_t orb;
    Color halo, cloud;
    uint32_t mountain_tint, mountain_foot, far_hills, near_hills;
    Material rock;
    uint32_t outline;
    Sprite cap, fringe; // on a ledge, and under it
    bool is_built;      // of masonry, where nothing grows
};

static const CliffStyle *style_of(const Painter *painter) {
    return terrain_of(painter->arena)->cliff;
}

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
        canvas_sprite(painter->canvas, SPRITE_CLOUD, at, 0, size, style_of(painter)->cloud);
    }
}

static void draw_ground(const Painter *painter) {
    Canvas *canvas = painter->canvas;
    const Rect screen = rect_grow(painter->screen, 1);
    const float middle = screen.min.y + 280;
    const CliffStyle *style = style_of(painter);
    const Color sky = color_hex(style->sky);
    canvas_gradient_down(canvas, (Rect){screen.min, {screen.max.x, middle}},
                         color_hex(style->zenith), sky);
    canvas_gradient_down(canvas, (Rect){{screen.min.x, middle}, {screen.max.x, middle + 300}}, sky,
                         color_hex(style->horizon));
    Rng rng = {7};
    for (int32_t i = 0; i < STARS; i++) {
        const float x = rng_float(&rng, 0, CANVAS_WIDTH);
        const float y = rng_float(&rng, 0, 260);
        painter_glow(painter, vec2_add(screen.min, (Vec2){x, y}), rng_float(&rng, 1.8F, 3),
                     color_fade(COLOR_WHITE, 0.9F - y / 300));
    }
    const Vec2 orb = vec2_add(screen.min, style->orb_at);
    painter_glow(painter, orb, 230, style->halo);
    canvas_circle(canvas, orb, style->orb_px, color_hex(style->orb));
    draw_clouds(painter);
    draw_ridge(painter, SPRITE_MOUNTAINS, 0.08F, 340, color_hex(style->mountain_tint),
               color_hex(style->mountain_foot));
    draw_ridge(painter, SPRITE_HILLS, 0.18F, 450, color_hex(style->far_hills),
               color_hex(style->far_hills));
    draw_ridge(painter, SPRITE_HILLS, 0.34F, 535, color_hex(style->near_hills),
               color_hex(style->near_hills));
}

static void paint_rock(const Painter *painter, TerrainTile *cell) {
    if (!cell->wall) {
        return;
    }
    Canvas *canvas = painter->canvas;
    const Vec2 at = cell->rect.min;
    const CliffStyle *style = style_of(painter);
    const Color dark = color_hex(style->outline);
    const Color shade = color_fade(dark, 0.6F);
    const Color clear = color_fade(dark, 0);
    if (style->is_built) {
        canvas_tile(canvas, SPRITE_MASONRY, cell->rect, COLOR_WHITE);
    } else if (!cell->open_above && rng_below(&cell->rng, 5) == 0) {
        canvas_sprite(canvas, SPRITE_PEBBLES, rect_centre(cell->rect), 0, 1,
                      color_fade(COLOR_WHITE, rng_float(&cell->rng, 0.4F, 0.9F)));
    }
    if (cell->open_below) {
        canvas_gradient_down(canvas, rect_at(at.x, at.y + TILE_PX - 12, TILE_PX, 12), clear, dark);
        canvas_tile(canvas, style->fringe,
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
        if (!style->is_built && rng_below(&cell->rng, 3) == 0) {
            const Vec2 tuft = {at.x + rng_float(&cell->rng, 10, TILE_PX - 10), at.y - 4};
            canvas_sprite(canvas, SPRITE_TUFT, tuft, 0, 1, COLOR_WHITE);
        }
        const float left = cell->open_left ? 2 : 0;
        const float right = cell->open_right ? 2 : 0;
        canvas_tile(canvas, style->cap,
                    rect_at(at.x - left, at.y, TILE_PX + left + right, sprite_size(style->cap).y),
                    COLOR_WHITE);
    }
}

static void draw_walls(const Painter *painter) {
    terrain_fill(painter, map_is_wall, style_of(painter)->rock);
    terrain_each_cell(painter, paint_rock);
}

// clang-format off
static const CliffStyle dusk = {
    .zenith = 0x161F45, .sky = 0x3F5490, .horizon = 0xE8A090,
    .orb_at = {860, 395}, .orb_px = 44, .orb = 0xFFE2BC,
    .halo = {255, 190, 150, 150}, .cloud = {236, 200, 220, 44},
    .mountain_tint = 0xFFFFFF, .mountain_foot = 0x5D6398,
    .far_hills = 0x434E80, .near_hills = 0x2D3A62,
    .rock = MATERIAL_EARTH, .outline = 0x2A1C22, .cap = SPRITE_TURF, .fringe = SPRITE_ROOTS};
static const CliffStyle polar_night = {
    .zenith = 0x06121C, .sky = 0x0E3440, .horizon = 0x4FB894,
    .orb_at = {400, 190}, .orb_px = 28, .orb = 0xE4F2F4,
    .halo = {150, 230, 220, 70}, .cloud = {90, 255, 180, 40},
    .mountain_tint = 0x64C88C, .mountain_foot = 0x244E53,
    .far_hills = 0x183A44, .near_hills = 0x0F2833,
    .rock = MATERIAL_SNOW, .outline = 0x141E2C, .cap = SPRITE_SNOW_CAP, .fringe = SPRITE_ICICLES,
    .is_built = true};
// clang-format on

const Terrain terrain_cliffs = {
    .draw_ground = draw_ground, .draw_walls = draw_walls, .cliff = &dusk};
const Terrain terrain_battlements = {
    .draw_ground = draw_ground, .draw_walls = draw_walls, .cliff = &polar_night};
