// The gates of the upgrades on offer, and a plane's drone.
#include "client/ui/battle/painter.h"
#include "client/ui/gfx/text.h"
#include "sim/motion/sidearms.h"
#include "sim/view/offer.h"

enum { LABEL_WIDTH_PX = 180 };

static void draw_gate(const Painter *painter, Upgrade upgrade, Vec2 at, bool is_open,
                      bool is_above_plane) {
    Canvas *canvas = painter->canvas;
    const UpgradeLook look = upgrade_look(upgrade);
    painter_glow(painter, at, GATE_RADIUS_PX * 2, color_fade(look.color, is_open ? 0.4F : 0.1F));
    canvas_circle(canvas, at, GATE_RADIUS_PX - 6, color_fade(INK_COLOR, 0.75F));
    canvas_ring(canvas, at, GATE_RADIUS_PX - 6, 2, color_fade(look.color, is_open ? 1 : 0.4F));
    for (int32_t i = 0; is_open && i < 3; i++) {
        canvas_arc(canvas, at, GATE_RADIUS_PX, 3,
                   painter_spin(painter, 0.4F) + ANGLE_TAU * (float)i / 3, ANGLE_TAU / 5,
                   look.color);
    }
    canvas_icon(canvas, look.icon, at, 40, look.color);

    // Below the top gate is the plane, so that one's label goes beside it.
    const Vec2 label = vec2_add(at, is_above_plane ? (Vec2){GATE_RADIUS_PX + 12, -20}
                                                   : (Vec2){0, GATE_RADIUS_PX + 16});
    TextStyle style = {.size = 20,
                       .color = look.color,
                       .align = is_above_plane ? ALIGN_LEFT : ALIGN_CENTRE,
                       .bold = true,
                       .shadow = true};
    canvas_text(canvas, label, style, upgrade_specs[upgrade].title);
    style.size = 15;
    style.color = COLOR_WHITE;
    style.max_width = LABEL_WIDTH_PX;
    canvas_paragraph(canvas, (Vec2){label.x, label.y + 22}, style, upgrade_specs[upgrade].blurb);
}

void draw_offer(const Painter *painter) {
    const Scene *scene = painter->scene;
    const Offer *offer = &scene->own.offer;
    if (offer->upgrades == 0 || !scene->alive || scene->match.phase != PHASE_PLAYING) {
        return;
    }
    const Gates gates = offer_gates(offer, &painter->arena->map, scene->vehicle.position);
    canvas_set_opacity(painter->canvas, painter->battle->offer_opacity);
    for (uint32_t i = 0; i < gates.count; i++) {
        draw_gate(painter, gates.upgrades[i], gates.positions[i], offer->is_open != 0,
                  gates.positions[i].y < gates.centre.y);
    }
    const TextStyle hint = {.size = 18,
                            .color = color_hex(0xFFBA3B),
                            .align = ALIGN_CENTRE,
                            .bold = true,
                            .shadow = true};
    canvas_text(painter->canvas, vec2_add(gates.centre, (Vec2){0, 62}), hint,
                "Fly through one to keep it");
    canvas_set_opacity(painter->canvas, 1);
}

void draw_drone(const Painter *painter, Pass pass, const SceneBody *plane) {
    const float scale = 0.48F;
    const Pose pose = sidearms_drone_pose((Pose){plane->position, plane->aim_rad},
                                          upgrade_specs[UPGRADE_WINGMAN].drone_px);
    if (pass == PASS_SHADOW) {
        canvas_sprite(painter->canvas, SPRITE_PLANE, vec2_add(pose.position, AIR_SHADOW),
                      pose.heading_rad, scale * 0.85F, SHADOW_COLOR);
    } else if (pass == PASS_AIR) {
        canvas_sprite(painter->canvas, SPRITE_PLANE, pose.position, pose.heading_rad, scale,
                      battle_player_color(painter->battle, painter->arena, plane->side));
        canvas_sprite(painter->canvas, SPRITE_PLANE_TRIM, pose.position, pose.heading_rad, scale,
                      COLOR_WHITE);
    }
}
