// Zones, flags and their stands.
#include "client/ui/battle/painter.h"
#include "client/ui/gfx/text.h"

enum {
    STAND_PX = 40,
    POLE_PX = 46,
    CLOTH_STRIPS = 6,
    STRIP_PX = 6,
    CLOTH_PX = 24,
    RIM_DASHES = 24
};

static void draw_zone(const Painter *painter, const Zone *zone, char letter) {
    Canvas *canvas = painter->canvas;
    const Vec2 centre = spot_position(zone->centre);
    const float radius = painter->arena->rules.zone_radius_px;
    if (!rect_overlaps(painter->view, rect_around(centre, radius, radius))) {
        return;
    }
    const Color color = team_color(zone->holder);
    const float alarm = zone->state == ZONE_INVADED ? painter_pulse(painter, 1.5F) : 0;
    canvas_circle(canvas, centre, radius, color_fade(color, 0.16F + 0.08F * alarm));
    canvas_ring(canvas, centre, radius, 11, color_fade(INK_COLOR, 0.45F));
    for (int32_t dash = 0; dash < RIM_DASHES; dash++) {
        canvas_arc(canvas, centre, radius, 3, ANGLE_TAU * (float)dash / RIM_DASHES,
                   ANGLE_PI / RIM_DASHES, color_fade(COLOR_WHITE, 0.7F));
    }
    if (zone->claim > 0) {
        canvas_arc(canvas, centre, radius, 7, -ANGLE_PI / 2,
                   ANGLE_TAU * (float)zone->claim / ZONE_CLAIM_MAX,
                   color_mix(team_color(zone->claimant), COLOR_WHITE, 0.35F * alarm));
    }
    // The footing that its tower stands on.
    canvas_circle(canvas, centre, 33, color_fade(INK_COLOR, 0.5F));
    canvas_ring(canvas, centre, 33, 4, color);
    const TextStyle style = {.size = 54,
                             .color = color_fade(color_mix(color, COLOR_WHITE, 0.55F), 0.85F),
                             .align = ALIGN_CENTRE,
                             .bold = true,
                             .shadow = true};
    canvas_textf(canvas, (Vec2){centre.x, centre.y - 78}, style, "%c", letter);
    if (zone->holder != TEAM_NONE) {
        canvas_icon(canvas, team_emblem(zone->holder), (Vec2){centre.x, centre.y + 76}, 44,
                    color_fade(style.color, 0.8F));
    }
}

static void draw_stand(const Painter *painter, Team team) {
    Canvas *canvas = painter->canvas;
    const Vec2 at = spot_position(painter->scene->objectives.bases[team_index(team)]);
    const Color color = team_color(team);
    if (painter->arena->map.side_view) {
        const float ground = at.y + TILE_PX / 2.0F;
        canvas_gradient_down(canvas, rect_at(at.x - STAND_PX, ground - 90, 2 * STAND_PX, 90),
                             color_fade(color, 0), color_fade(color, 0.45F));
        canvas_panel(canvas, rect_at(at.x - STAND_PX, ground - 4, 2 * STAND_PX, 8), 3, color);
        return;
    }
    canvas_circle(canvas, at, STAND_PX, color_fade(color_mix(color, INK_COLOR, 0.6F), 0.8F));
    canvas_ring(canvas, at, STAND_PX, 4, color);
    canvas_ring(canvas, at, STAND_PX + 12, 2, color_fade(color, 0.5F));
    canvas_icon(canvas, team_emblem(team), at, STAND_PX, color_fade(color, 0.6F));
}

void draw_objective_grounds(const Painter *painter) {
    const Objectives *objectives = &painter->scene->objectives;
    for (uint32_t i = 0; i < objectives->zone_count; i++) {
        draw_zone(painter, &objectives->zones[i], zone_letter(i));
    }
    if (painter->arena->traits->objective == OBJECTIVE_FLAGS) {
        draw_stand(painter, TEAM_BLUE);
        draw_stand(painter, TEAM_RED);
    }
}

static float ripple(const Painter *painter, int32_t strip) {
    return angle_direction(angle_wrap(painter_spin(painter, 1.6F) - 0.9F * (float)strip)).y * 0.6F *
           (float)strip;
}

// `way` is 1 or -1: the side of the pole that the cloth flies on.
static void draw_banner(const Painter *painter, Team team, Vec2 foot, float way) {
    Canvas *canvas = painter->canvas;
    const Vec2 top = {foot.x, foot.y - POLE_PX};
    for (int32_t strip = 0; strip < CLOTH_STRIPS; strip++) {
        const float lift[] = {ripple(painter, strip), ripple(painter, strip + 1)};
        const Vec2 from = {top.x + way * (float)(strip * STRIP_PX), top.y + lift[0]};
        const Vec2 to = {from.x + way * (STRIP_PX + 1), top.y + lift[1]};
        const Vec2 edge[] = {{from.x, from.y - 2},
                             {to.x + way, to.y - 2},
                             {to.x + way, to.y + CLOTH_PX + 2},
                             {from.x, from.y + CLOTH_PX + 2}};
        const Vec2 cloth[] = {
            {from.x - way, from.y}, to, {to.x, to.y + CLOTH_PX}, {from.x - way, from.y + CLOTH_PX}};
        canvas_polygon(canvas, edge, 4, INK_COLOR);
        canvas_polygon(canvas, cloth, 4,
                       color_mix(team_color(team), INK_COLOR,
                                 clamp_float(0.1F + 0.08F * (lift[1] - lift[0]), 0, 0.4F)));
    }
    canvas_icon(canvas, team_emblem(team),
                (Vec2){top.x + way * CLOTH_STRIPS * STRIP_PX / 2,
                       top.y + CLOTH_PX / 2.0F + ripple(painter, CLOTH_STRIPS / 2)},
                17, COLOR_WHITE);
    canvas_panel(canvas, rect_at(top.x - 3, top.y - 5, 6, POLE_PX + 6), 3, INK_COLOR);
    canvas_panel(canvas, rect_at(top.x - 1.5F, top.y - 3.5F, 3, POLE_PX + 3), 1.5F, COLOR_WHITE);
}

static void draw_flag(const Painter *painter, Team team) {
    const Flag *flag = &painter->scene->objectives.flags[team_index(team)];
    const SceneBody *carrier =
        flag_is_carried(flag) ? scene_find(painter->scene, flag->carrier) : NULL;
    const Vec2 at = scene_flag_position(painter->scene, flag);
    if (!rect_contains(painter->view, at) || (flag_is_carried(flag) && carrier == NULL)) {
        return;
    }
    const Color color = team_color(team);
    const float pulse = painter_pulse(painter, 1.5F);
    if (carrier != NULL) {
        const float trailing = angle_direction(carrier->heading_rad).x > 0 ? -1 : 1;
        canvas_ring(painter->canvas, at, 30 + 4 * pulse, 3, color);
        draw_banner(painter, team, (Vec2){at.x + 20 * trailing, at.y + 4}, trailing);
        return;
    }
    if (flag_is_dropped(flag)) {
        const float left =
            (float)flag->return_s / max_float(painter->arena->rules.flag_return_s, 1);
        canvas_ring(painter->canvas, at, 30, 7, color_fade(INK_COLOR, 0.5F));
        canvas_arc(painter->canvas, at, 30, 4, -ANGLE_PI / 2, ANGLE_TAU * min_float(left, 1),
                   color_mix(color, COLOR_WHITE, 0.5F * pulse));
    }
    const float ground = painter->arena->map.side_view ? TILE_PX / 2.0F : 0;
    draw_banner(painter, team, (Vec2){at.x, at.y + ground}, team == TEAM_BLUE ? 1 : -1);
}

void draw_flags(const Painter *painter) {
    if (painter->arena->traits->objective == OBJECTIVE_FLAGS) {
        draw_flag(painter, TEAM_BLUE);
        draw_flag(painter, TEAM_RED);
    }
}
