#include "client/ui/hud/deploy_panel.h"

#include "client/ui/hud/objective_panels.h"

enum {
    PANEL_LEFT = 240,
    PANEL_TOP = 194,
    PANEL_WIDTH = 800,
    PANEL_HEIGHT = 440,
    PADDING = 18,
    BODY_TOP = PANEL_TOP + 62,
    BODY_HEIGHT = 324,
    CARD_WIDTH = 220,
    MAP_LEFT = PANEL_LEFT + 2 * PADDING + CARD_WIDTH,
    MAP_WIDTH = PANEL_WIDTH - 3 * PADDING - CARD_WIDTH,
    FRONT_HALF_WIDTH = 84,
    REACH = 56, // of a place's button, for a thumb on a phone
    // Whoever has just been destroyed is still steering and firing.
    DEAF_MS = 600,
};

Rect deploy_panel_vehicle_card(bool is_other) {
    const float height = (BODY_HEIGHT - 12) / 2.0F;
    return rect_at(PANEL_LEFT + PADDING, BODY_TOP + (is_other ? height + 12 : 0), CARD_WIDTH,
                   height);
}

static Minimap whole_map(const HudContext *context) {
    const Rect world = map_bounds(&context->arena->map);
    const float scale = min_float(MAP_WIDTH / world.max.x, BODY_HEIGHT / world.max.y);
    const Vec2 centre = {MAP_LEFT + MAP_WIDTH / 2.0F, BODY_TOP + BODY_HEIGHT / 2.0F};
    return (Minimap){rect_around(centre, world.max.x * scale / 2, world.max.y * scale / 2), world,
                     scale};
}

Vec2 deploy_panel_place_button(const HudContext *context, uint32_t place) {
    const Objectives *objectives = &context->scene->objectives;
    if (place == DEPLOY_AT_FRONT) {
        return (Vec2){MAP_LEFT + MAP_WIDTH - FRONT_HALF_WIDTH, PANEL_TOP + 33};
    }
    const Minimap minimap = whole_map(context);
    const Spot spot = place == DEPLOY_AT_BASE
                          ? objectives->bases[team_index((Team)context->scene->own.team)]
                          : objectives->zones[place - DEPLOY_AT_ZONE].centre;
    return minimap_point(&minimap, spot_position(spot));
}

static uint32_t place_count(const Scene *scene) {
    return DEPLOY_AT_ZONE + scene->objectives.zone_count;
}

// A zone that is invaded may still be asked for, as it may be clear in time.
static bool is_offered(const Scene *scene, uint32_t place) {
    return place < DEPLOY_AT_ZONE ||
           (place < place_count(scene) &&
            scene->objectives.zones[place - DEPLOY_AT_ZONE].holder == scene->own.team);
}

void deploy_panel_update(DeployPanel *panel, const HudContext *context) {
    const Scene *scene = context->scene;
    const bool is_open = mode_offers_deployment(context->arena->traits) && !scene->alive &&
                         scene->self != NO_INDEX && scene->own.respawn_seconds > 0 &&
                         scene->match.phase == PHASE_PLAYING;
    panel->opened_us = panel->is_open ? panel->opened_us : context->now_us;
    panel->is_open = is_open;
    if (!is_offered(scene, panel->choice.place)) {
        panel->choice.place = DEPLOY_AT_FRONT;
    }
}

// In the order in which they lie from left to right, where red's base comes last.
static uint8_t step_place(const Scene *scene, uint32_t place, bool forward) {
    uint8_t order[DEPLOY_PLACE_MAX + 1] = {DEPLOY_AT_FRONT};
    uint32_t count = 1;
    uint32_t at = 0;
    for (uint32_t i = DEPLOY_AT_BASE; i < place_count(scene); i++) {
        const uint32_t shifted = i + 1 < place_count(scene) ? i + 1 : DEPLOY_AT_BASE;
        const uint32_t next = scene->own.team == TEAM_RED ? shifted : i;
        if (is_offered(scene, next)) {
            at = next == place ? count : at;
            order[count++] = (uint8_t)next;
        }
    }
    return order[(at + (forward ? 1 : count - 1)) % count];
}

static void press(Deployment *choice, const HudContext *context, Vec2 at) {
    if (rect_contains(deploy_panel_vehicle_card(false), at) ||
        rect_contains(deploy_panel_vehicle_card(true), at)) {
        choice->other_vehicle = rect_contains(deploy_panel_vehicle_card(true), at);
        return;
    }
    const Rect front =
        rect_around(deploy_panel_place_button(context, DEPLOY_AT_FRONT), FRONT_HALF_WIDTH, 30);
    float nearest = REACH;
    for (uint32_t place = 0; place < place_count(context->scene); place++) {
        const Vec2 button = place == DEPLOY_AT_FRONT ? rect_clamp(front, at)
                                                     : deploy_panel_place_button(context, place);
        if (is_offered(context->scene, place) && vec2_distance(button, at) < nearest) {
            nearest = vec2_distance(button, at);
            choice->place = (uint8_t)place;
        }
    }
}

bool deploy_panel_handle(DeployPanel *panel, const HudContext *context, ActionSet begun,
                         const Vec2 *pressed_at) {
    if (!panel->is_open || context->now_us - panel->opened_us < DEAF_MS * US_PER_MS) {
        return false;
    }
    const Deployment before = panel->choice;
    const ActionSet up = action_bit(ACTION_UP) | action_bit(ACTION_AIM_UP);
    const ActionSet down = action_bit(ACTION_DOWN) | action_bit(ACTION_AIM_DOWN);
    const ActionSet left = action_bit(ACTION_LEFT) | action_bit(ACTION_AIM_LEFT);
    const ActionSet right = action_bit(ACTION_RIGHT) | action_bit(ACTION_AIM_RIGHT);
    if (pressed_at != NULL) {
        press(&panel->choice, context, *pressed_at);
    } else if ((begun & (up | down)) != 0) {
        panel->choice.other_vehicle = (begun & down) != 0;
    } else if ((begun & (left | right)) != 0) {
        panel->choice.place = step_place(context->scene, before.place, (begun & right) != 0);
    }
    return panel->choice.place != before.place ||
           panel->choice.other_vehicle != before.other_vehicle;
}

static void draw_button(Canvas *canvas, Rect rect, bool is_chosen) {
    canvas_panel(canvas, rect, THEME_RADIUS, color_fade(THEME_ROW, is_chosen ? 1 : 0.55F));
    if (is_chosen) {
        canvas_panel_outline(canvas, rect, THEME_RADIUS, 3, THEME_ACCENT);
    }
}

static void draw_vehicle_card(const HudContext *context, bool is_other, bool is_chosen) {
    Canvas *canvas = context->canvas;
    const ModeSpec *mode = context->arena->traits;
    const bool flies = body_flies(is_other ? mode->other_vehicle : mode->vehicle);
    const Rect card = deploy_panel_vehicle_card(is_other);
    const Team team = (Team)context->scene->own.team;
    const Vec2 picture = {rect_centre(card).x, card.min.y + 48};
    const Color paint = color_mix(team_color(team), THEME_ROW, is_chosen ? 0 : 0.45F);
    draw_button(canvas, card, is_chosen);
    if (flies) {
        canvas_sprite(canvas, SPRITE_PLANE, picture, 0, 1.35F, paint);
        canvas_sprite(canvas, SPRITE_PLANE_TRIM, picture, 0, 1.35F, COLOR_WHITE);
    } else {
        canvas_sprite(canvas, team == TEAM_RED ? SPRITE_HULL_WEDGE : SPRITE_HULL_ROUND, picture, 0,
                      1.7F, paint);
        canvas_sprite(canvas, team == TEAM_RED ? SPRITE_TURRET_WEDGE : SPRITE_TURRET_ROUND, picture,
                      0, 1.7F, paint);
    }
    canvas_text(canvas, (Vec2){picture.x, card.min.y + 104},
                style_bold(24, is_chosen ? THEME_ACCENT : THEME_INK, ALIGN_CENTRE),
                flies ? "Plane" : "Tank");
    canvas_text(canvas, (Vec2){picture.x, card.min.y + 133},
                style_within(style_plain(16, THEME_MUTED, ALIGN_CENTRE), CARD_WIDTH - 12),
                flies ? "Fast and frail, over walls" : "Tough, and takes zones");
}

static void draw_places(const HudContext *context, uint32_t chosen) {
    Canvas *canvas = context->canvas;
    const Scene *scene = context->scene;
    const Minimap minimap = whole_map(context);
    canvas_rect(canvas, minimap.screen, THEME_NIGHT);
    canvas_set_clip(canvas, minimap.screen);
    minimap_draw_walls(context, &minimap);
    canvas_set_clip(canvas, CANVAS_RECT);
    canvas_icon(canvas, SPRITE_SKULL, minimap_point(&minimap, rect_centre(scene->camera)), 18,
                THEME_MUTED);

    const float radius = scene->objectives.zone_count > 13 ? 16 : 21;
    for (Team team = TEAM_BLUE; team <= TEAM_RED; team++) {
        const Vec2 at =
            minimap_point(&minimap, spot_position(scene->objectives.bases[team_index(team)]));
        canvas_circle(canvas, at, radius, THEME_ROW);
        canvas_icon(canvas, team_emblem(team), at, 1.4F * radius,
                    color_fade(team_color(team), team == scene->own.team ? 1 : 0.5F));
    }
    for (uint32_t place = DEPLOY_AT_BASE; place < place_count(scene); place++) {
        const Vec2 at = deploy_panel_place_button(context, place);
        if (place >= DEPLOY_AT_ZONE) {
            hud_draw_zone_badge(context, place - DEPLOY_AT_ZONE, at, radius);
        }
        if (place == chosen) {
            canvas_sprite(canvas, SPRITE_LOCK_ON, at, 0, (radius + 14) / 28, THEME_ACCENT);
        } else if (is_offered(scene, place)) {
            canvas_ring(canvas, at, radius + 6, 1.5F, color_fade(COLOR_WHITE, 0.7F));
        }
    }
    const Vec2 front = deploy_panel_place_button(context, DEPLOY_AT_FRONT);
    draw_button(canvas, rect_around(front, FRONT_HALF_WIDTH, 20), chosen == DEPLOY_AT_FRONT);
    canvas_text(canvas, front,
                style_bold(20, chosen == DEPLOY_AT_FRONT ? THEME_ACCENT : THEME_INK, ALIGN_CENTRE),
                "Front line");
}

static void draw_title(const HudContext *context, uint32_t place) {
    const Scene *scene = context->scene;
    char where[64] = "at the front";
    if (place == DEPLOY_AT_BASE) {
        SDL_strlcpy(where, "at base", sizeof where);
    } else if (place >= DEPLOY_AT_ZONE) {
        const uint32_t zone = place - DEPLOY_AT_ZONE;
        const bool admits = zone_admits(&scene->objectives.zones[zone], (Team)scene->own.team);
        snprintf(where, sizeof where, "at %c%s", zone_letter(zone),
                 admits ? "" : ", if it is clear,");
    }
    canvas_textf(context->canvas, (Vec2){PANEL_LEFT + PADDING, PANEL_TOP + 33},
                 style_bold(26, THEME_INK, ALIGN_LEFT), "Respawning %s in %u", where,
                 scene->own.respawn_seconds);
}

static void draw_hint(const HudContext *context, float left, Action first, Action second,
                      const char *text) {
    Canvas *canvas = context->canvas;
    Vec2 at = {left, PANEL_TOP + PANEL_HEIGHT - 27};
    if (context->in_use == USING_GAMEPAD) {
        at.x += theme_keycap(canvas, at, first == ACTION_UP ? "Up / down" : "Left / right") + 8;
    } else if (context->in_use != USING_TOUCH) {
        at.x += theme_keycap(canvas, at, hud_key(context, first).text) + 4;
        at.x += theme_keycap(canvas, at, hud_key(context, second).text) + 8;
    }
    canvas_text(canvas, at, style_plain(17, THEME_MUTED, ALIGN_LEFT), text);
}

void deploy_panel_draw(const DeployPanel *panel, const HudContext *context) {
    const bool taps = context->in_use == USING_TOUCH;
    // The last moments of the fight show through at first.
    canvas_set_opacity(
        context->canvas,
        clamp_float(seconds_between(panel->opened_us, context->now_us) * 4 - 1, 0, 1));
    theme_card(context->canvas, rect_at(PANEL_LEFT, PANEL_TOP, PANEL_WIDTH, PANEL_HEIGHT));
    draw_title(context, panel->choice.place);
    draw_vehicle_card(context, false, !panel->choice.other_vehicle);
    draw_vehicle_card(context, true, panel->choice.other_vehicle);
    draw_places(context, panel->choice.place);
    draw_hint(context, PANEL_LEFT + PADDING, ACTION_UP, ACTION_DOWN,
              taps ? "Tap a vehicle" : "Vehicle");
    draw_hint(context, MAP_LEFT, ACTION_LEFT, ACTION_RIGHT,
              taps ? "Tap your base, or a zone that you hold"
                   : "Your base, or a zone that you hold");
    canvas_set_opacity(context->canvas, 1);
}
