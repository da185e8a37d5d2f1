#include "client/core/interpolation.h"

#include "protocol/view_delta.h"

enum { EXTRAPOLATE_TICKS = 6 };

// The newest view that is not after the moment, or else the oldest.
static uint32_t place_before(const History *history, TickTime moment) {
    uint32_t place = 0;
    while (place + 1 < history->count && tick_diff(history->ticks[place + 1], moment.tick) <= 0) {
        place++;
    }
    return place;
}

// The samples of a body that lie closest on either side of the moment. In a crowd, bodies take
// turns, so these may be in any view.
static void find_samples(const History *history, uint32_t place, TickTime moment,
                         const BodyView **before, const BodyView **after) {
    const bool is_fresh = (*before)->sampled == history->ticks[place];
    for (uint32_t i = is_fresh ? place + 1 : 0; i < history->count && *after == NULL; i++) {
        const BodyView *sample = view_find(&history->records[i]->view, (*before)->index);
        if (sample != NULL && view_delta_same_body(sample, *before) &&
            tick_diff(sample->sampled, (*before)->sampled) > 0) {
            *(tick_diff(sample->sampled, moment.tick) > 0 ? after : before) = sample;
        }
    }
}

static SceneBody blend(const Arena *arena, const BodyView *before, const BodyView *after,
                       TickTime moment) {
    SceneBody body = scene_body_of(arena, before);
    const float ticks = max_float((float)tick_diff(moment.tick, before->sampled) + moment.share, 0);
    if (after == NULL) {
        body.position =
            vec2_along(body.position, body.velocity, min_float(ticks, EXTRAPOLATE_TICKS) * TICK_S);
        return body;
    }
    const SceneBody later = scene_body_of(arena, after);
    const float share = ticks / (float)tick_diff(after->sampled, before->sampled);
    body.position = vec2_lerp(body.position, later.position, share);
    body.velocity = vec2_lerp(body.velocity, later.velocity, share);
    body.heading_rad = angle_ease(body.heading_rad, later.heading_rad, share);
    body.aim_rad = angle_ease(body.aim_rad, later.aim_rad, share);
    if ((body.flags & BODY_GROWING) == (later.flags & BODY_GROWING)) {
        body.progress = lerp_float(body.progress, later.progress, share);
    }
    return body;
}

void interpolation_add_bodies(const History *history, const Arena *arena, TickTime moment,
                              bool is_thorough, Scene *scene) {
    const uint32_t place = place_before(history, moment);
    const View *view = &history->records[place]->view;
    const View *next = &history->records[min_uint(place + 1, history->count - 1)]->view;
    const BodyView *match = next->bodies;
    for (uint32_t i = 0; i < view->body_count && scene->body_count < SCENE_MAX_BODIES; i++) {
        const BodyView *before = &view->bodies[i];
        if (!is_shown_in_the_past(before, scene->self)) {
            continue;
        }
        while (match + 1 < next->bodies + next->body_count && match->index < before->index) {
            match++;
        }
        const bool is_bracketed = next->body_count > 0 && view_delta_same_body(match, before) &&
                                  tick_diff(match->sampled, moment.tick) > 0 &&
                                  tick_diff(match->sampled, before->sampled) > 0 &&
                                  before->sampled == view->tick;
        const BodyView *after = is_bracketed ? match : NULL;
        if (!is_bracketed && is_thorough) {
            find_samples(history, place, moment, &before, &after);
        }
        scene->bodies[scene->body_count++] = blend(arena, before, after, moment);
    }
}

// A bullet that ends between the two views is only in the first, and one that starts only in the
// second.
void interpolation_add_bullets(const History *history, const Arena *arena, TickTime moment,
                               SceneBuilder *builder, Scene *scene) {
    const uint32_t place = place_before(history, moment);
    const View *before = &history->records[place]->view;
    const View *after = &history->records[min_uint(place + 1, history->count - 1)]->view;
    const ShotTiming shown = {.tick = moment.tick + 1, .tick_share = moment.share};
    scene_builder_begin(builder);
    for (uint32_t i = 0, j = 0; i < before->launch_count || j < after->launch_count;) {
        int32_t order = i < before->launch_count ? -1 : 1;
        if (i < before->launch_count && j < after->launch_count) {
            order = launch_compare(&before->launches[i], &after->launches[j]);
        }
        Launch launch = order <= 0 ? before->launches[i] : after->launches[j];
        i += order <= 0;
        j += order >= 0;
        // One that hit at once still shows its first step.
        if (launch.alive == 0 && tick_diff(shown.tick, launch.tick) <= 1) {
            launch.alive = launch_all_alive(&arena->shots[launch.kind]);
        }
        if (is_fired_in_the_past(&launch, scene->self)) {
            scene_builder_add_launch(builder, arena, &launch, &shown, scene);
        }
    }
}
