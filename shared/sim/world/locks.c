#include "sim/world/locks.h"

#include "sim/world/bodies.h"
#include "sim/world/missiles.h"

enum { SEARCH_EVERY_TICKS = 6 };

static float cone_cosine(const Rules *rules) {
    return angle_direction(rules->lock_cone_deg * RAD_PER_DEG / 2).x;
}

// By where it was, which is the same whether or not it has moved yet in this tick.
static float cosine_to(Vec2 from, Vec2 aim, const Body *body) {
    return vec2_dot(aim, vec2_unit(vec2_sub(body->previous, from)));
}

static int32_t count_locks_on(const Locks *locks, const Body *body) {
    int32_t count = 0;
    for (uint32_t i = 0; locks != NULL && i < locks->count; i++) {
        count += body_id_equal(locks->targets[i], body->id);
    }
    return count;
}

// A player is locked once. An enemy is locked again while it would outlive the missiles so far.
static bool takes_another(const Rules *rules, const Body *body, int32_t locks) {
    return locks == 0 || (body_is_enemy(body->kind) && body->health > locks * rules->homing_damage);
}

static bool is_behind_wall(const Arena *arena, Vec2 from, const Body *body) {
    return arena_layers_meet(arena, LAYER_MISSILES, LAYER_WALLS) &&
           map_raycast(&arena->map, from, body->previous).hit;
}

// What a held lock takes off a target's cosine: one who is near is likelier meant.
static float drawback(Vec2 from, const Body *body, int32_t locks) {
    return 4 * (float)locks + vec2_distance(from, body->previous) / 3000;
}

Body *locks_find(const World *world, Pose from, Side side, const Locks *held) {
    const Rules *rules = &world->arena->rules;
    const Vec2 aim = angle_direction(from.heading_rad);
    const float least_cosine = cone_cosine(rules);
    const Rect view = map_camera(&world->arena->map, from.position);
    Body *best = NULL;
    float best_score = -INFINITY;
    BodyQuery query;
    bodies_query(&query, world, missiles_prey(world->arena), view);
    for (Body *body; (body = bodies_next(&query)) != NULL;) {
        const float cosine = cosine_to(from.position, aim, body);
        const int32_t locks = count_locks_on(held, body);
        if (cosine < least_cosine || cosine < best_score || body->is_dodging ||
            sides_are_friendly(side, body->side) || !rect_contains(view, body->previous) ||
            !takes_another(rules, body, locks)) {
            continue;
        }
        const float score = cosine - (held ? drawback(from.position, body, locks) : 0);
        if (score >= best_score && !(held && is_behind_wall(world->arena, from.position, body))) {
            best_score = score;
            best = body;
        }
    }
    return best;
}

void locks_clear(Player *player) {
    player->locks = (Locks){.candidate = NO_BODY};
    player->status.lock = NO_INDEX;
    player->status.lock_count = 0;
    memset(player->status.locks, 0, sizeof player->status.locks);
}

// NULL once it has gone, dodged or left the screen.
static Body *still_locked(const World *world, const Body *shooter, BodyId id) {
    Body *body = bodies_get(world, id);
    const bool holds =
        body != NULL && !body->is_dodging &&
        rect_contains(map_camera(&world->arena->map, shooter->pose.position), body->previous);
    return holds ? body : NULL;
}

static void drop_broken(const World *world, const Body *shooter, Locks *locks) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < locks->count; i++) {
        Body *target = still_locked(world, shooter, locks->targets[i]);
        if (target != NULL) {
            target->is_targeted = true;
            locks->targets[kept++] = target->id;
        }
    }
    locks->count = kept;
}

// Keeps to one candidate while it stays inside the cone. NULL if there is none.
static Body *follow_candidate(const World *world, const Body *shooter, Locks *locks,
                              bool may_search) {
    const Pose aim = {shooter->pose.position, shooter->aim_rad};
    Body *candidate = still_locked(world, shooter, locks->candidate);
    if (candidate == NULL || cosine_to(aim.position, angle_direction(aim.heading_rad), candidate) <
                                 cone_cosine(&world->arena->rules)) {
        candidate = may_search ? locks_find(world, aim, shooter->side, locks) : NULL;
        locks->ticks = 0;
    }
    locks->candidate = candidate ? candidate->id : NO_BODY;
    return candidate;
}

static void hold(const World *world, const Body *shooter, Player *player) {
    const Rules *rules = &world->arena->rules;
    const Vehicle *vehicle = &player->vehicle;
    Locks *locks = &player->locks;
    drop_broken(world, shooter, locks);
    if (locks->count >= vehicle_most_locks(vehicle, rules)) {
        return;
    }
    const bool has_just_locked = locks->candidate.index == NO_INDEX && locks->ticks > 0;
    Body *candidate = follow_candidate(world, shooter, locks,
                                       vehicle->lock_ticks == 1 || has_just_locked ||
                                           shooter->age_ticks % SEARCH_EVERY_TICKS == 0);
    if (candidate == NULL) {
        return;
    }
    candidate->is_targeted = true;
    if (++locks->ticks >= vehicle_ticks_per_lock(vehicle, rules)) {
        locks->targets[locks->count++] = candidate->id;
        locks->candidate = NO_BODY;
    }
}

// Where locking takes no time, a loaded weapon always has the best target, and warns nobody.
static void lock_at_once(const World *world, const Body *shooter, Locks *locks, bool fired) {
    const bool is_held = locks->count > 0 && bodies_get(world, locks->targets[0]) != NULL;
    if (fired ? !is_held : shooter->age_ticks % SEARCH_EVERY_TICKS == 0) {
        const Body *target = locks_find(world, (Pose){shooter->pose.position, shooter->aim_rad},
                                        shooter->side, NULL);
        locks->count = target != NULL;
        locks->targets[0] = target ? target->id : NO_BODY;
    }
}

// With no lock, one missile flies straight.
static void launch(World *world, const Body *shooter, Weapon weapon, const Player *player) {
    const Locks *locks = &player->locks;
    const uint32_t count = max_uint(locks->count, 1);
    for (uint32_t i = 0; i < count; i++) {
        Body *missile = missiles_launch(world, weapon_specs[weapon].missile, shooter->side,
                                        vehicle_missile_pose(&player->vehicle, i, count),
                                        i < locks->count ? locks->targets[i] : NO_BODY);
        if (missile != NULL) {
            missile->weapon = weapon;
            missile->is_unlocked = locks->count == 0;
        }
    }
}

static void show_to_player(Player *player) {
    const Locks *locks = &player->locks;
    player->status.lock = locks->candidate.index;
    player->status.lock_count = locks->count;
    for (uint32_t i = 0; i < LOCKS_MAX; i++) {
        player->status.locks[i] = i < locks->count ? locks->targets[i].index : 0;
    }
}

void locks_step(World *world, Body *shooter, Weapon weapon, bool fired) {
    Player *player = &world->players[shooter->id.index];
    Locks *locks = &player->locks;
    const Vehicle *vehicle = &player->vehicle;
    if (vehicle->reload_ticks[weapon] > 0 && !fired) {
        return;
    }
    if (vehicle->lock_ticks > 0) {
        hold(world, shooter, player);
        shooter->target = locks->count > 0 ? locks->targets[0] : locks->candidate;
        show_to_player(player);
    } else if (vehicle_ticks_per_lock(vehicle, &world->arena->rules) == 0) {
        lock_at_once(world, shooter, locks, fired);
        show_to_player(player);
    }
    if (fired) {
        launch(world, shooter, weapon, player);
        locks_clear(player);
        shooter->target = NO_BODY;
    }
}
