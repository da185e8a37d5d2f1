#include "client/ui/hud/objective_panels.h"

#include <float.h>

enum {
    ROW_Y = HUD_MARGIN + 60,
    ROW_MAX_WIDTH = 660,
    BADGE_PITCH = 38,
    SCORES_HALF_WIDTH = 158, // from the middle of the screen to the far side of a team's score
    TICKET_BAR_WIDTH = 150,
};

void hud_draw_zone_badge(const HudContext *context, uint32_t index, Vec2 centre, float radius) {
    Canvas *canvas = context->canvas;
    const Zone *zone = &context->scene->objectives.zones[index];
    const bool is_held = zone->holder != TEAM_NONE;
    const Color fill = is_held ? color_mix(team_color(zone->holder), THEME_NIGHT, 0.3F) : THEME_ROW;
    if (zone->state != ZONE_QUIET) {
        const float pulse = hud_pulse(context, zone->state == ZONE_INVADED ? 450 : 1200);
        canvas_circle(canvas, centre, radius + 3.5F, color_fade(THEME_ACCENT, 0.4F + 0.6F * pulse));
    }
    canvas_circle(canvas, centre, radius + 1, THEME_NIGHT);
    // Red's have corners, for those who cannot tell the colours apart.
    const float inner = radius * 0.8F;
    canvas_panel(canvas, rect_around(centre, inner, inner), zone->holder == TEAM_RED ? 2 : inner,
                 fill);
    if (zone->claim > 0 && zone->claim < ZONE_CLAIM_MAX) {
        canvas_ring(canvas, centre, radius * 0.88F, radius * 0.3F, THEME_NIGHT);
        canvas_arc(canvas, centre, radius * 0.88F, radius * 0.26F, -ANGLE_PI / 2,
                   ANGLE_TAU * (float)zone->claim / ZONE_CLAIM_MAX,
                   color_mix(team_color(zone->claimant), COLOR_WHITE, 0.2F));
    }
    canvas_textf(canvas, centre,
                 style_bold((float)round_to_int(radius * 1.15F), THEME_INK, ALIGN_CENTRE), "%c",
                 zone_letter(index));
}

// What is drawn next fades with it.
static void begin_plate(const HudContext *context, Rect plate) {
    canvas_set_opacity(context->canvas, hud_panel_opacity(context, plate));
    theme_plate(context->canvas, plate);
}

// -1 for blue, whose score is on the left.
static float side_of(Team team) {
    return team == TEAM_BLUE ? -1 : 1;
}

static void draw_tickets(const HudContext *context, Team team) {
    const Objectives *objectives = &context->scene->objectives;
    const MatchStatus *match = &context->scene->match;
    const uint32_t tickets = team == TEAM_BLUE ? match->blue_score : match->red_score;
    const bool drains = objectives_zones_held(objectives, team) <
                        objectives_zones_held(objectives, team_opponent(team));
    const float way = side_of(team);
    const Vec2 centre = {CANVAS_WIDTH / 2.0F +
                             way * (SCORES_HALF_WIDTH + 14 + TICKET_BAR_WIDTH / 2.0F),
                         HUD_MARGIN + 20};
    begin_plate(context, rect_around(centre, TICKET_BAR_WIDTH / 2.0F + 8, 20));
    const float share = (float)tickets / (float)max_uint(objectives->score_limit, 1);
    theme_bar(
        context->canvas, rect_around((Vec2){centre.x, centre.y - 8}, TICKET_BAR_WIDTH / 2.0F, 5),
        share,
        color_mix(team_color(team), COLOR_WHITE, drains ? 0.5F * hud_pulse(context, 800) : 0));
    canvas_text(context->canvas, (Vec2){centre.x, centre.y + 9},
                drains ? style_bold(14, THEME_ACCENT, ALIGN_CENTRE)
                       : style_plain(14, THEME_MUTED, ALIGN_CENTRE),
                drains ? "Losing tickets" : "Tickets");
}

static void draw_zone_row(const HudContext *context) {
    const Scene *scene = context->scene;
    const uint32_t count = scene->objectives.zone_count;
    const float pitch = min_float(BADGE_PITCH, ROW_MAX_WIDTH / (float)max_uint(count, 1));
    for (uint32_t i = 0; i < count; i++) {
        const Vec2 centre = {CANVAS_WIDTH / 2.0F + pitch * ((float)i - (float)(count - 1) / 2),
                             ROW_Y};
        hud_draw_zone_badge(context, i, centre, 0.39F * pitch);
    }
}

// What the player's being in a zone is doing. NULL if there is nothing to say.
static const char *zone_advice(const Scene *scene, const Zone *zone) {
    const bool is_own = zone->holder == scene->own.team;
    if (body_flies(scene->vehicle.kind)) {
        return is_own ? NULL : "Only tanks can capture";
    }
    if (is_own) {
        return zone->state == ZONE_INVADED ? "Defending" : NULL;
    }
    return zone->claimant == team_opponent((Team)scene->own.team) ? "Neutralising" : "Capturing";
}

static void draw_capture_bar(const HudContext *context) {
    const Scene *scene = context->scene;
    for (uint32_t i = 0; scene->alive && i < scene->objectives.zone_count; i++) {
        const Zone *zone = &scene->objectives.zones[i];
        const char *advice = zone_advice(scene, zone);
        if (advice != NULL && vec2_distance(scene->vehicle.position, spot_position(zone->centre)) <=
                                  context->arena->rules.zone_radius_px) {
            const Rect plate =
                rect_around((Vec2){CANVAS_WIDTH / 2.0F, CANVAS_HEIGHT - 96}, 140, 27);
            begin_plate(context, plate);
            canvas_textf(context->canvas, (Vec2){CANVAS_WIDTH / 2.0F, plate.min.y + 18},
                         style_bold(18, THEME_INK, ALIGN_CENTRE), "%s %c", advice, zone_letter(i));
            theme_bar(context->canvas, rect_at(plate.min.x + 14, plate.max.y - 19, 252, 10),
                      (float)zone->claim / ZONE_CLAIM_MAX, team_color(zone->claimant));
            return;
        }
    }
}

static void draw_flag_status(const HudContext *context, Team team) {
    const Flag *flag = &context->scene->objectives.flags[team_index(team)];
    const Rect plate = rect_around(
        (Vec2){CANVAS_WIDTH / 2.0F + side_of(team) * (SCORES_HALF_WIDTH + 96), HUD_MARGIN + 20}, 90,
        20);
    const float alarm = flag_is_home(flag) ? 0 : hud_pulse(context, 700);
    begin_plate(context, plate);
    canvas_icon(context->canvas, SPRITE_FLAG, rect_left(plate, 22), 26,
                color_mix(team_color(team), COLOR_WHITE, 0.6F * alarm));
    const Vec2 at = rect_left(plate, 42);
    if (flag_is_home(flag)) {
        canvas_text(context->canvas, at, style_plain(16, THEME_MUTED, ALIGN_LEFT), "At home");
        return;
    }
    canvas_panel_outline(context->canvas, plate, THEME_RADIUS, 2, color_fade(THEME_ACCENT, alarm));
    if (flag_is_dropped(flag)) {
        canvas_textf(context->canvas, at, style_bold(16, THEME_ACCENT, ALIGN_LEFT), "Dropped: %u s",
                     flag->return_s);
    } else {
        canvas_text(context->canvas, at,
                    style_within(style_bold(16, team_color(team_opponent(team)), ALIGN_LEFT), 130),
                    hud_player_name(context->client, flag->carrier));
    }
}

static bool carries_flag(const Scene *scene) {
    const Team other = team_opponent((Team)scene->own.team);
    return scene->alive && scene->objectives.flags[team_index(other)].carrier == scene->self;
}

static void draw_carrier_advice(const HudContext *context) {
    const Scene *scene = context->scene;
    const char *advice = flag_is_home(&scene->objectives.flags[team_index((Team)scene->own.team)])
                             ? "Bring the flag to your base"
                             : "Your own flag must be home to score";
    const TextStyle style = style_bold(18, THEME_ACCENT, ALIGN_CENTRE);
    const Vec2 centre = {CANVAS_WIDTH / 2.0F, 204};
    begin_plate(
        context,
        rect_around(centre, canvas_text_width(context->canvas, style, advice) / 2 + 16, 17));
    canvas_text(context->canvas, centre, style, advice);
}

void hud_draw_objective_status(const HudContext *context) {
    if (context->arena->traits->objective == OBJECTIVE_ZONES) {
        draw_zone_row(context);
        draw_tickets(context, TEAM_BLUE);
        draw_tickets(context, TEAM_RED);
        draw_capture_bar(context);
    } else if (context->arena->traits->objective == OBJECTIVE_FLAGS) {
        draw_flag_status(context, TEAM_BLUE);
        draw_flag_status(context, TEAM_RED);
        if (carries_flag(context->scene)) {
            draw_carrier_advice(context);
        }
    }
}

void hud_draw_objectives_on(const HudContext *context, const Minimap *minimap) {
    const Scene *scene = context->scene;
    const Rect inside = rect_grow(minimap->screen, -6);
    for (uint32_t i = 0; i < scene->objectives.zone_count; i++) {
        const Vec2 centre = spot_position(scene->objectives.zones[i].centre);
        if (rect_contains(minimap->world, centre)) {
            hud_draw_zone_badge(context, i, rect_clamp(inside, minimap_point(minimap, centre)), 9);
        }
    }
    for (Team team = TEAM_BLUE;
         team <= TEAM_RED && context->arena->traits->objective == OBJECTIVE_FLAGS; team++) {
        const Flag *flag = &scene->objectives.flags[team_index(team)];
        const Vec2 home = spot_position(scene->objectives.bases[team_index(team)]);
        const float alarm = flag_is_home(flag) ? 0 : hud_pulse(context, 700);
        canvas_ring(context->canvas, rect_clamp(inside, minimap_point(minimap, home)), 5, 1.5F,
                    team_color(team));
        const Vec2 foot =
            rect_clamp(inside, minimap_point(minimap, scene_flag_position(scene, flag)));
        canvas_icon(context->canvas, SPRITE_FLAG, vec2_add(foot, (Vec2){4, -5}), 18,
                    color_mix(team_color(team), COLOR_WHITE, 0.6F * alarm));
    }
}

// The nearest zones that the player's team must take or save.
static uint32_t find_zone_waypoints(const Scene *scene, Waypoint *waypoints) {
    uint32_t count = 0;
    for (uint32_t listed = 0; count < MAX_WAYPOINTS; count++) {
        float nearest = FLT_MAX;
        for (uint32_t i = 0; i < scene->objectives.zone_count; i++) {
            const Zone *zone = &scene->objectives.zones[i];
            const Vec2 centre = spot_position(zone->centre);
            const float squared = vec2_distance_squared(centre, scene->vehicle.position);
            if ((listed >> i & 1) == 0 && !zone_admits(zone, (Team)scene->own.team) &&
                squared < nearest) {
                nearest = squared;
                waypoints[count] = (Waypoint){centre, team_color(zone->holder), SPRITE_FLAG, i};
            }
        }
        if (nearest == FLT_MAX) {
            break;
        }
        listed |= 1U << waypoints[count].zone;
    }
    return count;
}

uint32_t hud_find_waypoints(const HudContext *context, Waypoint waypoints[MAX_WAYPOINTS]) {
    const Scene *scene = context->scene;
    if (!scene->alive || context->arena->traits->objective != OBJECTIVE_FLAGS) {
        return scene->alive ? find_zone_waypoints(scene, waypoints) : 0;
    }
    const Team own = (Team)scene->own.team;
    uint32_t count = 0;
    for (Team team = TEAM_BLUE; team <= TEAM_RED; team++) {
        const Flag *flag = &scene->objectives.flags[team_index(team)];
        if (team != own || !flag_is_home(flag)) {
            waypoints[count++] = (Waypoint){scene_flag_position(scene, flag), team_color(team),
                                            SPRITE_FLAG, MAP_MAX_ZONES};
        }
    }
    if (carries_flag(scene)) {
        waypoints[count++] = (Waypoint){spot_position(scene->objectives.bases[team_index(own)]),
                                        team_color(own), team_emblem(own), MAP_MAX_ZONES};
    }
    return count;
}

void hud_draw_waypoint_badge(const HudContext *context, const Waypoint *waypoint, Vec2 centre) {
    if (waypoint->zone < MAP_MAX_ZONES) {
        hud_draw_zone_badge(context, waypoint->zone, centre, 14);
        return;
    }
    canvas_circle(context->canvas, centre, 17, color_fade(THEME_NIGHT, 0.8F));
    canvas_icon(context->canvas, waypoint->icon, centre, 22, waypoint->color);
}
