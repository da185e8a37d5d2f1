#include "client/ui/battle/tension.h"

enum { LAST_SECONDS = 30 };

static float danger_on_screen(const Scene *scene) {
    const Side own = {(Team)scene->own.team, scene->self};
    float danger = 0;
    for (const SceneBody *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
        const bool fights =
            body_is_vehicle(body->kind) || body_is_enemy(body->kind) || body_is_homing(body->kind);
        if (fights && !sides_are_friendly(own, body->side) &&
            rect_contains(scene->camera, body->position)) {
            danger += body_is_vehicle(body->kind) ? 1 : 0.5F;
        }
    }
    for (const SceneShot *shot = scene->shots; shot < scene->shots + scene->shot_count; shot++) {
        danger += rect_contains(scene->camera, shot->position) ? 0.08F : 0;
    }
    return danger;
}

float battle_tension(const Arena *arena, const Scene *scene) {
    const MatchStatus *match = &scene->match;
    if (match->phase != PHASE_PLAYING || match->paused) {
        return 0;
    }
    if (match->boss_percent > 0) {
        return 1;
    }
    const bool is_closing =
        !arena->traits->has_waves && match->seconds_left > 0 && match->seconds_left <= LAST_SECONDS;
    const float danger = danger_on_screen(scene);
    return min_float(0.22F + 0.85F * danger / (danger + 3) + (is_closing ? 0.35F : 0), 1);
}
