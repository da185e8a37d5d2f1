// Players' planes, tanks and wrecks.
#include "client/ui/battle/painter.h"

#define FULL_SIZE ((Vec2){1, 1})
#define BARREL_PX 25.0F
#define WINDUP_BEAM_PX 200.0F
#define WHEEL_RADIUS_PX 3.1F

static Color paint_of(const Painter *painter, const SceneBody *body) {
    return battle_player_color(painter->battle, painter->arena, body->side);
}

static bool is_followed(const Painter *painter, const SceneBody *body) {
    return body->id.index == painter->scene->followed;
}

// The red team's tanks are wedges, for those who cannot tell it by colour.
static bool is_wedge(const SceneBody *body) {
    return body->side.team == TEAM_RED;
}

static void draw_muzzle_flash(const Painter *painter, Vec2 muzzle, float aim_rad, float size) {
    const Vec2 centre = vec2_along(muzzle, angle_direction(aim_rad), 19 * size);
    painter_glow(painter, muzzle, 44 * size, (Color){255, 170, 70, 150});
    canvas_sprite(painter->canvas, SPRITE_FLASH, centre, aim_rad, size, COLOR_WHITE);
}

static void draw_aura(const Painter *painter, const SceneBody *body, float radius) {
    if (body_has(body, BODY_FLASHING)) {
        painter_glow(painter, body->position, radius * 1.6F, (Color){255, 30, 20, 170});
    }
    if (body_has(body, BODY_SHIELDED)) {
        canvas_sprite(painter->canvas, SPRITE_SHIELD, body->position, painter_spin(painter, 0.7F),
                      radius / 34,
                      color_fade(color_hex(0x7CD8FF), 0.65F + 0.35F * painter_pulse(painter, 5)));
    }
}

// Copies of a dodging vehicle trail behind it.
static void draw_afterimages(const Painter *painter, const SceneBody *body,
                             const BodyMemory *memory, Sprite sprite, float heading_rad) {
    for (int32_t i = 1; i <= 3 && body_has(body, BODY_DODGING); i++) {
        const float ago_s = min_float(0.04F * (float)i, memory->dodge_s);
        canvas_sprite(painter->canvas, sprite, vec2_along(body->position, body->velocity, -ago_s),
                      heading_rad, 1, color_fade(color_hex(0x7CE8FF), 0.75F - 0.18F * (float)i));
    }
}

// The cannon's tell: its muzzle brightens, and a beam shows where the shell will go.
static void draw_windup(const Painter *painter, const SceneBody *body, const BodyMemory *memory,
                        Vec2 muzzle) {
    const float share =
        min_float(memory->charge_s / max_float(painter->arena->rules.cannon_windup_s, TICK_S), 1);
    const Color color = threat_color(painter->arena, painter->scene, body->side);
    const Vec2 far = vec2_along(muzzle, angle_direction(body->aim_rad), WINDUP_BEAM_PX);
    const WallHit wall = map_raycast(&painter->arena->map, body->position, far);
    canvas_beam(painter->canvas, muzzle, WINDUP_BEAM_PX * (wall.hit ? wall.share : 1),
                body->aim_rad, 0.3F - 0.16F * share, color_fade(color, 0.6F + 0.4F * share));
    painter_glow(painter, muzzle, 22 + 18 * share, color);
    painter_glow(painter, muzzle, 8 + 8 * share, COLOR_WHITE);
}

static void draw_own_halo(const Painter *painter, const SceneBody *body, float radius) {
    if (is_followed(painter, body)) {
        painter_glow(painter, body->position, radius * 2,
                     color_fade(paint_of(painter, body), 0.3F));
        canvas_ring(painter->canvas, body->position, radius, 2,
                    color_fade(COLOR_WHITE, 1.5F - painter->ally_opacity));
    }
}

static void draw_plane_lights(const Painter *painter, const SceneBody *body,
                              const BodyMemory *memory) {
    const Vec2 ahead = angle_direction(body->heading_rad);
    const float thrust = min_float(vec2_length(body->velocity) / 400, 1);
    const float length = 0.35F + 0.6F * thrust + 0.14F * painter_pulse(painter, 17);
    for (int32_t side = -1; side <= 1; side += 2) {
        const Vec2 nozzle = vec2_add(
            body->position, vec2_rotate((Vec2){-27 - 14 * length, 2.6F * (float)side}, ahead));
        canvas_sprite_along(painter->canvas, SPRITE_FLAME, nozzle, ahead, (Vec2){length, 0.6F},
                            color_hex(0x78B8FF));
        if (memory->gun_s > 0) {
            const ShotSpec *gun =
                &painter->arena->shots[weapon_shot(WEAPON_GUN, body->kind, PICKUP_NONE)];
            const Vec2 muzzle = {gun->muzzle_px - 8, gun->barrel_gap_px * (float)side};
            draw_muzzle_flash(
                painter,
                vec2_add(body->position, vec2_rotate(muzzle, angle_direction(body->aim_rad))),
                body->aim_rad, 0.48F);
        }
    }
    draw_aura(painter, body, 38);
}

static void draw_plane(const Painter *painter, Pass pass, const SceneBody *body,
                       const BodyMemory *memory) {
    // A dodge is one whole roll, in which the wings are never quite edge on.
    const float roll =
        min_float(memory->dodge_s / max_float(painter->arena->rules.dodge_s, TICK_S), 1);
    const float span = max_float(fabsf(angle_direction(roll * ANGLE_TAU).x), 0.2F);
    const Vec2 rolled = {1, span * (1 - 0.35F * fabsf(memory->bank))};
    const Vec2 at = body->position;
    if (pass == PASS_SHADOW) {
        canvas_sprite_along(painter->canvas, SPRITE_PLANE, vec2_add(at, AIR_SHADOW),
                            angle_direction(body->heading_rad), vec2_scale(rolled, 0.85F),
                            SHADOW_COLOR);
    } else if (pass == PASS_AIR) {
        draw_afterimages(painter, body, memory, SPRITE_PLANE, body->heading_rad);
        draw_own_halo(painter, body, 36);
        draw_part(painter, body, SPRITE_PLANE, at, body->heading_rad, rolled,
                  paint_of(painter, body));
        draw_part(painter, body, SPRITE_PLANE_TRIM, at, body->heading_rad, rolled, COLOR_WHITE);
        draw_part(painter, body, SPRITE_PLANE_GUNS, at, body->aim_rad, FULL_SIZE, COLOR_WHITE);
    } else if (pass == PASS_AIR_LIGHT) {
        draw_plane_lights(painter, body, memory);
    }
}

static Vec2 recoiled(const SceneBody *body, const BodyMemory *memory) {
    const float kick = 4 * memory->heavy_s / HEAVY_RECOIL_S + memory->gun_s / GUN_FLASH_S;
    return vec2_along(body->position, angle_direction(body->aim_rad), -kick);
}

static void draw_tank_from_above(const Painter *painter, const SceneBody *body,
                                 const BodyMemory *memory) {
    const Sprite hull = is_wedge(body) ? SPRITE_HULL_WEDGE : SPRITE_HULL_ROUND;
    const Sprite turret = is_wedge(body) ? SPRITE_TURRET_WEDGE : SPRITE_TURRET_ROUND;
    const Color paint = paint_of(painter, body);
    const Vec2 pivot = recoiled(body, memory);
    draw_afterimages(painter, body, memory, hull, body->heading_rad);
    draw_own_halo(painter, body, 27);
    canvas_sprite(painter->canvas, hull, vec2_add(body->position, GROUND_SHADOW), body->heading_rad,
                  1, SHADOW_COLOR);
    draw_part(painter, body, hull, body->position, body->heading_rad, FULL_SIZE, paint);
    canvas_sprite(painter->canvas, turret, vec2_along(pivot, GROUND_SHADOW, 0.6F), body->aim_rad, 1,
                  SHADOW_COLOR);
    canvas_sprite(painter->canvas, turret, pivot, body->aim_rad, 1,
                  color_mix(paint, COLOR_WHITE, 0.4F));
}

static void draw_tank_from_side(const Painter *painter, const SceneBody *body,
                                const BodyMemory *memory) {
    const Color paint = paint_of(painter, body);
    const float facing = memory->faces_left ? -1 : 1;
    const Vec2 stretch = {1 + 0.2F * memory->squash, 1 - 0.24F * memory->squash};
    // It is squashed about its tracks, and in the air its nose follows the climb.
    const Vec2 sink = {0, DRIVE_HALF_PX * (1 - stretch.y)};
    const Vec2 at = vec2_add(body->position, sink);
    const float pitch_rad = clamp_float(body->velocity.y / 2600, -0.22F, 0.22F) * facing;
    draw_afterimages(painter, body, memory, SPRITE_SIDE_HULL_ROUND, 0);
    // The glow lifts a blue tank off the blue sky.
    painter_glow(
        painter, at, is_followed(painter, body) ? 62 : 42,
        color_fade(color_mix(paint, COLOR_WHITE, 0.5F), is_followed(painter, body) ? 0.6F : 0.4F));
    draw_part(painter, body, SPRITE_SIDE_BARREL,
              vec2_add(recoiled(body, memory), (Vec2){0, sink.y - 4}), body->aim_rad, FULL_SIZE,
              color_mix(paint, COLOR_WHITE, 0.4F));
    draw_part(painter, body, is_wedge(body) ? SPRITE_SIDE_HULL_WEDGE : SPRITE_SIDE_HULL_ROUND, at,
              pitch_rad, (Vec2){stretch.x * facing, stretch.y}, paint);
    for (int32_t i = 0; i < 4; i++) {
        const Vec2 axle = {((float)i - 1.5F) * 7.2F * stretch.x, 8.6F * stretch.y};
        draw_part(painter, body, SPRITE_WHEEL,
                  vec2_add(at, vec2_rotate(axle, angle_direction(pitch_rad))),
                  angle_wrap(memory->rolled_px / WHEEL_RADIUS_PX / 4), FULL_SIZE, COLOR_WHITE);
    }
}

static void draw_tank(const Painter *painter, Pass pass, const SceneBody *body,
                      const BodyMemory *memory) {
    const bool side_view = painter->arena->map.side_view;
    if (pass == PASS_GROUND_LIGHT && !side_view) {
        painter_glow(painter, body->position, 50, color_fade(paint_of(painter, body), 0.5F));
    } else if (pass == PASS_AIR && side_view) {
        draw_tank_from_side(painter, body, memory);
    } else if (pass == PASS_AIR) {
        draw_tank_from_above(painter, body, memory);
    } else if (pass == PASS_AIR_LIGHT) {
        const bool heavy = memory->heavy_s > HEAVY_RECOIL_S * 0.6F;
        const Vec2 pivot = {body->position.x, body->position.y - (side_view ? 4.0F : 0)};
        const Vec2 muzzle = vec2_along(pivot, angle_direction(body->aim_rad), BARREL_PX);
        if (heavy || memory->gun_s > 0) {
            draw_muzzle_flash(painter, muzzle, body->aim_rad, heavy ? 0.95F : 0.48F);
        }
        if (body_has(body, BODY_CHARGING)) {
            draw_windup(painter, body, memory, muzzle);
        }
        draw_aura(painter, body, 28);
    }
}

static void draw_wreck(const Painter *painter, Pass pass, const SceneBody *body,
                       const BodyMemory *memory) {
    Canvas *canvas = painter->canvas;
    const Color green = pickup_color(PICKUP_REPAIR);
    if (pass == PASS_SHADOW) {
        canvas_sprite(canvas, SPRITE_SCORCH, body->position, 0, 1.2F,
                      color_fade(COLOR_WHITE, 0.8F));
    } else if (pass == PASS_GROUND) {
        canvas_sprite(canvas, SPRITE_WRECK, body->position, body->heading_rad, 1.1F,
                      paint_of(painter, body));
    } else if (pass == PASS_GROUND_LIGHT) {
        painter_glow(painter, body->position, 20 + 5 * painter_pulse(painter, 2.3F),
                     (Color){255, 120, 30, 170});
    } else if (pass == PASS_AIR && painter->arena->rules.revive_s > 0) {
        // The ring is how near a team-mate must hover.
        enum { DASHES = 12 };
        const float radius = max_float(painter->arena->rules.revive_range_px, 34);
        for (int32_t i = 0; i < DASHES; i++) {
            canvas_arc(canvas, body->position, radius, 3,
                       painter_spin(painter, 0.08F) + (float)i * ANGLE_TAU / DASHES,
                       ANGLE_PI / DASHES,
                       color_fade(green, 0.5F + 0.3F * painter_pulse(painter, 1)));
        }
        if (body->progress > 0) {
            canvas_circle(canvas, body->position, radius, color_fade(green, 0.12F));
            canvas_arc(canvas, body->position, radius, 6, -ANGLE_PI / 2,
                       shown_progress(body, memory) * ANGLE_TAU, green);
        }
        const Vec2 badge = {body->position.x, body->position.y + radius};
        canvas_circle(canvas, badge, 11, INK_COLOR);
        canvas_icon(canvas, SPRITE_REPAIR, badge, 16, green);
    }
}

void draw_player(const Painter *painter, Pass pass, const SceneBody *body,
                 const BodyMemory *memory) {
    if (body_flies(body->kind)) {
        canvas_set_opacity(painter->canvas, is_followed(painter, body) ? 1 : painter->ally_opacity);
        draw_plane(painter, pass, body, memory);
        canvas_set_opacity(painter->canvas, 1);
    } else if (body->kind == BODY_PLAYER_TANK) {
        draw_tank(painter, pass, body, memory);
    } else {
        draw_wreck(painter, pass, body, memory);
    }
}
