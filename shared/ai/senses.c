#include "ai/senses.h"

#include <float.h>

#include "base/hash.h"

static void shortlist_offer(Shortlist *list, const SceneBody *body, float distance_px) {
    if (list->count == SHORTLIST_MAX && distance_px >= list->distances_px[SHORTLIST_MAX - 1]) {
        return;
    }
    list->count = min_int(list->count + 1, SHORTLIST_MAX);
    int32_t place = list->count - 1;
    for (; place > 0 && list->distances_px[place - 1] > distance_px; place--) {
        list->bodies[place] = list->bodies[place - 1];
        list->distances_px[place] = list->distances_px[place - 1];
    }
    list->bodies[place] = body;
    list->distances_px[place] = distance_px;
}

// NULL for a body of no interest.
static Shortlist *shortlist_for(Senses *senses, const SceneBody *body) {
    const bool friendly = sides_are_friendly(senses->side, body->side);
    if (body->kind == BODY_PICKUP) {
        return &senses->pickups;
    }
    if (body->kind == BODY_WRECK) {
        return &senses->wrecks;
    }
    if (body_is_homing(body->kind)) {
        const uint32_t key = (uint32_t)body->id.generation << 16 | body->id.index;
        return friendly || senses_overlook(senses, key) ? NULL : &senses->missiles;
    }
    return friendly ? &senses->friends : &senses->foes;
}

void senses_read(Senses *senses, const Arena *arena, const Scene *scene, const SkillSpec *skill,
                 uint64_t seed) {
    *senses = (Senses){.arena = arena,
                       .scene = scene,
                       .skill = skill,
                       .seed = seed,
                       .position = scene->vehicle.position,
                       .weapons = arena->weapons[scene->vehicle.kind],
                       .may_dodge = arena->rules.dodge_s > 0,
                       .side = {(Team)scene->own.team, scene->self}};
    for (uint32_t i = 0; i < scene->body_count; i++) {
        const SceneBody *body = &scene->bodies[i];
        if (body->id.index == scene->self) {
            senses->hurt = body->health < arena_full_health(arena, body->kind);
        } else if (rect_contains(scene->camera, body->position)) {
            Shortlist *list = shortlist_for(senses, body);
            senses->friends_in_view += list == &senses->friends;
            if (list != NULL) {
                shortlist_offer(list, body, vec2_distance(senses->position, body->position));
            }
        }
    }
}

bool senses_overlook(const Senses *senses, uint32_t key) {
    const uint64_t draw = hash_add(hash_add(senses->seed, key), 0) >> 48;
    return (float)draw < senses->skill->overlook_share * (UINT16_MAX + 1);
}

bool senses_clear_shot(const Senses *senses, Vec2 to) {
    const ShotKind bullet = weapon_shot(WEAPON_GUN, senses->scene->vehicle.kind, PICKUP_NONE);
    return !arena_layers_meet(senses->arena, LAYER_BULLETS, LAYER_WALLS) ||
           senses->arena->shots[bullet].clears_walls ||
           !map_raycast(&senses->arena->map, senses->position, to).hit;
}

bool senses_nearest_blip(const Senses *senses, BlipKind kind, Vec2 *position) {
    const Radar *radar = &senses->scene->radar;
    float nearest = FLT_MAX;
    for (uint32_t i = 0; i < radar->count; i++) {
        const Vec2 at = blip_position(radar->blips[i]);
        const float distance = vec2_distance_squared(senses->position, at);
        if (radar->blips[i].kind == kind && distance < nearest) {
            nearest = distance;
            *position = at;
        }
    }
    return nearest < FLT_MAX;
}

const SceneBody *senses_wanted_pickup(const Senses *senses) {
    const Shortlist *pickups = &senses->pickups;
    for (int32_t i = 0; i < pickups->count; i++) {
        const bool useful = pickups->bodies[i]->variant == PICKUP_REPAIR
                                ? senses->hurt
                                : senses->scene->vehicle.power_ticks < 3 * TICKS_PER_S;
        if (useful && pickups->distances_px[i] < senses->skill->pickup_px) {
            return pickups->bodies[i];
        }
    }
    return NULL;
}
