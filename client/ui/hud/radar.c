// A small map round the camera, at the top right. The bottom of the screen stays clear, since in
// side view that is where the tanks are.
#include "client/ui/hud/panels.h"

enum { RADAR_WIDTH = 192, MAX_WORLD_PX_PER_UNIT = 20 };

typedef struct {
    Rect screen;
    Rect world;
    float scale;
} Projection;

static Vec2 project(const Projection *projection, Vec2 world) {
    return vec2_along(projection->screen.min, vec2_sub(world, projection->world.min),
                      projection->scale);
}

static Rect project_rect(const Projection *projection, Rect world) {
    return (Rect){project(projection, world.min), project(projection, world.max)};
}

// All of a small map, or the part of a large one that is round the camera.
static Projection make_projection(const HudContext *context) {
    const Vec2 map = map_bounds(&context->arena->map).max;
    const float scale = max_float(min_float(RADAR_WIDTH / map.x, RADAR_HEIGHT / map.y),
                                  1.0F / MAX_WORLD_PX_PER_UNIT);
    const Vec2 half = {min_float(map.x, RADAR_WIDTH / scale) / 2,
                       min_float(map.y, RADAR_HEIGHT / scale) / 2};
    const Vec2 centre =
        rect_clamp((Rect){half, vec2_sub(map, half)}, rect_centre(context->scene->camera));
    const Vec2 size = vec2_scale(half, 2 * scale);
    return (Projection){
        rect_at(CANVAS_WIDTH - HUD_MARGIN - 5 - size.x, HUD_MARGIN + 5, size.x, size.y),
        rect_around(centre, half.x, half.y), scale};
}

static void draw_walls(const HudContext *context, const Projection *projection) {
    const Map *map = &context->arena->map;
    const int32_t end_x = min_int(map_tile_of(projection->world.max.x) + 1, map->width);
    const int32_t end_y = min_int(map_tile_of(projection->world.max.y) + 1, map->height);
    for (int32_t y = max_int(map_tile_of(projection->world.min.y), 0); y < end_y; y++) {
        for (int32_t x = max_int(map_tile_of(projection->world.min.x), 0); x < end_x; x++) {
            const int32_t start = x;
            while (x < end_x && map_is_wall(map, x, y)) {
                x++;
            }
            if (x > start) {
                const Rect run = rect_at((float)(start * TILE_PX), (float)(y * TILE_PX),
                                         (float)((x - start) * TILE_PX), TILE_PX);
                canvas_rect(context->canvas, project_rect(projection, run),
                            color_fade(THEME_MUTED, 0.4F));
            }
        }
    }
}

bool hud_blip_of(const Scene *scene, const SceneBody *body, BlipKind *kind) {
    if (body_is_homing(body->kind) || body->kind == BODY_PICKUP ||
        body->id.index == scene->followed) {
        return false;
    }
    const SceneBody *followed = scene_find(scene, scene->followed);
    const Side side = followed != NULL ? followed->side : (Side){scene->own.team, scene->self};
    if (body_is_boss(body->kind) || body->kind == BODY_WRECK) {
        *kind = body_is_boss(body->kind) ? BLIP_BOSS : BLIP_WRECK;
    } else {
        const bool friendly =
            (followed == NULL && body_flies(body->kind)) || sides_are_friendly(side, body->side);
        *kind = friendly ? BLIP_FRIEND : BLIP_FOE;
    }
    return true;
}

Color hud_blip_color(BlipKind kind) {
    static const Color colors[BLIP_KIND_COUNT] = {[BLIP_FOE] = COLOR_INIT(0xFF7A45),
                                                  [BLIP_FRIEND] = COLOR_INIT(0x7FE3FF),
                                                  [BLIP_BOSS] = COLOR_INIT(0xFF4F7B),
                                                  [BLIP_WRECK] = COLOR_INIT(0x70E08C)};
    return colors[kind];
}

// Foes are square and friends round, for those who cannot tell the colours apart.
static void draw_blip(const HudContext *context, const Projection *projection, Vec2 world,
                      BlipKind kind) {
    const Vec2 at = rect_clamp(rect_grow(projection->screen, -2), project(projection, world));
    const Color color = hud_blip_color(kind);
    if (kind == BLIP_FOE) {
        canvas_rect(context->canvas, rect_around(at, 2.2F, 2.2F), color);
    } else if (kind == BLIP_FRIEND) {
        canvas_circle(context->canvas, at, 2.6F, color);
    } else {
        canvas_icon(context->canvas, kind == BLIP_BOSS ? SPRITE_SKULL : SPRITE_REPAIR, at, 12,
                    color);
    }
}

void hud_draw_radar(const HudContext *context) {
    const Scene *scene = context->scene;
    const Projection projection = make_projection(context);
    canvas_set_opacity(context->canvas, hud_panel_opacity(context, projection.screen));
    theme_plate(context->canvas, rect_grow(projection.screen, 5));
    canvas_set_clip(context->canvas, projection.screen);
    draw_walls(context, &projection);
    canvas_panel_outline(context->canvas, project_rect(&projection, scene->camera), 2, 1,
                         color_fade(COLOR_WHITE, 0.4F));
    canvas_set_clip(context->canvas, CANVAS_RECT);
    for (uint32_t i = 0; i < scene->radar.count; i++) {
        const Blip blip = scene->radar.blips[i];
        draw_blip(context, &projection, blip_position(blip), blip.kind);
    }
    for (uint32_t i = 0; i < scene->body_count; i++) {
        BlipKind kind = BLIP_FOE;
        if (hud_blip_of(scene, &scene->bodies[i], &kind)) {
            draw_blip(context, &projection, scene->bodies[i].position, kind);
        }
    }
    const SceneBody *followed = scene_find(scene, scene->followed);
    if (followed != NULL) {
        canvas_sprite(context->canvas, SPRITE_MARKER, project(&projection, followed->position),
                      followed->aim_rad, 0.36F, COLOR_WHITE);
    }
    canvas_set_opacity(context->canvas, 1);
}
