#include "replay/frame_scene.h"

#include <stdlib.h>
#include <string.h>

#include "sim/view/view.h"

void frame_from_scene(ReplayFrame *frame, const Scene *scene) {
    frame_set_match(frame, &scene->match, &scene->objectives);
    frame->view = (ReplayView){rect_centre(scene->camera), scene->self, scene->followed};
    frame->counts[TABLE_VIEW] = 1;
    frame->pilots[0] = (ReplayPilot){scene->self, scene->vehicle, scene->own};
    frame->counts[TABLE_PILOTS] = scene->self != NO_INDEX;
    memcpy(frame->blips, scene->radar.blips, sizeof frame->blips);
    frame->counts[TABLE_BLIPS] = scene->radar.count;
    memcpy(frame->bodies, scene->bodies, scene->body_count * sizeof *scene->bodies);
    frame->counts[TABLE_BODIES] = scene->body_count;
    for (uint32_t i = 0; i < scene->shot_count; i++) {
        frame->shots[i] = frame_shot_of(&scene->shots[i]);
    }
    frame->counts[TABLE_SHOTS] = scene->shot_count;
}

static const SceneBody *find_player_body(const ReplayFrame *frame, PlayerSlot slot) {
    for (uint32_t i = 0; i < frame->counts[TABLE_BODIES]; i++) {
        if (frame->bodies[i].id.index == slot && body_is_player(frame->bodies[i].kind)) {
            return &frame->bodies[i];
        }
    }
    return NULL;
}

static void set_status(const ReplayFrame *frame, PlayerSlot self, Scene *scene) {
    scene->delay_s = 0;
    scene->match = frame->match.status;
    scene->objectives = frame->match.objectives;
    scene->self = NO_INDEX;
    scene->own = (OwnStatus){.lock = NO_INDEX};
    scene->vehicle = (Vehicle){0};
    scene->radar = (Radar){0};
    scene->body_count = scene->shot_count = 0;
    for (uint32_t i = 0; i < frame->counts[TABLE_PILOTS]; i++) {
        if (frame->pilots[i].slot == self) {
            scene->self = self;
            scene->own = frame->pilots[i].status;
            scene->vehicle = frame->pilots[i].vehicle;
        }
    }
    const SceneBody *body = find_player_body(frame, scene->self);
    scene->alive = body != NULL && body_is_vehicle(body->kind);
    if (scene->alive) {
        Vehicle *vehicle = &scene->vehicle;
        vehicle->kind = body->kind;
        vehicle->position = body->position;
        vehicle->velocity = vec2_scale(body->velocity, TICK_S);
        vehicle->heading_rad = body->heading_rad;
        vehicle->aim_rad = body->aim_rad;
        vehicle->dodge_ticks = (body->flags & BODY_DODGING) != 0;
        vehicle->upgrades = scene->own.upgrades;
    }
}

static void add_shots(const ReplayFrame *frame, Rect area, Scene *scene) {
    for (uint32_t i = 0; i < frame->counts[TABLE_SHOTS] && scene->shot_count < SCENE_MAX_SHOTS;
         i++) {
        const ReplayShot *shot = &frame->shots[i];
        if (rect_contains(area, shot->position)) {
            // The muzzle matters only to a shot that has just left it, and so has flown straight.
            scene->shots[scene->shot_count++] =
                (SceneShot){.key = shot->key,
                            .kind = (ShotKind)shot->kind,
                            .side = {(Team)shot->team, shot->owner},
                            .position = shot->position,
                            .velocity = shot->velocity,
                            .muzzle = vec2_along(shot->position, shot->velocity, -shot->age_s),
                            .age_s = shot->age_s};
        }
    }
}

void frame_scene_of_player(const ReplayFrame *frame, Scene *scene) {
    set_status(frame, frame->view.self, scene);
    scene->followed = frame->view.followed;
    scene->camera = rect_around(frame->view.centre, VIEW_WIDTH_PX / 2.0F, VIEW_HEIGHT_PX / 2.0F);
    scene->radar.count = (uint16_t)frame->counts[TABLE_BLIPS];
    memcpy(scene->radar.blips, frame->blips, sizeof frame->blips);
    scene->body_count = min_uint(frame->counts[TABLE_BODIES], SCENE_MAX_BODIES);
    memcpy(scene->bodies, frame->bodies, scene->body_count * sizeof *scene->bodies);
    add_shots(frame, rect_grow(scene->camera, VIEW_WIDTH_PX), scene);
}

// The lower, the sooner it has a place in a crowded scene. 3 is out of sight.
static uint32_t rank_of(const Scene *scene, const Arena *arena, const SceneBody *body) {
    if (body->id.index == scene->followed || rect_contains(scene->camera, body->position)) {
        return body->id.index != scene->followed;
    }
    const float light_px =
        body_has_searchlight(body->kind)
            ? quantity_value(body_specs[body->kind].enemy.range_px, &arena->rules)
            : 0;
    return rect_contains(rect_grow(scene->camera, max_float(light_px, VIEW_MARGIN_PX)),
                         body->position)
               ? 2
               : 3;
}

// Keeps the nearest, and any boss.
static void add_blip(Scene *scene, float *distances, const SceneBody *body) {
    if (!body_is_player(body->kind) && !body_is_enemy(body->kind)) {
        return;
    }
    const bool is_friend =
        sides_are_friendly(body->side, (Side){(Team)scene->own.team, scene->self});
    BlipKind kind = is_friend ? BLIP_FRIEND : BLIP_FOE;
    kind = body_is_boss(body->kind) ? BLIP_BOSS : kind;
    kind = body->kind == BODY_WRECK ? BLIP_WRECK : kind;
    const float distance =
        kind == BLIP_BOSS ? 0 : vec2_distance_squared(body->position, rect_centre(scene->camera));
    Radar *radar = &scene->radar;
    uint32_t place = radar->count % RADAR_MAX_BLIPS;
    for (uint32_t i = 0; radar->count == RADAR_MAX_BLIPS && i < RADAR_MAX_BLIPS; i++) {
        place = distances[i] > distances[place] ? i : place;
    }
    if (radar->count < RADAR_MAX_BLIPS || distance < distances[place]) {
        radar->count = (uint16_t)max_uint(radar->count, place + 1);
        distances[place] = distance;
        radar->blips[place] =
            (Blip){(uint16_t)(max_float(body->position.x, 0) / BLIP_UNIT_PX),
                   (uint16_t)(max_float(body->position.y, 0) / BLIP_UNIT_PX), (uint16_t)kind};
    }
}

static int compare_bodies(const void *a, const void *b) {
    return ((const SceneBody *)a)->id.index - ((const SceneBody *)b)->id.index;
}

void frame_scene_of_world(const ReplayFrame *frame, const Arena *arena, PlayerSlot followed,
                          Vec2 *focus, Scene *scene) {
    set_status(frame, followed, scene);
    const SceneBody *own = find_player_body(frame, followed);
    *focus = own != NULL ? own->position : *focus;
    scene->followed = scene->self;
    scene->camera = map_camera(&arena->map, *focus);
    float distances[RADAR_MAX_BLIPS] = {0};
    for (uint32_t rank = 0; rank <= 3; rank++) {
        for (uint32_t i = 0; i < frame->counts[TABLE_BODIES]; i++) {
            const SceneBody *body = &frame->bodies[i];
            if (rank_of(scene, arena, body) != rank) {
                continue;
            }
            if (rank == 3) {
                add_blip(scene, distances, body);
            } else if (scene->body_count < SCENE_MAX_BODIES) {
                scene->bodies[scene->body_count++] = *body;
            }
        }
    }
    qsort(scene->bodies, scene->body_count, sizeof *scene->bodies, compare_bodies);
    add_shots(frame, rect_grow(scene->camera, VIEW_MARGIN_PX), scene);
}

PlayerSlot frame_next_pilot(const ReplayFrame *frame, PlayerSlot slot, int32_t step) {
    const int32_t from = slot != NO_INDEX ? slot : MAX_PLAYERS - 1;
    PlayerSlot best = NO_INDEX;
    int32_t least = INT32_MAX;
    for (uint32_t i = 0; i < frame->counts[TABLE_PILOTS]; i++) {
        const int32_t steps =
            ((frame->pilots[i].slot - from) * step + MAX_PLAYERS - 1) % MAX_PLAYERS;
        if (steps < least) {
            least = steps;
            best = frame->pilots[i].slot;
        }
    }
    return best;
}

static int compare_seats(const void *first, const void *second) {
    const ReplaySeat *a = first;
    const ReplaySeat *b = second;
    if (a->entry.spectator != b->entry.spectator) {
        return a->entry.spectator - b->entry.spectator;
    }
    if (a->score != b->score) {
        return a->score > b->score ? -1 : 1;
    }
    return a->deaths != b->deaths ? (int)a->deaths - (int)b->deaths : a->entry.slot - b->entry.slot;
}

void frame_rank_seats(ReplayFrame *frame) {
    qsort(frame->seats, frame->counts[TABLE_SEATS], sizeof *frame->seats, compare_seats);
}
