// The upright shapes of shapes.h. Round corners are stamps, so they are exact in every renderer.
#include "base/hash.h"
#include "client/ui/gfx/batch.h"
#include "client/ui/gfx/shapes.h"

enum { SOFTWARE_BAND_PX = 3, MAX_CORNER_PX = 160 };

typedef enum { CORNER_ROUND = 1, CORNER_SOFT } CornerKind;

// Colours that change from `from` at one side of `span` to `to` at the other.
typedef struct {
    Rect span;
    Color from, to;
    bool across;
} Ramp;

static Color ramp_at(const Ramp *ramp, Vec2 point) {
    const Vec2 size = rect_size(ramp->span);
    const Vec2 inside = vec2_sub(point, ramp->span.min);
    return color_mix(ramp->from, ramp->to,
                     ramp->across ? inside.x / max_float(size.x, 1)
                                  : inside.y / max_float(size.y, 1));
}

// The software renderer fills flat bands many times faster than shaded triangles.
static void fill_bands(Canvas *canvas, Rect area, const Ramp *ramp) {
    const Vec2 size = rect_size(area);
    const int32_t length_px = (int32_t)(ramp->across ? size.x : size.y);
    for (int32_t start = 0; start < length_px; start += SOFTWARE_BAND_PX) {
        const float thickness = (float)min_int(SOFTWARE_BAND_PX, length_px - start);
        const Rect band = ramp->across
                              ? rect_at(area.min.x + (float)start, area.min.y, thickness, size.y)
                              : rect_at(area.min.x, area.min.y + (float)start, size.x, thickness);
        batch_fill(canvas, band, ramp_at(ramp, rect_centre(band)));
    }
}

static void fill_shaded(Canvas *canvas, SDL_Rect source, Rect area, const Ramp *ramp) {
    const Rect uv = sheet_uv(&canvas->sheet, source);
    const int32_t first = batch_reserve(canvas, canvas->sheet.texture, canvas->blend, 4);
    for (int32_t i = 0; i < 4; i++) {
        const bool right = i == 1 || i == 2;
        const Vec2 at = {right ? area.max.x : area.min.x, i >= 2 ? area.max.y : area.min.y};
        batch_vertex(canvas, at, (Vec2){right ? uv.max.x : uv.min.x, i >= 2 ? uv.max.y : uv.min.y},
                     ramp_at(ramp, at));
    }
    batch_quad(canvas, first, first + 1, first + 2, first + 3);
}

static void fill_ramp(Canvas *canvas, Rect area, const Ramp *ramp) {
    if (area.max.x <= area.min.x || area.max.y <= area.min.y) {
        return;
    }
    if (memcmp(&ramp->from, &ramp->to, sizeof(Color)) == 0) {
        batch_fill(canvas, area, ramp->from);
    } else if (canvas->software) {
        fill_bands(canvas, area, ramp);
    } else {
        fill_shaded(canvas, canvas->sheet.white, area, ramp);
    }
}

void canvas_rect(Canvas *canvas, Rect rect, Color color) {
    batch_fill(canvas, batch_snap(canvas, rect), color);
}

void canvas_gradient_down(Canvas *canvas, Rect rect, Color top, Color bottom) {
    const Rect area = batch_snap(canvas, rect);
    fill_ramp(canvas, area, &(Ramp){area, top, bottom, false});
}

void canvas_gradient_across(Canvas *canvas, Rect rect, Color left, Color right) {
    const Rect area = batch_snap(canvas, rect);
    fill_ramp(canvas, area, &(Ramp){area, left, right, true});
}

void canvas_inner_glow(Canvas *canvas, Rect rect, float depth, Color color) {
    const Rect inner = rect_grow(rect, -depth);
    const Color clear = color_fade(color, 0);
    canvas_gradient_down(canvas, (Rect){rect.min, {rect.max.x, inner.min.y}}, color, clear);
    canvas_gradient_down(canvas, (Rect){{rect.min.x, inner.max.y}, rect.max}, clear, color);
    canvas_gradient_across(canvas, (Rect){rect.min, {inner.min.x, rect.max.y}}, color, clear);
    canvas_gradient_across(canvas, (Rect){{inner.max.x, rect.min.y}, rect.max}, clear, color);
}

static float corner_coverage(CornerKind kind, float distance, float radius, float thickness) {
    if (kind == CORNER_SOFT) {
        const float depth = clamp_float(1 - distance / radius, 0, 1);
        return depth * depth * (3 - 2 * depth);
    }
    const float outer = clamp_float(radius - distance + 0.5F, 0, 1);
    return thickness >= radius ? outer
                               : outer - clamp_float(radius - thickness - distance + 0.5F, 0, 1);
}

// A white disc or ring, whose quarters are corners.
static SDL_Rect disc_stamp(Canvas *canvas, CornerKind kind, int32_t radius, int32_t thickness) {
    const uint64_t key =
        hash_add(hash_add(hash_add(0, kind), (uint64_t)radius), (uint64_t)thickness);
    SDL_Rect place;
    if (sheet_find_stamp(&canvas->sheet, key, &place)) {
        return place;
    }
    SDL_Surface *disc = surface_create(2 * radius, 2 * radius);
    for (int32_t y = 0; disc != NULL && y < disc->h; y++) {
        for (int32_t x = 0; x < disc->w; x++) {
            const float distance =
                vec2_length((Vec2){(float)(x - radius) + 0.5F, (float)(y - radius) + 0.5F});
            const float coverage = corner_coverage(kind, distance, (float)radius, (float)thickness);
            surface_row(disc, y)[x] = (uint32_t)round_to_int(coverage * 255) << 24 | 0xFFFFFF;
        }
    }
    return batch_add_stamp(canvas, key, disc);
}

static void draw_corners(Canvas *canvas, SDL_Rect disc, const Ramp *ramp) {
    const int32_t radius = disc.w / 2;
    const float side = (float)radius;
    for (int32_t i = 0; i < 4 && radius > 0; i++) {
        const SDL_Rect source = {disc.x + i % 2 * radius, disc.y + i / 2 * radius, radius, radius};
        const Rect area = rect_at(i % 2 == 0 ? ramp->span.min.x : ramp->span.max.x - side,
                                  i < 2 ? ramp->span.min.y : ramp->span.max.y - side, side, side);
        fill_shaded(canvas, source, area, ramp);
    }
}

static int32_t corner_radius_px(const Canvas *canvas, Rect area, float radius) {
    const Vec2 size = rect_size(area);
    const float fitting = min_float(min_float(size.x, size.y) / 2, MAX_CORNER_PX);
    return (int32_t)max_float(min_float(radius * canvas->scale + 0.5F, fitting), 0);
}

void canvas_panel_gradient(Canvas *canvas, Rect rect, float radius, Color top, Color bottom) {
    const Rect area = batch_snap(canvas, rect);
    const Ramp ramp = {area, top, bottom, false};
    const int32_t radius_px = corner_radius_px(canvas, area, radius);
    if (radius_px > 0) {
        draw_corners(canvas, disc_stamp(canvas, CORNER_ROUND, radius_px, radius_px), &ramp);
    }
    const Rect inner = rect_grow(area, -(float)radius_px);
    fill_ramp(canvas, (Rect){{inner.min.x, area.min.y}, {inner.max.x, inner.min.y}}, &ramp);
    fill_ramp(canvas, (Rect){{area.min.x, inner.min.y}, {area.max.x, inner.max.y}}, &ramp);
    fill_ramp(canvas, (Rect){{inner.min.x, inner.max.y}, {inner.max.x, area.max.y}}, &ramp);
}

void canvas_panel(Canvas *canvas, Rect rect, float radius, Color color) {
    canvas_panel_gradient(canvas, rect, radius, color, color);
}

// The strips between the corners: top, bottom, left and right.
static void find_sides(Rect area, float corner, float thickness, Rect sides[4]) {
    const Rect inner = rect_grow(area, -corner);
    sides[0] = (Rect){{inner.min.x, area.min.y}, {inner.max.x, area.min.y + thickness}};
    sides[1] = (Rect){{inner.min.x, area.max.y - thickness}, {inner.max.x, area.max.y}};
    sides[2] = (Rect){{area.min.x, inner.min.y}, {area.min.x + thickness, inner.max.y}};
    sides[3] = (Rect){{area.max.x - thickness, inner.min.y}, {area.max.x, inner.max.y}};
}

void canvas_panel_outline(Canvas *canvas, Rect rect, float radius, float thickness, Color color) {
    const Rect area = batch_snap(canvas, rect);
    const int32_t line_px = max_int(round_to_int(thickness * canvas->scale), 1);
    const int32_t radius_px = max_int(corner_radius_px(canvas, area, radius), line_px);
    draw_corners(canvas, disc_stamp(canvas, CORNER_ROUND, radius_px, line_px),
                 &(Ramp){area, color, color, false});
    Rect sides[4];
    find_sides(area, (float)radius_px, (float)line_px, sides);
    for (int32_t i = 0; i < 4; i++) {
        batch_fill(canvas, sides[i], color);
    }
}

void canvas_panel_shadow(Canvas *canvas, Rect rect, float blur, Color color) {
    const Rect area = batch_snap(canvas, rect_grow(rect, blur));
    const int32_t radius = corner_radius_px(canvas, area, blur * 1.75F);
    if (radius == 0) {
        return;
    }
    const SDL_Rect disc = disc_stamp(canvas, CORNER_SOFT, radius, 0);
    if (SDL_RectEmpty(&disc)) {
        return;
    }
    draw_corners(canvas, disc, &(Ramp){area, color, color, false});
    // Each side stretches a slice from the middle of the disc.
    const SDL_Rect slices[4] = {{disc.x + radius, disc.y, 1, radius},
                                {disc.x + radius, disc.y + radius, 1, radius},
                                {disc.x, disc.y + radius, radius, 1},
                                {disc.x + radius, disc.y + radius, radius, 1}};
    Rect sides[4];
    find_sides(area, (float)radius, (float)radius, sides);
    for (int32_t i = 0; i < 4; i++) {
        batch_stamp(canvas, slices[i], sides[i], color);
    }
    batch_fill(canvas, rect_grow(area, -(float)radius), color);
}
