#include "ai/threats.h"

#include "sim/motion/homing.h"

#define HORIZON_S (TRACK_STEPS * TRACK_STEP_S)

// A shot that passes further off than this cannot be flown into before the next few thoughts.
static const float ignored_miss_px = 230;

// Between the narrowest and the widest that a shape can be, as its heading keeps changing.
static float typical_radius_px(Shape shape) {
    return shape.radius_px + max_float(shape.half_width_px, 0.75F * shape.half_length_px);
}

// The square of the least length that a gap has while it changes steadily.
static float least_gap_squared(Vec2 gap, Vec2 change) {
    const float share = -vec2_dot(gap, change) / max_float(vec2_dot(change, change), 1e-3F);
    const Vec2 least = vec2_along(gap, change, clamp_float(share, 0, 1));
    return vec2_dot(least, least);
}

// Walls turn shells back, and the boss's box turns back the patterns that bounce.
static Vec2 bounce(const Senses *senses, const ShotSpec *spec, Vec2 position, Vec2 velocity) {
    const Vec2 next = vec2_along(position, velocity, TRACK_STEP_S);
    bool across_x = false;
    bool across_y = false;
    if (spec->layer == LAYER_SHELLS) {
        const Map *map = &senses->arena->map;
        const Rect bounds = rect_grow(map_bounds(map), TILE_PX);
        const Vec2 from = rect_clamp(bounds, position);
        const Vec2 to = rect_clamp(bounds, next);
        if (map_is_wall(map, map_tile_of(to.x), map_tile_of(to.y))) {
            across_x = map_is_wall(map, map_tile_of(to.x), map_tile_of(from.y));
            across_y = !across_x;
        }
    } else if (spec->law.edges != 0) {
        const MatchStatus *match = &senses->scene->match;
        const Vec2 out = vec2_sub(next, (Vec2){(float)match->box_x_px, (float)match->box_y_px});
        across_x = fabsf(out.x) > VIEW_WIDTH_PX / 2.0F && out.x * velocity.x > 0;
        across_y = fabsf(out.y) > VIEW_HEIGHT_PX / 2.0F && out.y * velocity.y > 0 &&
                   (spec->law.edges & (out.y > 0 ? EDGE_BOTTOM : EDGE_TOP)) != 0;
    }
    return (Vec2){across_x ? -velocity.x : velocity.x, across_y ? -velocity.y : velocity.y};
}

// A coarse motion_shot: near enough for half a second, at a fifth of the cost.
static Track track_shot(const Senses *senses, const SceneShot *shot) {
    const ShotSpec *spec = &senses->arena->shots[shot->kind];
    const float hand = spec->alternates && shot->number % 2 == 1 ? -1.0F : 1.0F;
    const Vec2 turn = angle_direction(hand * spec->law.turn_rad * TRACK_STEP_S);
    Track track = {{shot->position}};
    Vec2 velocity = shot->velocity;
    for (int32_t step = 0; step < TRACK_STEPS; step++) {
        const Vec2 before = bounce(senses, spec, track.at[step], velocity);
        velocity = vec2_rotate(before, turn);
        if (spec->law.acceleration != 0) {
            const float speed = vec2_length(velocity) + spec->law.acceleration * TRACK_STEP_S;
            velocity = vec2_scale(vec2_unit(velocity),
                                  clamp_float(speed, spec->law.min_speed, spec->law.max_speed));
        }
        velocity.y += spec->law.gravity * TRACK_STEP_S;
        track.at[step + 1] =
            vec2_along(track.at[step], vec2_add(before, velocity), TRACK_STEP_S / 2);
    }
    return track;
}

// A coarse homing_step.
static Track track_missile(const Senses *senses, const SceneBody *missile, const Track *own) {
    const Rules *rules = &senses->arena->rules;
    const bool seeker = !body_specs[missile->kind].missile.swings;
    const float speed = homing_speed(rules, missile->kind);
    const float turn_rad = homing_turn_rad(rules, missile->kind) * TRACK_STEP_S;
    const bool chasing = missile->target == senses->scene->self;
    Track track = {{missile->position}};
    Vec2 direction = angle_direction(missile->heading_rad);
    Vec2 pull = missile->acceleration;
    for (int32_t step = 0; step < TRACK_STEPS; step++) {
        Vec2 mean = direction;
        if (chasing) {
            const Vec2 wanted = vec2_unit(vec2_sub(own->at[step], track.at[step]));
            if (seeker) {
                mean = wanted;
            } else if (turn_rad > 0) {
                direction =
                    angle_direction(motion_turret(angle_of(direction), angle_of(wanted), turn_rad));
                mean = vec2_lerp(mean, direction, 0.5F);
            } else {
                const Vec2 gain = vec2_scale(vec2_unit(vec2_sub(wanted, direction)),
                                             rules->missile_steering * TRACK_STEP_TICKS);
                direction = vec2_unit(vec2_along(vec2_scale(direction, speed),
                                                 vec2_along(pull, gain, 0.5F), TRACK_STEP_S));
                pull = vec2_add(pull, gain);
                mean = vec2_lerp(mean, direction, 0.5F);
            }
        }
        track.at[step + 1] = vec2_along(track.at[step], mean, speed * TRACK_STEP_S);
    }
    return track;
}

// Lower is more pressing; negative for a shot that does not matter.
static float shot_rank(const Senses *senses, const SceneShot *shot) {
    if (shot_kind_is_bullet(shot->kind) || shot->age_s < senses->skill->reflex_s ||
        sides_are_friendly(senses->side, shot->side)) {
        return -1;
    }
    const Vec2 gap = vec2_sub(shot->position, senses->position);
    const float miss = least_gap_squared(gap, vec2_scale(shot->velocity, HORIZON_S));
    if (miss > ignored_miss_px * ignored_miss_px ||
        !rect_contains(senses->scene->camera, shot->position) ||
        senses_overlook(senses, shot->key)) {
        return -1;
    }
    return miss + 0.25F * vec2_dot(gap, gap);
}

void threats_gather(Threats *threats, const Senses *senses) {
    const Arena *arena = senses->arena;
    const SceneShot *pressing[THREATS_MAX_SHOTS];
    float ranks[THREATS_MAX_SHOTS];
    int32_t count = 0;
    for (uint32_t i = 0; i < senses->scene->shot_count; i++) {
        const float rank = shot_rank(senses, &senses->scene->shots[i]);
        if (rank < 0 || (count == THREATS_MAX_SHOTS && rank >= ranks[count - 1])) {
            continue;
        }
        count = min_int(count + 1, THREATS_MAX_SHOTS);
        int32_t place = count - 1;
        for (; place > 0 && ranks[place - 1] > rank; place--) {
            ranks[place] = ranks[place - 1];
            pressing[place] = pressing[place - 1];
        }
        ranks[place] = rank;
        pressing[place] = &senses->scene->shots[i];
    }

    threats->senses = senses;
    threats->own_radius_px = typical_radius_px(arena->shapes[senses->scene->vehicle.kind]);
    threats->shot_count = count;
    for (int32_t i = 0; i < count; i++) {
        threats->shots[i] = track_shot(senses, pressing[i]);
        threats->shot_radii_px[i] = arena->shots[pressing[i]->kind].radius_px;
    }
}

static float risk_of_one(const Threats *threats, const Track *own, const Track *threat,
                         float radius_px) {
    // Later steps count for less: there will be other thoughts before them.
    static const float urgency[TRACK_STEPS] = {2, 1.7F, 1.3F, 0.9F, 0.6F, 0.35F};
    const float touch_px = threats->own_radius_px + radius_px;
    const float margin_px = threats->senses->skill->margin_px;
    const float safe_px = touch_px + margin_px;
    float risk = 0;
    for (int32_t step = 0; step < TRACK_STEPS; step++) {
        const Vec2 gap = vec2_sub(threat->at[step], own->at[step]);
        const Vec2 next = vec2_sub(threat->at[step + 1], own->at[step + 1]);
        const float least = least_gap_squared(gap, vec2_sub(next, gap));
        if (least < safe_px * safe_px) {
            const float depth = (safe_px - sqrtf(least)) / margin_px;
            const float harm = depth < 1 ? 0.4F * depth * depth : 1 - 0.5F / depth;
            risk = max_float(risk, harm * urgency[step]);
        }
    }
    return risk;
}

float threats_risk(const Threats *threats, const Track *own) {
    const Senses *senses = threats->senses;
    float risk = 0;
    for (int32_t i = 0; i < threats->shot_count; i++) {
        risk += risk_of_one(threats, own, &threats->shots[i], threats->shot_radii_px[i]);
    }
    for (int32_t i = 0; i < senses->missiles.count; i++) {
        const SceneBody *missile = senses->missiles.bodies[i];
        const Track track = track_missile(senses, missile, own);
        risk += risk_of_one(threats, own, &track,
                            typical_radius_px(senses->arena->shapes[missile->kind]));
    }
    return risk;
}
