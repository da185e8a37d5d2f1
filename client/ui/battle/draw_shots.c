// Shots, and the box that a boss's bounce in. Each kind has its own shape, and all that can hurt
// the viewer is hot in colour.
#include "client/ui/battle/painter.h"

#define DRAWN_RADIUS_PX 7.0F

typedef struct {
    Sprite sprite;
    uint32_t color; // of an enemy's shot, as in its sprite
    enum { POINTS_AHEAD, STAYS_UPRIGHT, SPINS } turning;
} ShotLook;

static const ShotLook looks[SHOT_KIND_COUNT] = {
    [SHOT_GUN] = {SPRITE_BULLET, 0, POINTS_AHEAD},
    [SHOT_TWIN_GUN] = {SPRITE_BULLET, 0, POINTS_AHEAD},
    [SHOT_GUN_SPREAD] = {SPRITE_BULLET, 0, POINTS_AHEAD},
    [SHOT_SHELL] = {SPRITE_SHELL, 0, POINTS_AHEAD},
    [SHOT_SHELL_SPREAD] = {SPRITE_SHELL_SPREAD, 0, STAYS_UPRIGHT},
    [SHOT_SHELL_CURVING] = {SPRITE_SHELL_CURVING, 0, POINTS_AHEAD},
    [SHOT_SHELL_SPEEDING] = {SPRITE_SHELL_SPEEDING, 0, POINTS_AHEAD},
    [SHOT_DRONE] = {SPRITE_BULLET, 0, POINTS_AHEAD},
    [SHOT_RICOCHET] = {SPRITE_BULLET, 0, POINTS_AHEAD},
    [SHOT_SHRAPNEL] = {SPRITE_BULLET, 0, POINTS_AHEAD},
    [SHOT_CLUSTER] = {SPRITE_BULLET, 0, POINTS_AHEAD},
    [SHOT_OWN_RING] = {SPRITE_SHELL_SPREAD, 0, STAYS_UPRIGHT},
    [SHOT_OWN_SPIRAL] = {SPRITE_SHELL_SPEEDING, 0, POINTS_AHEAD},
    [SHOT_OWN_PINCER] = {SPRITE_SHELL_CURVING, 0, POINTS_AHEAD},
    [SHOT_ZONE_TOWER] = {SPRITE_SHELL, 0xFF4A2A, POINTS_AHEAD},
    [SHOT_TOWER] = {SPRITE_SHOT_TOWER, 0xFF4A2A, POINTS_AHEAD},
    [SHOT_BULWARK] = {SPRITE_SHOT_BULWARK, 0xFF9A20, SPINS},
    [SHOT_HORNET] = {SPRITE_SHOT_HORNET, 0xFFC030, POINTS_AHEAD},
    [SHOT_RING] = {SPRITE_SHOT_RING, 0xFF3D8E, STAYS_UPRIGHT},
    [SHOT_FAN] = {SPRITE_SHOT_FAN, 0xFF7A1E, POINTS_AHEAD},
    [SHOT_SPIRAL] = {SPRITE_SHOT_SPIRAL, 0xD85CFF, POINTS_AHEAD},
    [SHOT_SPEEDING] = {SPRITE_SHOT_SPEEDING, 0xFF3038, POINTS_AHEAD},
    [SHOT_SLOWING] = {SPRITE_SHOT_SLOWING, 0xFFA526, STAYS_UPRIGHT},
    [SHOT_CURVING] = {SPRITE_SHOT_CURVING, 0xFF5AD0, POINTS_AHEAD},
    [SHOT_FALLING] = {SPRITE_SHOT_FALLING, 0xFF6A3A, POINTS_AHEAD},
    [SHOT_POLAR] = {SPRITE_SHOT_POLAR, 0xA870FF, SPINS},
    [SHOT_BOUNCING] = {SPRITE_SHOT_BOUNCING, 0xFF4A68, SPINS},
    [SHOT_BOUNCING_OPEN] = {SPRITE_SHOT_BOUNCING_OPEN, 0xFFB83A, SPINS},
    [SHOT_BOUNCE_AIM] = {SPRITE_SHOT_BOUNCE_AIM, 0xFF3AE0, STAYS_UPRIGHT},
    [SHOT_REAIMED] = {SPRITE_SHOT_REAIMED, 0xFF3AE0, POINTS_AHEAD},
};

Color pattern_color(ShotKind kind) {
    return color_hex(looks[kind].color);
}

Color threat_color(const Arena *arena, const Scene *scene, Side side) {
    if (mode_has_teams(arena->traits)) {
        // Here a cool shot from the red team would look like the blue team's.
        return color_mix(team_color(side.team), COLOR_WHITE, 0.15F);
    }
    const PlayerSlot viewer = scene->self != NO_INDEX ? scene->self : scene->followed;
    const bool friendly =
        mode_has_rivals(arena->traits) ? side.owner == viewer : side.team != TEAM_ENEMY;
    return color_hex(friendly ? 0x7CE8FF : 0xFF6A38);
}

static Vec2 shot_direction(const SceneShot *shot) {
    if (looks[shot->kind].turning == SPINS) {
        return angle_direction(shot->age_s * 4);
    }
    const bool upright = looks[shot->kind].turning == STAYS_UPRIGHT || vec2_is_zero(shot->velocity);
    return upright ? (Vec2){1, 0} : vec2_unit(shot->velocity);
}

static float shot_scale(const Painter *painter, const SceneShot *shot) {
    return max_float(painter->arena->shots[shot->kind].radius_px / DRAWN_RADIUS_PX, 0.6F);
}

static void draw_bullet(const Painter *painter, const SceneShot *shot, Color color) {
    // The tracer's head is at the bullet, and its tail does not reach behind the muzzle.
    enum { HEAD_PX = 14, LENGTH_PX = 36 };
    const Vec2 direction = shot_direction(shot);
    const float width = shot_scale(painter, shot) * 1.25F;
    const float length =
        clamp_float(vec2_distance(shot->position, shot->muzzle) / LENGTH_PX, 0.3F, 1);
    canvas_sprite_along(painter->canvas, SPRITE_BULLET,
                        vec2_along(shot->position, direction, -HEAD_PX * length), direction,
                        (Vec2){length, width}, color);
    canvas_sprite_along(painter->canvas, SPRITE_BULLET,
                        vec2_along(shot->position, direction, -HEAD_PX * length * 0.45F), direction,
                        (Vec2){length * 0.55F, width * 0.5F},
                        color_fade(COLOR_WHITE, (float)color.a / 255));
}

static void draw_shell(const Painter *painter, const SceneShot *shot, Color color) {
    const float scale = shot_scale(painter, shot) * 1.1F;
    painter_glow(painter, shot->position, 22 * scale, color_fade(color, 0.7F));
    canvas_sprite_along(painter->canvas, looks[shot->kind].sprite, shot->position,
                        shot_direction(shot), (Vec2){scale, scale}, color);
    painter_glow(painter, shot->position, 7 * scale, color_fade(COLOR_WHITE, (float)color.a / 255));
}

void draw_players_shots(const Painter *painter) {
    const Scene *scene = painter->scene;
    const Side own = {(Team)scene->own.team, scene->self};
    for (uint32_t i = 0; i < scene->shot_count; i++) {
        const SceneShot *shot = &scene->shots[i];
        if (shot_kind_is_hostile(shot->kind) || !rect_contains(painter->view, shot->position)) {
            continue;
        }
        // Team-mates' fire is no concern of the viewer's, so it is faint.
        const bool faint = scene->self != NO_INDEX && shot->side.owner != scene->self &&
                           sides_are_friendly(own, shot->side);
        const Color color = color_fade(threat_color(painter->arena, scene, shot->side),
                                       faint ? 0.5F * painter->ally_opacity : 1);
        if (looks[shot->kind].sprite == SPRITE_BULLET) {
            draw_bullet(painter, shot, color);
        } else {
            draw_shell(painter, shot, color);
        }
    }
}

void draw_enemy_shots(const Painter *painter) {
    for (uint32_t i = 0; i < painter->scene->shot_count; i++) {
        const SceneShot *shot = &painter->scene->shots[i];
        if (!shot_kind_is_hostile(shot->kind) || !rect_contains(painter->view, shot->position)) {
            continue;
        }
        if (shot->side.team == TEAM_BLUE || shot->side.team == TEAM_RED) {
            draw_shell(painter, shot, threat_color(painter->arena, painter->scene, shot->side));
        } else {
            const float scale = shot_scale(painter, shot);
            canvas_sprite_along(painter->canvas, looks[shot->kind].sprite, shot->position,
                                shot_direction(shot), (Vec2){scale, scale}, COLOR_WHITE);
        }
    }
}

// A short stretch of the edge that a shot is about to bounce off, brighter as it nears.
static void draw_mirror(const Painter *painter, Vec2 at, Vec2 along, float gap_px, Color color) {
    enum { WARNING_PX = 150, HALF_LENGTH_PX = 46 };
    const float nearness = 1 - fabsf(gap_px) / WARNING_PX;
    if (nearness > 0) {
        const float unit = 2 / sprite_size(SPRITE_GLOW).x;
        canvas_sprite_along(painter->canvas, SPRITE_GLOW, at, along,
                            (Vec2){1.5F * HALF_LENGTH_PX * unit, 12 * unit},
                            color_fade(color, nearness));
        canvas_sprite_along(painter->canvas, SPRITE_GLOW, at, along,
                            (Vec2){HALF_LENGTH_PX * unit, 3 * unit},
                            color_fade(COLOR_WHITE, nearness));
    }
}

// Planes fly through the box, so it shows only where it is about to turn a shot back.
void draw_boss_box(const Painter *painter) {
    const MatchStatus *match = &painter->scene->match;
    const Rect box = rect_around((Vec2){(float)match->box_x_px, (float)match->box_y_px},
                                 VIEW_WIDTH_PX / 2.0F, VIEW_HEIGHT_PX / 2.0F);
    for (uint32_t i = 0; match->boss_percent > 0 && i < painter->scene->shot_count; i++) {
        const SceneShot *shot = &painter->scene->shots[i];
        const uint32_t edges = painter->arena->shots[shot->kind].law.edges;
        const Vec2 at = shot->position;
        if (edges == 0 || !rect_contains(box, at)) {
            continue;
        }
        const bool left = shot->velocity.x < 0;
        const bool up = shot->velocity.y < 0;
        const Vec2 corner = {left ? box.min.x : box.max.x, up ? box.min.y : box.max.y};
        if (edges & (left ? EDGE_LEFT : EDGE_RIGHT)) {
            draw_mirror(painter, (Vec2){corner.x, at.y}, (Vec2){0, 1}, corner.x - at.x,
                        pattern_color(shot->kind));
        }
        if (edges & (up ? EDGE_TOP : EDGE_BOTTOM)) {
            draw_mirror(painter, (Vec2){at.x, corner.y}, (Vec2){1, 0}, corner.y - at.y,
                        pattern_color(shot->kind));
        }
    }
}
