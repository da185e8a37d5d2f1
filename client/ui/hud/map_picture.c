#include "client/ui/hud/map_picture.h"

#define FLOOR_COLOR ((Color){40, 56, 84, 255})
#define WALL_COLOR ((Color){168, 188, 220, 255})

void map_picture_draw(Canvas *canvas, Rect frame, const MapSketch *sketch) {
    const Vec2 size = rect_size(frame);
    if (sketch->width == 0 || sketch->height == 0) {
        canvas_panel(canvas, frame, 4, FLOOR_COLOR);
        canvas_text(canvas, rect_centre(frame), style_bold(size.y / 2, WALL_COLOR, ALIGN_CENTRE),
                    "?");
        return;
    }
    const float cell = min_float(size.x / (float)sketch->width, size.y / (float)sketch->height);
    const Rect map = rect_around(rect_centre(frame), cell * (float)sketch->width / 2,
                                 cell * (float)sketch->height / 2);
    canvas_rect(canvas, map, FLOOR_COLOR);
    for (uint32_t y = 0; y < sketch->height; y++) {
        for (uint32_t x = 0; x < sketch->width; x++) {
            const uint32_t start = x;
            while (map_sketch_is_wall(sketch, x, y)) {
                x++;
            }
            if (x > start) {
                canvas_rect(canvas,
                            (Rect){vec2_along(map.min, (Vec2){(float)start, (float)y}, cell),
                                   vec2_along(map.min, (Vec2){(float)x, (float)y + 1}, cell)},
                            WALL_COLOR);
            }
        }
    }
}
