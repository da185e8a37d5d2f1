#include "client/ui/hud/minimap.h"

void minimap_draw_walls(const HudContext *context, const Minimap *minimap) {
    const Map *map = &context->arena->map;
    // Where a tile is under a unit across, one stands for several.
    const int32_t step = max_int(1, round_to_int(1.4F / (minimap->scale * TILE_PX)));
    const int32_t end_x = min_int(map_tile_of(minimap->world.max.x) + 1, map->width);
    const int32_t end_y = min_int(map_tile_of(minimap->world.max.y) + 1, map->height);
    for (int32_t y = max_int(map_tile_of(minimap->world.min.y), 0); y < end_y; y += step) {
        for (int32_t x = max_int(map_tile_of(minimap->world.min.x), 0); x < end_x; x += step) {
            const int32_t start = x;
            while (x < end_x && map_is_wall(map, x, y)) {
                x += step;
            }
            if (x > start) {
                const Rect run = rect_at((float)(start * TILE_PX), (float)(y * TILE_PX),
                                         (float)((x - start) * TILE_PX), (float)(step * TILE_PX));
                canvas_rect(context->canvas, minimap_rect(minimap, run),
                            color_fade(THEME_MUTED, 0.4F));
            }
        }
    }
}
