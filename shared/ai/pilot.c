#include "ai/pilot.h"

#include "ai/steering.h"
#include "base/hash.h"
#include "sim/view/offer.h"

enum { CROWD_SIZE = 8, CROWDED_THOUGHTS = 8 * THOUGHTS_PER_S };

// As far as it can stay from a target and still have it on the screen.
static const float standoff_px = 310;
static const float home_range_px = 700;
static const float sharpest_turn_rad = 0.8F; // in one thought
static const float edge_px = 90;
static const float elbow_room_px = 70;
// Enough to turn the plane, and too little to carry it far.
static const float creep_throttle = 0.15F;

void pilot_start(Pilot *pilot, const Vehicle *vehicle) {
    *pilot = (Pilot){.orbit = 1, .patrol = vehicle->position};
}

// Full speed toward a point, easing off over the last stretch.
static Vec2 arrive(const Senses *senses, Vec2 point) {
    const float braking_px = max_float(senses->arena->rules.plane_speed * 0.15F, 1);
    return vec2_shorten(vec2_scale(vec2_sub(point, senses->position), 1 / braking_px), 1);
}

// Away from those nearer than `room_px`, and the harder the nearer they are.
static Vec2 shun(const Senses *senses, const Shortlist *list, float room_px) {
    Vec2 push = {0, 0};
    for (int32_t i = 0; i < list->count && list->distances_px[i] < room_px; i++) {
        const Vec2 away = vec2_unit(vec2_sub(senses->position, list->bodies[i]->position));
        push = vec2_along(push, away, 1 - list->distances_px[i] / room_px);
    }
    return push;
}

// A cornered plane has nowhere to dodge to.
static Vec2 shun_edges(const Senses *senses) {
    const Rect roomy = rect_grow(map_bounds(&senses->arena->map), -edge_px);
    return vec2_scale(vec2_sub(rect_clamp(roomy, senses->position), senses->position), 2 / edge_px);
}

// A wreck that no team-mate is better placed to revive.
static const SceneBody *wreck_to_revive(const Senses *senses) {
    for (int32_t w = 0; w < senses->wrecks.count; w++) {
        const Vec2 wreck = senses->wrecks.bodies[w]->position;
        bool ours = true;
        for (int32_t f = 0; f < senses->friends.count; f++) {
            ours &= vec2_distance(senses->friends.bodies[f]->position, wreck) + TILE_PX >
                    senses->wrecks.distances_px[w];
        }
        if (ours) {
            return senses->wrecks.bodies[w];
        }
    }
    return NULL;
}

// Something in view to fly onto.
static const SceneBody *pick_errand(const Senses *senses) {
    const SceneBody *wreck = wreck_to_revive(senses);
    return wreck != NULL ? wreck : senses_wanted_pickup(senses);
}

// Each bot has its own taste in upgrades.
static bool pick_gate(const Senses *senses, Vec2 *position) {
    const Offer *offer = &senses->scene->own.offer;
    if (!offer->is_open || offer->upgrades == 0) {
        return false;
    }
    const Gates gates = offer_gates(offer, &senses->arena->map, senses->position);
    *position = gates.positions[(hash_add(senses->seed, offer->upgrades) >> 32) % gates.count];
    return true;
}

static Vec2 circle(Pilot *pilot, const Senses *senses, Vec2 centre, float radius_px, Rng *rng) {
    const Vec2 gap = vec2_sub(centre, senses->position);
    const Vec2 inward = vec2_unit(gap);
    const Vec2 edges = shun_edges(senses);
    const bool fancies_a_change = rng_chance(rng, 0.02F);
    if (fancies_a_change || vec2_dot(vec2_right(inward), edges) * pilot->orbit < -0.4F) {
        pilot->orbit = -pilot->orbit;
    }
    const float closing = clamp_float((vec2_length(gap) - radius_px) / 70, -1.5F, 2);
    Vec2 course = vec2_along(vec2_scale(vec2_right(inward), pilot->orbit), inward, closing);
    course = vec2_along(course, shun(senses, &senses->foes, radius_px), 1.5F);
    course = vec2_add(course, shun(senses, &senses->friends, elbow_room_px));
    return vec2_unit(vec2_add(course, edges));
}

// With guns fixed ahead: creep at the target while firing, and pull away before launchers reach.
static Vec2 make_pass(Pilot *pilot, const Senses *senses, Vec2 aim_point, Rng *rng) {
    const float reach_px =
        clamp_float(senses->arena->rules.launcher_range_px, edge_px, standoff_px);
    const float nearest_px = senses->foes.distances_px[0];
    pilot->retreating = nearest_px < reach_px * (pilot->retreating ? 1.25F : 0.8F);
    if (pilot->retreating) {
        return circle(pilot, senses, senses->foes.bodies[0]->position, 1.7F * reach_px, rng);
    }
    pilot->attack_throttle = clamp_float((nearest_px - reach_px - 100) / 150, creep_throttle, 1);
    return vec2_scale(vec2_unit(vec2_sub(aim_point, senses->position)), pilot->attack_throttle);
}

// Where its mission is. With none, each bot has its own, anywhere on the map.
static Vec2 home(const Senses *senses) {
    if (senses->mission.kind != MISSION_NONE) {
        return senses->mission.goal;
    }
    const Rect roomy = rect_grow(map_bounds(&senses->arena->map), -edge_px);
    Rng own = {senses->seed};
    const float x = rng_float(&own, roomy.min.x, roomy.max.x);
    const float y = rng_float(&own, roomy.min.y, roomy.max.y);
    return (Vec2){x, y};
}

// Without this, a big squadron would gather on the last tank of each wave and never part.
static bool is_near_home(const Pilot *pilot, const Senses *senses, Vec2 point) {
    const bool is_free = pilot->crowded_thoughts == 0 && senses->mission.kind == MISSION_NONE;
    return is_free || vec2_distance(point, home(senses)) < home_range_px;
}

static Vec2 search(Pilot *pilot, const Senses *senses, Rng *rng) {
    Vec2 blip;
    if ((senses_nearest_blip(senses, BLIP_WRECK, &blip) && is_near_home(pilot, senses, blip)) ||
        senses_nearest_blip(senses, BLIP_BOSS, &blip) ||
        (senses_nearest_blip(senses, BLIP_FOE, &blip) && is_near_home(pilot, senses, blip))) {
        pilot->patrol = blip;
    } else if (!is_near_home(pilot, senses, pilot->patrol)) {
        pilot->patrol = home(senses);
    }
    if (vec2_distance(senses->position, pilot->patrol) < edge_px) {
        const Vec2 way = angle_direction(rng_float(rng, -ANGLE_PI, ANGLE_PI));
        pilot->patrol = rect_clamp(rect_grow(map_bounds(&senses->arena->map), -edge_px),
                                   vec2_along(senses->position, way, VIEW_WIDTH_PX / 2.0F));
    }
    return arrive(senses, pilot->patrol);
}

// Comes round in an arc, banking from side to side to spoil the aim of towers and bosses.
static Vec2 weave(Pilot *pilot, Vec2 course, Rng *rng) {
    pilot->weave_thoughts = tick_down(pilot->weave_thoughts);
    if (pilot->weave_thoughts == 0) {
        pilot->weave_thoughts = rng_int(rng, 2, 3);
        const float bank_rad = rng_float(rng, 0.15F, 0.25F);
        pilot->weave_rad = pilot->weave_rad > 0 ? -bank_rad : bank_rad;
    }
    const float wanted_rad = angle_of(course) + pilot->weave_rad;
    const float heading_rad =
        vec2_is_zero(pilot->stick)
            ? wanted_rad
            : motion_turret(angle_of(pilot->stick), wanted_rad, sharpest_turn_rad);
    return vec2_scale(angle_direction(heading_rad), vec2_length(course));
}

void pilot_think(Pilot *pilot, Gunner *gunner, const Senses *senses, Rng *rng) {
    const Target target = gunner_pick_target(gunner, senses);
    gunner_think(gunner, senses, target, pilot->stick, rng);
    const SceneBody *errand = pick_errand(senses);
    pilot->crowded_thoughts = senses->friends_in_view >= CROWD_SIZE
                                  ? CROWDED_THOUGHTS
                                  : tick_down(pilot->crowded_thoughts);
    const bool engaged =
        target.body != NULL && (senses->scene->match.boss_percent > 0 ||
                                is_near_home(pilot, senses, target.body->position));
    pilot->attack_throttle = 0;
    Vec2 course;
    Vec2 gate;
    if (pick_gate(senses, &gate)) {
        course = arrive(senses, gate);
    } else if (errand != NULL) {
        course = arrive(senses, errand->position);
    } else if (!engaged) {
        course = weave(pilot, search(pilot, senses, rng), rng);
    } else if (senses->arena->rules.gun_aims) {
        course = weave(pilot, circle(pilot, senses, target.body->position, standoff_px, rng), rng);
    } else {
        course = make_pass(pilot, senses, gunner->aim_point.position, rng);
    }
    if (engaged) {
        pilot->patrol = target.body->position;
    }
    pilot->stick = steer_plane(senses, course, pilot->stick);
    if (!vec2_is_zero(vec2_sub(pilot->stick, course))) {
        pilot->attack_throttle = 0;
    }
}

Vec2 pilot_stick(const Pilot *pilot, const Gunner *gunner) {
    return pilot->attack_throttle > 0
               ? vec2_scale(angle_direction(gunner->aim_rad), pilot->attack_throttle)
               : pilot->stick;
}
