// Names, health bars and popups.
#include <stdlib.h>

#include "client/ui/battle/painter.h"
#include "client/ui/gfx/text.h"

// In a crowd, only the nearest players are named, and no name covers another.
enum { MAX_NAMES = 12, MAX_PIPS = 10, BAR_WIDTH_PX = 32, EMBLEM_PX = 12 };

typedef struct {
    const SceneBody *body;
    float distance;
} Candidate;

static float headroom(const Painter *painter, const SceneBody *body) {
    if (body->kind == BODY_PLAYER_TANK) {
        return painter->arena->map.side_view ? 24 : 31;
    }
    return body_flies(body->kind) ? 41 : 33;
}

static Color health_color(const SceneBody *body, float share) {
    if (!body_is_vehicle(body->kind)) {
        return color_hex(0xFF7A4A);
    }
    if (share <= 0.3F) {
        return color_hex(0xFF5248);
    }
    return color_hex(share <= 0.6F ? 0xFFD23F : 0x6CE87A);
}

static void draw_health(const Painter *painter, const SceneBody *body, const BodyMemory *memory) {
    const int32_t full = max_int(arena_full_health(painter->arena, body->kind), 1);
    if (body->health >= full && body->kind != BODY_PLAYER_TANK) {
        return;
    }
    const float share = clamp_float((float)body->health / (float)full, 0, 1);
    const float shown = clamp_float(memory->shown_health / (float)full, 0, 1);
    // Whole units keep the bar's parts from shivering against each other as it moves.
    const Vec2 at = {(float)round_to_int(body->position.x - BAR_WIDTH_PX / 2.0F),
                     (float)round_to_int(body->position.y - headroom(painter, body))};
    Canvas *canvas = painter->canvas;
    canvas_rect(canvas, rect_at(at.x - 1, at.y - 1, BAR_WIDTH_PX + 2, 6),
                color_fade(INK_COLOR, 0.8F));
    canvas_rect(canvas, rect_at(at.x, at.y, (float)round_to_int(BAR_WIDTH_PX * shown), 4),
                COLOR_WHITE);
    canvas_rect(canvas, rect_at(at.x, at.y, BAR_WIDTH_PX * share, 4), health_color(body, share));
    for (int32_t pip = 1; full <= MAX_PIPS && pip < full; pip++) {
        const float x = at.x + BAR_WIDTH_PX * (float)pip / (float)full;
        canvas_rect(canvas, rect_at(x - 0.5F, at.y, 1, 4), INK_COLOR);
    }
}

static int compare_nearest_first(const void *a, const void *b) {
    const float gap = ((const Candidate *)a)->distance - ((const Candidate *)b)->distance;
    return (gap > 0) - (gap < 0);
}

static size_t find_candidates(const Painter *painter, Candidate *candidates) {
    const Scene *scene = painter->scene;
    const Vec2 focus = scene->alive ? scene->vehicle.position : rect_centre(scene->camera);
    size_t count = 0;
    for (uint32_t i = 0; i < scene->body_count; i++) {
        const SceneBody *body = &scene->bodies[i];
        if ((body_is_vehicle(body->kind) || body->kind == BODY_WRECK) &&
            rect_contains(painter->screen, body->position)) {
            const bool followed = body->side.owner == scene->followed;
            candidates[count++] =
                (Candidate){body, followed ? -1 : vec2_distance(body->position, focus)};
        }
    }
    qsort(candidates, count, sizeof candidates[0], compare_nearest_first);
    return count;
}

// Draws it unless it would cover one of the `count` in `taken`. Returns whether it did.
static bool draw_name(const Painter *painter, const SceneBody *body, const char *name, Rect *taken,
                      size_t count) {
    const bool own = body->side.owner == painter->scene->self;
    const bool teams = mode_has_teams(painter->arena->traits);
    const Color color = battle_player_color(painter->battle, painter->arena, body->side);
    const TextStyle style = {.size = 13,
                             .color = own ? COLOR_WHITE : color_mix(color, COLOR_WHITE, 0.35F),
                             .align = ALIGN_RIGHT,
                             .bold = true,
                             .shadow = true,
                             .max_width = 130};
    const float width =
        canvas_text_width(painter->canvas, style, name) + (teams ? EMBLEM_PX + 3.0F : 0);
    const Vec2 centre = {body->position.x, body->position.y - headroom(painter, body) - 10};
    const Rect area = rect_around(centre, width / 2, 7);
    for (size_t i = 0; i < count; i++) {
        if (rect_overlaps(area, taken[i])) {
            return false;
        }
    }
    taken[count] = area;
    canvas_text(painter->canvas, (Vec2){area.max.x, centre.y}, style, name);
    if (teams) {
        const Vec2 at = {area.min.x + EMBLEM_PX / 2.0F, centre.y};
        painter_glow(painter, at, EMBLEM_PX + 2, INK_COLOR);
        canvas_icon(painter->canvas, team_emblem(body->side.team), at, EMBLEM_PX, style.color);
    }
    return true;
}

static void draw_names(const Painter *painter, NameSource names) {
    Candidate candidates[SCENE_MAX_BODIES];
    const size_t count = find_candidates(painter, candidates);
    Rect taken[MAX_NAMES];
    size_t drawn = 0;
    const size_t limit = count > 2 * MAX_NAMES ? MAX_NAMES / 2 : MAX_NAMES;
    for (size_t i = 0; i < count && drawn < limit; i++) {
        const char *name = names.find(names.context, candidates[i].body->side.owner);
        drawn += name != NULL && draw_name(painter, candidates[i].body, name, taken, drawn);
    }
}

static void draw_own_marker(const Painter *painter, const SceneBody *body) {
    const float height = headroom(painter, body) + 27 + 3 * painter_pulse(painter, 1.2F);
    canvas_sprite(painter->canvas, SPRITE_MARKER,
                  (Vec2){body->position.x, body->position.y - height}, ANGLE_PI / 2, 0.5F,
                  COLOR_WHITE);
}

static void draw_popups(const Painter *painter) {
    for (size_t i = 0; i < MAX_POPUPS; i++) {
        const Popup *popup = &painter->battle->popups[i];
        const float left = popup->left_s / POPUP_S;
        if (left > 0) {
            const TextStyle style = {.size = 19,
                                     .color = color_fade(popup->color, left * 3),
                                     .align = ALIGN_CENTRE,
                                     .bold = true,
                                     .shadow = true};
            canvas_text(painter->canvas,
                        (Vec2){popup->position.x, popup->position.y - 62 + 40 * left * left}, style,
                        popup->text);
        }
    }
}

void draw_labels(const Painter *painter, NameSource names) {
    const Scene *scene = painter->scene;
    for (uint32_t i = 0; i < scene->body_count; i++) {
        const SceneBody *body = &scene->bodies[i];
        const bool has_bar =
            body_is_vehicle(body->kind) || (body_is_enemy(body->kind) && !body_is_boss(body->kind));
        if (has_bar && rect_contains(painter->view, body->position)) {
            draw_health(painter, body, painter_memory(painter, i));
        }
        if (body_is_vehicle(body->kind) && body->id.index == scene->self && names.find != NULL) {
            draw_own_marker(painter, body);
        }
    }
    if (names.find != NULL) {
        draw_names(painter, names);
    }
    draw_popups(painter);
}
