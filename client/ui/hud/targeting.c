// Who is aiming at whom: the player's locks, and the locks and missiles that are on the player.
#include <float.h>

#include "client/ui/hud/panels.h"
#include "client/ui/hud/prompt.h"
#include "sim/motion/homing.h"

enum { CONE_REACH_PX = 300 };

#define DODGE_COLOR color_hex(0x7CE8FF)

static Vec2 on_canvas(const HudContext *context, Vec2 world) {
    return battle_to_canvas(context->battle, context->scene, world);
}

static void draw_line(Canvas *canvas, Vec2 from, Vec2 to, float thickness, Color color) {
    const Vec2 side = vec2_scale(vec2_right(vec2_unit(vec2_sub(to, from))), thickness / 2);
    const Vec2 corners[] = {vec2_sub(from, side), vec2_sub(to, side), vec2_add(to, side),
                            vec2_add(from, side)};
    canvas_polygon(canvas, corners, SDL_arraysize(corners), color);
}

// It shows at once, before the server has named any target. It is open, since a lock has no range.
static void draw_cone(const HudContext *context) {
    const Vehicle *vehicle = &context->scene->vehicle;
    const float half_rad = context->arena->rules.lock_cone_deg * RAD_PER_DEG / 2;
    const float reach = CONE_REACH_PX * min_float((float)vehicle->lock_ticks / 8, 1);
    const Vec2 from = on_canvas(context, vehicle->position);
    const Color color = color_fade(THEME_ACCENT, 0.45F);
    for (int32_t side = -1; side <= 1; side += 2) {
        const Vec2 edge = angle_direction(vehicle->aim_rad + (float)side * half_rad);
        draw_line(context->canvas, vec2_along(from, edge, min_float(40, reach)),
                  vec2_along(from, edge, reach), 2, color);
    }
}

static void draw_bracket(const HudContext *context, uint16_t index, float turn_rad, float scale,
                         Color color) {
    const SceneBody *target = scene_find(context->scene, index);
    if (target != NULL) {
        const float size = max_float(shape_reach_px(context->arena->shapes[target->kind]) / 28, 1);
        canvas_sprite(context->canvas, SPRITE_LOCK_ON, on_canvas(context, target->position),
                      turn_rad, scale + size - 1, color);
    }
}

void hud_draw_locks(const HudContext *context, float acquiring_s) {
    const Scene *scene = context->scene;
    const OwnStatus *own = &scene->own;
    if (scene->vehicle.reload_ticks[WEAPON_MISSILE] > 0) {
        return;
    }
    if (scene->vehicle.lock_ticks > 0) {
        draw_cone(context);
    }
    const int32_t ticks =
        max_int(vehicle_ticks_per_lock(&scene->vehicle, &context->arena->rules), 1);
    const float open = max_float(1 - acquiring_s * TICKS_PER_S / (float)ticks, 0);
    draw_bracket(context, (uint16_t)own->lock, open * ANGLE_PI / 2, 1.1F + 1.3F * open,
                 THEME_ACCENT);
    for (uint32_t i = 0; i < own->lock_count; i++) {
        float earlier = 0; // locks on the same target nest
        for (uint32_t j = 0; j < i; j++) {
            earlier += own->locks[j] == own->locks[i] ? 1 : 0;
        }
        draw_bracket(context, own->locks[i], 0,
                     1 + 0.24F * earlier + 0.08F * hud_pulse(context, 300), THEME_DANGER);
    }
}

static bool chases_player(const Scene *scene, const SceneBody *body) {
    return scene->alive && body_is_homing(body->kind) && body->target == scene->self;
}

const SceneBody *hud_find_pursuer(const Scene *scene) {
    const SceneBody *nearest = NULL;
    float least = FLT_MAX;
    for (const SceneBody *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
        const float distance = vec2_distance_squared(body->position, scene->vehicle.position);
        if (chases_player(scene, body) && distance < least) {
            least = distance;
            nearest = body;
        }
    }
    return nearest;
}

void hud_draw_threats(const HudContext *context) {
    const Scene *scene = context->scene;
    const Rules *rules = &context->arena->rules;
    const Vec2 own = on_canvas(context, scene->vehicle.position);
    const bool can_dodge = rules->dodge_s > 0 && scene->vehicle.dodge_reload_ticks == 0;
    for (const SceneBody *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
        const Vec2 at = on_canvas(context, body->position);
        if (body_is_vehicle(body->kind) && body->target == scene->self) {
            const Vec2 way = vec2_unit(vec2_sub(own, at));
            draw_line(context->canvas, vec2_along(at, way, 26), vec2_along(own, way, -26), 2,
                      color_fade(THEME_DANGER, 0.45F + 0.4F * hud_pulse(context, 160)));
        } else if (can_dodge && chases_player(scene, body) &&
                   homing_is_shaken_off(rules, body->position, scene->vehicle.position)) {
            canvas_ring(context->canvas, at, 27, 2.5F, DODGE_COLOR);
        }
    }
}

Peril hud_peril(const HudContext *context) {
    const Scene *scene = context->scene;
    // Against waves, something is nearly always on the player's tail, so a warning would never
    // stop.
    if (context->arena->traits->has_waves || !scene->alive || scene->match.phase != PHASE_PLAYING) {
        return PERIL_NONE;
    }
    const SceneBody *own = scene_find(scene, scene->self);
    const uint32_t flags = own != NULL ? own->flags : 0;
    if ((flags & BODY_ALERT) != 0 || hud_find_pursuer(scene) != NULL) {
        return PERIL_MISSILE;
    }
    return (flags & BODY_TARGETED) != 0 ? PERIL_LOCK : PERIL_NONE;
}

void hud_draw_warning(const HudContext *context, Peril peril) {
    const Color color = color_mix(peril == PERIL_MISSILE ? THEME_DANGER : THEME_ACCENT, COLOR_WHITE,
                                  0.5F * hud_pulse(context, 330));
    const Rect plate =
        rect_around((Vec2){CANVAS_WIDTH / 2.0F, 116 + prompt_clearance(context)}, 122, 20);
    canvas_set_opacity(context->canvas, hud_notice_opacity(context, plate));
    theme_plate(context->canvas, plate);
    canvas_panel_outline(context->canvas, plate, THEME_RADIUS, 2, color);
    canvas_icon(context->canvas, SPRITE_WARNING, rect_left(plate, 26), 24, color);
    canvas_text(context->canvas, rect_left(plate, 140), style_bold(18, color, ALIGN_CENTRE),
                peril == PERIL_MISSILE ? "Missile incoming" : "Enemy lock");
    canvas_set_opacity(context->canvas, 1);
    const SceneBody *missile = hud_find_pursuer(context->scene);
    if (missile != NULL) {
        const Vec2 own = context->scene->vehicle.position;
        canvas_arc(context->canvas, on_canvas(context, own), 52, 4,
                   angle_of(vec2_sub(missile->position, own)) - 0.45F, 0.9F, color);
    }
}
