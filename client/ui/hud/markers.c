// What the HUD pins to the battlefield: arrows toward things off screen, and the crosshair.
#include "client/ui/hud/objective_panels.h"
#include "client/ui/hud/panels.h"

enum { MAX_MARKERS = 48, EDGE_INSET = 20, MARKER_SPACING = 26, STICK_REACH_PX = 150 };
enum { BELOW_SCORES_Y = 108 };

typedef struct {
    uint32_t count;
    Vec2 places[MAX_MARKERS];
} Markers;

static Vec2 on_canvas(const HudContext *context, Vec2 world) {
    return battle_to_canvas(context->battle, context->scene, world);
}

// The plates in the two top corners, with room for an arrow beside them.
static bool is_under_panel(Vec2 place) {
    return (place.x < 270 && place.y < 140) || (place.x > CANVAS_WIDTH - 236 && place.y < 164);
}

// The last free point on the way from the middle of the screen along `reach`.
static Vec2 edge_point(Vec2 reach) {
    const Vec2 half = rect_centre(CANVAS_RECT);
    const float excess =
        max_float(fabsf(reach.x) / (half.x - EDGE_INSET), fabsf(reach.y) / (half.y - EDGE_INSET));
    Vec2 place = vec2_along(half, reach, 1 / excess);
    while (is_under_panel(place)) {
        place = vec2_along(place, vec2_unit(reach), -2);
    }
    return place;
}

static bool claim_place(Markers *markers, Vec2 place) {
    for (uint32_t i = 0; i < markers->count; i++) {
        if (vec2_distance(markers->places[i], place) < MARKER_SPACING) {
            return false;
        }
    }
    if (markers->count == MAX_MARKERS) {
        return false;
    }
    markers->places[markers->count++] = place;
    return true;
}

static void draw_marker(const HudContext *context, Markers *markers, Vec2 world, BlipKind kind) {
    const Rect camera = context->scene->camera;
    if (kind == BLIP_FRIEND || rect_contains(rect_grow(camera, 12), world)) {
        return;
    }
    const Vec2 reach = vec2_sub(world, rect_centre(camera));
    const Vec2 place = edge_point(reach);
    if (!claim_place(markers, place) && kind == BLIP_FOE) {
        return;
    }
    const float beyond_px = vec2_distance(world, rect_clamp(camera, world));
    const float nearness = kind == BLIP_FOE ? clamp_float(1 - beyond_px / 1600, 0, 1) : 1;
    const float scale = lerp_float(0.55F, 0.9F, nearness);
    const Color color = color_fade(hud_blip_color(context, kind), lerp_float(0.7F, 1, nearness));
    canvas_sprite(context->canvas, SPRITE_MARKER, place, angle_of(reach), scale * 1.3F,
                  color_fade(THEME_NIGHT, 0.55F));
    canvas_sprite(context->canvas, SPRITE_MARKER, place, angle_of(reach), scale, color);
    if (kind != BLIP_FOE) {
        const Vec2 badge = vec2_along(place, vec2_unit(reach), -30);
        canvas_circle(context->canvas, badge, 16, color_fade(THEME_NIGHT, 0.7F));
        canvas_icon(context->canvas, kind == BLIP_BOSS ? SPRITE_SKULL : SPRITE_REPAIR, badge, 20,
                    color);
    }
}

static void draw_waypoints(const HudContext *context, Markers *markers) {
    const Rect camera = context->scene->camera;
    Waypoint waypoints[MAX_WAYPOINTS];
    const uint32_t count = hud_find_waypoints(context, waypoints);
    for (const Waypoint *waypoint = waypoints; waypoint < waypoints + count; waypoint++) {
        if (rect_contains(camera, waypoint->position)) {
            continue;
        }
        const Vec2 reach = vec2_sub(waypoint->position, rect_centre(camera));
        Vec2 place = edge_point(reach);
        place.y = max_float(place.y, BELOW_SCORES_Y);
        if (claim_place(markers, place)) {
            canvas_sprite(context->canvas, SPRITE_MARKER, place, angle_of(reach), 0.9F,
                          waypoint->color);
            hud_draw_waypoint_badge(context, waypoint, vec2_along(place, vec2_unit(reach), -29));
        }
    }
}

void hud_draw_markers(const HudContext *context) {
    const Scene *scene = context->scene;
    Markers markers = {0};
    draw_waypoints(context, &markers);
    for (uint32_t i = 0; i < scene->body_count; i++) {
        BlipKind kind = BLIP_FOE;
        if (hud_blip_of(scene, &scene->bodies[i], &kind)) {
            draw_marker(context, &markers, scene->bodies[i].position, kind);
        }
    }
    for (uint32_t i = 0; i < scene->radar.count; i++) {
        const Blip blip = scene->radar.blips[i];
        draw_marker(context, &markers, blip_position(blip), blip.kind);
    }
}

void hud_draw_crosshair(const HudContext *context) {
    const Scene *scene = context->scene;
    const AimSource source = context->controls->aim_source;
    const bool flies = body_flies(hud_vehicle_kind(context));
    Vec2 at = context->pointer;
    if (source != AIM_POINTER) {
        if (!scene->alive || (flies && source == AIM_NONE)) {
            return;
        }
        at = vec2_along(on_canvas(context, scene->vehicle.position),
                        angle_direction(scene->vehicle.aim_rad), STICK_REACH_PX);
    }
    canvas_icon(context->canvas, SPRITE_CROSSHAIR, vec2_add(at, (Vec2){1, 1.5F}), 32,
                color_fade(COLOR_BLACK, 0.6F));
    canvas_icon(context->canvas, SPRITE_CROSSHAIR, at, 32, COLOR_WHITE);
    const int32_t left = scene->alive ? scene->vehicle.reload_ticks[WEAPON_CANNON] : 0;
    if (left > 0) {
        const int32_t full =
            weapon_reload_ticks(WEAPON_CANNON, &context->arena->rules, scene->vehicle.power);
        canvas_arc(context->canvas, at, 21, 3, -ANGLE_PI / 2,
                   ANGLE_TAU * (1 - (float)left / (float)max_int(full, left)), THEME_ACCENT);
    }
}
