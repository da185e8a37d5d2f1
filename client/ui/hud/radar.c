// A small map round the camera, at the top right. The bottom of the screen stays clear, since in
// side view that is where the tanks are.
#include "client/ui/hud/objective_panels.h"
#include "client/ui/hud/panels.h"

enum { RADAR_WIDTH = 192, MAX_WORLD_PX_PER_UNIT = 20 };
// Where the objectives are matters more than detail.
enum { MAX_WORLD_PX_PER_UNIT_WITH_OBJECTIVES = 32 };

// All of a small map, or the part of a large one that is round the camera.
static Minimap make_minimap(const HudContext *context) {
    const Vec2 map = map_bounds(&context->arena->map).max;
    const float most_px = context->arena->traits->objective == OBJECTIVE_KILLS
                              ? MAX_WORLD_PX_PER_UNIT
                              : MAX_WORLD_PX_PER_UNIT_WITH_OBJECTIVES;
    const float scale =
        max_float(min_float(RADAR_WIDTH / map.x, RADAR_HEIGHT / map.y), 1 / most_px);
    const Vec2 half = {min_float(map.x, RADAR_WIDTH / scale) / 2,
                       min_float(map.y, RADAR_HEIGHT / scale) / 2};
    const Vec2 centre =
        rect_clamp((Rect){half, vec2_sub(map, half)}, rect_centre(context->scene->camera));
    const Vec2 size = vec2_scale(half, 2 * scale);
    return (Minimap){
        rect_at(CANVAS_WIDTH - HUD_MARGIN - 5 - size.x, HUD_MARGIN + 5, size.x, size.y),
        rect_around(centre, half.x, half.y), scale};
}

bool hud_blip_of(const Scene *scene, const SceneBody *body, BlipKind *kind) {
    if (body_is_homing(body->kind) || body->kind == BODY_PICKUP || body->kind == BODY_ZONE_TOWER ||
        body->id.index == scene->followed) {
        return false;
    }
    const SceneBody *followed = scene_find(scene, scene->followed);
    const Side side = followed != NULL ? followed->side : (Side){scene->own.team, scene->self};
    if (body_is_boss(body->kind) || body->kind == BODY_WRECK) {
        *kind = body_is_boss(body->kind) ? BLIP_BOSS : BLIP_WRECK;
    } else {
        const bool friendly =
            (followed == NULL && body->kind == BODY_PLANE) || sides_are_friendly(side, body->side);
        *kind = friendly ? BLIP_FRIEND : BLIP_FOE;
    }
    return true;
}

static Color kind_color(BlipKind kind) {
    static const Color colors[BLIP_KIND_COUNT] = {[BLIP_FOE] = COLOR_INIT(0xFF7A45),
                                                  [BLIP_FRIEND] = COLOR_INIT(0x7FE3FF),
                                                  [BLIP_BOSS] = COLOR_INIT(0xFF4F7B),
                                                  [BLIP_WRECK] = COLOR_INIT(0x70E08C)};
    return colors[kind];
}

// Beside zones and flags in the teams' colours, a red player's friends must not be blue.
Color hud_blip_color(const HudContext *context, BlipKind kind) {
    const Team own = hud_player_team(context->client, context->scene->followed);
    if (!mode_has_teams(context->arena->traits) || own == TEAM_NONE) {
        return kind_color(kind);
    }
    return color_mix(team_color(kind == BLIP_FRIEND ? own : team_opponent(own)), COLOR_WHITE, 0.2F);
}

// Foes are square and friends round, for those who cannot tell the colours apart.
static void draw_blip(const HudContext *context, const Minimap *minimap, Vec2 world,
                      BlipKind kind) {
    const Vec2 at = rect_clamp(rect_grow(minimap->screen, -2), minimap_point(minimap, world));
    const Color color = hud_blip_color(context, kind);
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
    const Minimap minimap = make_minimap(context);
    canvas_set_opacity(context->canvas, hud_panel_opacity(context, minimap.screen));
    theme_plate(context->canvas, rect_grow(minimap.screen, 5));
    canvas_set_clip(context->canvas, minimap.screen);
    minimap_draw_walls(context, &minimap);
    canvas_panel_outline(context->canvas, minimap_rect(&minimap, scene->camera), 2, 1,
                         color_fade(COLOR_WHITE, 0.4F));
    canvas_set_clip(context->canvas, CANVAS_RECT);
    for (uint32_t i = 0; i < scene->radar.count; i++) {
        const Blip blip = scene->radar.blips[i];
        draw_blip(context, &minimap, blip_position(blip), blip.kind);
    }
    for (uint32_t i = 0; i < scene->body_count; i++) {
        BlipKind kind = BLIP_FOE;
        if (hud_blip_of(scene, &scene->bodies[i], &kind)) {
            draw_blip(context, &minimap, scene->bodies[i].position, kind);
        }
    }
    hud_draw_objectives_on(context, &minimap);
    const SceneBody *followed = scene_find(scene, scene->followed);
    if (followed != NULL) {
        canvas_sprite(context->canvas, SPRITE_MARKER, minimap_point(&minimap, followed->position),
                      followed->aim_rad, 0.36F, COLOR_WHITE);
    }
    canvas_set_opacity(context->canvas, 1);
}
