// Enemies. Their traits choose their looks, so a new kind is drawn like the nearest old one.
#include "client/ui/battle/painter.h"
#include "sim/content/boss_spec.h"
#include "sim/motion/homing.h"

#define DRAWN_TANK_LENGTH_PX 48.0F
#define DRAWN_TANK_WIDTH_PX 32.0F

// Its size, from 0 to 1.
static float growth(const SceneBody *body, const BodyMemory *memory) {
    const float progress = body_has(body, BODY_GROWING) ? shown_progress(body, memory) : 1;
    return progress * (2 - progress);
}

static void draw_arrival_ring(const Painter *painter, Vec2 centre, float radius, float grown) {
    if (grown < 1) {
        canvas_ring(painter->canvas, centre, radius * (2 - grown), 2.5F,
                    color_fade(color_hex(0xFF5A3A), (1 - grown) * 3));
    }
}

// A zone's tower wears its holder's colour.
static Color livery(const SceneBody *body) {
    return body->side.team == TEAM_ENEMY
               ? COLOR_WHITE
               : color_mix(team_color(body->side.team), COLOR_WHITE, 0.2F);
}

static void draw_searchlight(const Painter *painter, const SceneBody *body, float grown) {
    const Rules *rules = &painter->arena->rules;
    const float range = quantity_value(body_specs[body->kind].enemy.range_px, rules) * grown;
    if (!rect_overlaps(painter->screen, rect_around(body->position, range, range))) {
        return;
    }
    const bool alert = body_has(body, BODY_ALERT);
    const Color alarm = body->side.team == TEAM_BLUE ? color_hex(0x2878FF) : color_hex(0xFF1830);
    const Color light = alert ? alarm : color_hex(0xFFEAB0);
    const float strength = alert ? 0.66F + 0.14F * painter_pulse(painter, 3) : 0.52F;
    canvas_beam(painter->canvas, body->position, range, body->aim_rad,
                rules->tower_cone_deg * RAD_PER_DEG, color_fade(light, strength));
    painter_glow(painter, vec2_along(body->position, angle_direction(body->aim_rad), 16), 30,
                 light);
}

static float shield_rad(const Painter *painter, const SceneBody *body) {
    return quantity_value(body_specs[body->kind].enemy.shield_deg, &painter->arena->rules) *
           RAD_PER_DEG;
}

static void draw_shield(const Painter *painter, const SceneBody *body, float grown) {
    const float sweep_rad = shield_rad(painter, body) * grown;
    const float start_rad = body->aim_rad - sweep_rad / 2;
    const Color amber = color_hex(0xFFB030);
    canvas_arc(painter->canvas, body->position, 34, 14, start_rad, sweep_rad,
               color_fade(amber, 0.25F + 0.12F * painter_pulse(painter, 2)));
    canvas_arc(painter->canvas, body->position, 39, 4, start_rad, sweep_rad,
               color_mix(amber, COLOR_WHITE, 0.45F));
}

static void draw_gun_lights(const Painter *painter, const SceneBody *body, float grown) {
    if (body_has_searchlight(body->kind)) {
        draw_searchlight(painter, body, grown);
    }
    if (shield_rad(painter, body) > 0) {
        draw_shield(painter, body, grown);
    }
    if (body_has(body, BODY_CHARGING)) {
        const Vec2 muzzle = vec2_along(body->position, angle_direction(body->aim_rad),
                                       body_drives(body->kind) ? 32 : 18);
        const Color color =
            color_hex(homing_fired_by(body->kind) == BODY_SEEKER ? 0xE060FF : 0xFF8A20);
        painter_glow(painter, muzzle, 36 + 10 * painter_pulse(painter, 11), color);
        canvas_sprite(painter->canvas, SPRITE_TWINKLE, muzzle, painter_spin(painter, 1.5F), 1.3F,
                      COLOR_WHITE);
    }
    if (body_has(body, BODY_FLASHING)) {
        painter_glow(painter, body->position, 48, (Color){255, 50, 30, 170});
    }
}

// A base on the ground with something that aims on top.
static void draw_gun(const Painter *painter, Pass pass, const SceneBody *body,
                     const BodyMemory *memory) {
    const bool tank = body_drives(body->kind);
    const Shape shape = painter->arena->shapes[body->kind];
    const float grown = growth(body, memory);
    const Vec2 size =
        tank ? (Vec2){grown * 2 * (shape.half_length_px + shape.radius_px) / DRAWN_TANK_LENGTH_PX,
                      grown * 2 * (shape.half_width_px + shape.radius_px) / DRAWN_TANK_WIDTH_PX}
             : (Vec2){grown, grown};
    const Sprite base = tank ? SPRITE_TANK_HULL : SPRITE_EMPLACEMENT;
    const Sprite fixed_top =
        body_has_searchlight(body->kind) ? SPRITE_TOWER_LAMP : SPRITE_LAUNCHER_POD;
    const Sprite turret =
        shield_rad(painter, body) > 0 ? SPRITE_BULWARK_TURRET : SPRITE_TANK_TURRET;
    const Sprite top = tank ? turret : fixed_top;
    const float heading_rad = tank ? body->heading_rad : 0;
    if (pass == PASS_SHADOW) {
        canvas_sprite_along(painter->canvas, base,
                            vec2_along(body->position, GROUND_SHADOW, tank ? 1 : 1.6F),
                            angle_direction(heading_rad), size, SHADOW_COLOR);
        draw_arrival_ring(painter, body->position, 32, grown);
    } else if (pass == PASS_GROUND) {
        const Vec2 pivot = vec2_along(body->position, angle_direction(body->aim_rad),
                                      -5 * memory->heavy_s / HEAVY_RECOIL_S);
        draw_part(painter, body, base, body->position, heading_rad, size, livery(body));
        canvas_sprite(painter->canvas, top, vec2_add(pivot, GROUND_SHADOW), body->aim_rad, grown,
                      SHADOW_COLOR);
        draw_part(painter, body, top, pivot, body->aim_rad, (Vec2){grown, grown}, COLOR_WHITE);
    } else if (pass == PASS_GROUND_LIGHT) {
        draw_gun_lights(painter, body, grown);
    }
}

static void draw_flier(const Painter *painter, Pass pass, const SceneBody *body,
                       const BodyMemory *memory) {
    const float grown = growth(body, memory);
    const Vec2 ahead = angle_direction(body->heading_rad);
    if (pass == PASS_SHADOW) {
        canvas_sprite(painter->canvas, SPRITE_HORNET, vec2_add(body->position, AIR_SHADOW),
                      body->heading_rad, grown * 0.85F, SHADOW_COLOR);
        draw_arrival_ring(painter, body->position, 32, grown);
    } else if (pass == PASS_AIR) {
        draw_part(painter, body, SPRITE_HORNET, body->position, body->heading_rad,
                  (Vec2){grown, grown}, COLOR_WHITE);
    } else if (pass == PASS_AIR_LIGHT) {
        const float length = grown * (0.7F + 0.2F * painter_pulse(painter, 17));
        canvas_sprite_along(painter->canvas, SPRITE_FLAME,
                            vec2_along(body->position, ahead, -18 * grown - 14 * length), ahead,
                            (Vec2){length, 0.8F}, color_hex(0xFF8A40));
        draw_gun_lights(painter, body, grown);
    }
}

typedef struct {
    Sprite hull, top;
    float hull_hz, top_hz; // turns a second; a hull that does not spin faces its aim
    float top_offset[2];   // the top is a pair, this far ahead and to each side
    uint32_t core;
} BossLook;

static const BossLook boss_looks[BOSS_COUNT] = {
    {SPRITE_BOSS_FORTRESS, SPRITE_BOSS_FORTRESS_TOP, -0.02F, 0.12F, {0, 0}, 0xFF9A2A},
    {SPRITE_BOSS_MANTA, SPRITE_BOSS_MANTA_FAN, 0, 2.5F, {-6, 43}, 0xFF4AC8},
    {SPRITE_BOSS_STAR, SPRITE_BOSS_STAR_TOP, 0.3F, -0.1F, {0, 0}, 0xFF2A2A},
};

static void draw_boss(const Painter *painter, Pass pass, const SceneBody *body,
                      const BodyMemory *memory) {
    const BossLook *look = &boss_looks[body->variant % BOSS_COUNT];
    const float grown = growth(body, memory);
    const Vec2 size = {grown, grown};
    const bool enraged =
        boss_is_enraged(&painter->arena->rules, painter->scene->match.boss_percent);
    const float haste = enraged ? 3 : 1;
    const float heading_rad =
        look->hull_hz != 0 ? painter_spin(painter, look->hull_hz * haste) : body->aim_rad;
    if (pass == PASS_SHADOW) {
        canvas_sprite(painter->canvas, look->hull, vec2_add(body->position, AIR_SHADOW),
                      heading_rad, grown * 0.95F, SHADOW_COLOR);
        draw_arrival_ring(painter, body->position, 80, grown);
    } else if (pass == PASS_HOVER) {
        draw_part(painter, body, look->hull, body->position, heading_rad, size, COLOR_WHITE);
        for (int32_t side = 1; side >= (look->top_offset[1] > 0 ? -1 : 1); side -= 2) {
            const Vec2 offset = {look->top_offset[0], look->top_offset[1] * (float)side};
            draw_part(painter, body, look->top,
                      vec2_along(body->position, vec2_rotate(offset, angle_direction(heading_rad)),
                                 grown),
                      painter_spin(painter, look->top_hz * haste) * (float)side, size, COLOR_WHITE);
        }
    } else if (pass == PASS_GROUND_LIGHT) {
        const float flare = body_has(body, BODY_CHARGING) ? 64 : 24;
        painter_glow(painter, body->position, grown * (flare + 10 * painter_pulse(painter, 1.5F)),
                     color_fade(color_hex(look->core), 0.65F));
        if (enraged) {
            painter_glow(painter, body->position, 130 + 24 * painter_pulse(painter, 2.5F),
                         (Color){255, 30, 20, 120});
        }
    }
}

void draw_enemy(const Painter *painter, Pass pass, const SceneBody *body,
                const BodyMemory *memory) {
    if (body_is_boss(body->kind)) {
        draw_boss(painter, pass, body, memory);
    } else if (body_strafes(body->kind)) {
        draw_flier(painter, pass, body, memory);
    } else {
        draw_gun(painter, pass, body, memory);
    }
}
