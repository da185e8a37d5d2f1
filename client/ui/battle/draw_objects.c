// Missiles, seekers and pickups.
#include "client/ui/battle/painter.h"

#define DRAWN_MISSILE_PX 40.0F
#define PICKUP_FADING_SHARE 0.75F

static void draw_missile(const Painter *painter, Pass pass, const SceneBody *body) {
    const Shape shape = painter->arena->shapes[body->kind];
    const float scale = max_float(2 * shape_reach_px(shape) / DRAWN_MISSILE_PX, 0.4F);
    const bool from_above = !painter->arena->map.side_view;
    const Color paint = body->side.team == TEAM_ENEMY
                            ? color_hex(0xF02820)
                            : threat_color(painter->arena, painter->scene, body->side);
    Canvas *canvas = painter->canvas;
    if (pass == PASS_SHADOW && from_above) {
        const float height =
            arena_layers_meet(painter->arena, LAYER_MISSILES, LAYER_WALLS) ? 0.3F : 0.7F;
        canvas_sprite(canvas, SPRITE_MISSILE, vec2_along(body->position, AIR_SHADOW, height),
                      body->heading_rad, scale * 0.85F, SHADOW_COLOR);
    } else if (pass == PASS_AIR_LIGHT) {
        const Vec2 ahead = angle_direction(body->heading_rad);
        const float length = 0.75F + 0.3F * painter_pulse(painter, 19);
        const Vec2 tail = vec2_along(body->position, ahead, -19 * scale);
        // In a swarm, the glow tells at a glance which ones are harmless.
        const bool is_ours = sides_are_friendly(
            body->side, (Side){(Team)painter->scene->own.team, painter->scene->self});
        painter_glow(painter, tail, 28,
                     is_ours ? (Color){60, 190, 255, 220} : (Color){255, 110, 30, 190});
        canvas_sprite_along(canvas, SPRITE_FLAME, vec2_along(tail, ahead, -14 * length), ahead,
                            (Vec2){length, 0.9F}, color_hex(is_ours ? 0x9CE4FF : 0xFFC860));
    } else if (pass == PASS_MISSILES) {
        canvas_sprite(canvas, SPRITE_MISSILE, body->position, body->heading_rad, scale,
                      COLOR_WHITE);
        canvas_sprite(canvas, SPRITE_MISSILE_PAINT, body->position, body->heading_rad, scale,
                      paint);
    }
}

static void draw_seeker(const Painter *painter, Pass pass, const SceneBody *body) {
    const float spin_rad = painter_spin(painter, 1.2F);
    if (pass == PASS_SHADOW) {
        canvas_sprite(painter->canvas, SPRITE_SEEKER, vec2_along(body->position, AIR_SHADOW, 0.7F),
                      spin_rad, 0.8F, SHADOW_COLOR);
    } else if (pass == PASS_AIR_LIGHT) {
        painter_glow(painter, body->position, 26 + 8 * painter_pulse(painter, 4),
                     color_hex(body->side.team == TEAM_ENEMY ? 0xC040F0 : 0x7CE8FF));
    } else if (pass == PASS_MISSILES) {
        canvas_sprite(painter->canvas, SPRITE_SEEKER, body->position, spin_rad, 1, COLOR_WHITE);
    }
}

static void draw_pickup(const Painter *painter, Pass pass, const SceneBody *body,
                        const BodyMemory *memory) {
    const PickupKind kind = (PickupKind)(body->variant % PICKUP_KIND_COUNT);
    const bool life =
        kind == PICKUP_REPAIR &&
        body_specs[scene_vehicle_kind(painter->scene, painter->arena)].vehicle.has_lives;
    // It blinks before it vanishes.
    const bool dim = body->progress > PICKUP_FADING_SHARE && painter_pulse(painter, 4) < 0.4F;
    const Color color = color_fade(pickup_color(kind), dim ? 0.3F : 1);
    const float scale = 0.85F * min_float(0.3F + memory->seen_s * 4, 1);
    const Vec2 at = {body->position.x, body->position.y - 4 * painter_pulse(painter, 0.8F)};
    if (pass == PASS_SHADOW && !painter->arena->map.side_view) {
        painter_glow(painter, vec2_along(body->position, GROUND_SHADOW, 2), 26,
                     color_fade(INK_COLOR, 0.7F));
    } else if (pass == PASS_GROUND_LIGHT) {
        painter_glow(painter, at, 46 + 8 * painter_pulse(painter, 1.6F), color_fade(color, 0.55F));
    } else if (pass == PASS_AIR) {
        canvas_sprite(painter->canvas, SPRITE_PICKUP, at, 0, scale, color);
        canvas_sprite(painter->canvas, life ? SPRITE_LIFE : pickup_icon(kind), at, 0, scale * 0.66F,
                      color);
    }
}

void draw_object(const Painter *painter, Pass pass, const SceneBody *body,
                 const BodyMemory *memory) {
    if (body_specs[body->kind].missile.swings) {
        draw_missile(painter, pass, body);
    } else if (body_is_homing(body->kind)) {
        draw_seeker(painter, pass, body);
    } else {
        draw_pickup(painter, pass, body, memory);
    }
}
