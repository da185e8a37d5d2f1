// The slanted and round shapes of shapes.h. Each fades out over its last pixel, for a smooth edge.
#include "base/angle.h"
#include "base/memory.h"
#include "client/ui/gfx/batch.h"
#include "client/ui/gfx/shapes.h"

enum { MAX_SEGMENTS = 128, STROKE_VERTICES = 4 };

// Enough that a chord strays from the circle by under a fifth of a pixel.
static int32_t segments_for(float radius_px, float sweep_rad) {
    const float wanted = fabsf(sweep_rad) * sqrtf(max_float(radius_px, 4)) * 0.8F;
    return (int32_t)min_float(wanted + 1, MAX_SEGMENTS);
}

// One cross-section of a stroke, joined to the one before unless it is the first.
static void add_section(Canvas *canvas, Vec2 at, Vec2 normal, float thickness_px, Color color,
                        bool first) {
    const float core = max_float(thickness_px - 1, 0) / 2;
    const Color clear = color_fade(color, 0);
    const int32_t base = canvas->vertex_count;
    color = color_fade(color, thickness_px);
    batch_plain_vertex(canvas, vec2_along(at, normal, -core - 1), clear);
    batch_plain_vertex(canvas, vec2_along(at, normal, -core), color);
    batch_plain_vertex(canvas, vec2_along(at, normal, core), color);
    batch_plain_vertex(canvas, vec2_along(at, normal, core + 1), clear);
    for (int32_t i = base; !first && i < base + STROKE_VERTICES - 1; i++) {
        batch_quad(canvas, i - STROKE_VERTICES, i - STROKE_VERTICES + 1, i + 1, i);
    }
}

void canvas_arc(Canvas *canvas, Vec2 centre, float radius, float thickness, float start_rad,
                float sweep_rad, Color color) {
    const Vec2 middle = batch_point(canvas, centre);
    const float radius_px = radius * canvas->scale;
    const int32_t segments = segments_for(radius_px, sweep_rad);
    batch_reserve_plain(canvas, (segments + 1) * STROKE_VERTICES);
    for (int32_t i = 0; i <= segments; i++) {
        const Vec2 out = angle_direction(start_rad + sweep_rad * (float)i / (float)segments);
        add_section(canvas, vec2_along(middle, out, radius_px), out, thickness * canvas->scale,
                    color, i == 0);
    }
}

void canvas_ring(Canvas *canvas, Vec2 centre, float radius, float thickness, Color color) {
    canvas_arc(canvas, centre, radius, thickness, 0, ANGLE_TAU, color);
}

void canvas_circle(Canvas *canvas, Vec2 centre, float radius, Color color) {
    const Vec2 middle = batch_point(canvas, centre);
    const float radius_px = max_float(radius * canvas->scale, 0.5F);
    const int32_t segments = segments_for(radius_px, ANGLE_TAU);
    const int32_t hub = batch_reserve_plain(canvas, 2 * segments + 3);
    batch_plain_vertex(canvas, middle, color);
    for (int32_t i = 0; i <= segments; i++) {
        const Vec2 out = angle_direction(ANGLE_TAU * (float)i / (float)segments);
        const int32_t rim = canvas->vertex_count;
        batch_plain_vertex(canvas, vec2_along(middle, out, radius_px - 0.5F), color);
        batch_plain_vertex(canvas, vec2_along(middle, out, radius_px + 0.5F), color_fade(color, 0));
        if (i > 0) {
            batch_triangle(canvas, hub, rim - 2, rim);
            batch_quad(canvas, rim - 2, rim - 1, rim + 1, rim);
        }
    }
}

void canvas_beam(Canvas *canvas, Vec2 source, float range, float heading_rad, float sweep_rad,
                 Color color) {
    typedef struct {
        float share, brightness;
    } Stop;
    static const Stop across[] = {{-0.5F, 0}, {-0.44F, 0.7F}, {-0.28F, 0.85F}, {-0.1F, 1},
                                  {0.1F, 1},  {0.28F, 0.85F}, {0.44F, 0.7F},   {0.5F, 0}};
    static const Stop along[] = {{0, 1}, {0.1F, 0.9F}, {0.4F, 0.55F}, {0.93F, 0.25F}, {1, 0}};
    enum { RAYS = COUNT_OF(across), STEPS = COUNT_OF(along) };
    const Vec2 start = batch_point(canvas, source);
    batch_reserve_plain(canvas, RAYS * STEPS);
    for (int32_t ray = 0; ray < RAYS; ray++) {
        const Vec2 out = angle_direction(heading_rad + sweep_rad * across[ray].share);
        for (int32_t step = 0; step < STEPS; step++) {
            const int32_t vertex = canvas->vertex_count;
            batch_plain_vertex(canvas,
                               vec2_along(start, out, range * canvas->scale * along[step].share),
                               color_fade(color, across[ray].brightness * along[step].brightness));
            if (ray > 0 && step > 0) {
                batch_quad(canvas, vertex - STEPS - 1, vertex - STEPS, vertex, vertex - 1);
            }
        }
    }
}

void canvas_polygon(Canvas *canvas, const Vec2 *points, size_t count, Color color) {
    if (count < 3) {
        return;
    }
    const float winding =
        vec2_cross(vec2_sub(points[1], points[0]), vec2_sub(points[2], points[1])) < 0 ? 1 : -1;
    const int32_t corners = (int32_t)count;
    const int32_t first = batch_reserve_plain(canvas, 2 * corners);
    for (int32_t i = 0; i < corners; i++) {
        const int32_t next = (i + 1) % corners;
        const Vec2 arriving = vec2_unit(vec2_sub(points[i], points[(i + corners - 1) % corners]));
        const Vec2 leaving = vec2_unit(vec2_sub(points[next], points[i]));
        const Vec2 out = vec2_scale(vec2_right(vec2_unit(vec2_add(arriving, leaving))), winding);
        const Vec2 at = batch_point(canvas, points[i]);
        batch_plain_vertex(canvas, vec2_along(at, out, -0.6F), color);
        batch_plain_vertex(canvas, vec2_along(at, out, 0.6F), color_fade(color, 0));
        batch_quad(canvas, first + 2 * i, first + 2 * i + 1, first + 2 * next + 1,
                   first + 2 * next);
        if (i >= 2) {
            batch_triangle(canvas, first, first + 2 * i - 2, first + 2 * i);
        }
    }
}
