#include "tests/match/witness.h"

#include <stdlib.h>

#include "base/hash.h"
#include "base/memory.h"
#include "client/core/state.h"
#include "server/core/state.h"
#include "sim/world/state.h"

enum { SCREENS = 64, RECENT_EVENTS = 512, MOST_VOLLEYS = 4096 };
// A target this weak may be destroyed by bullets that the screen does not yet know have hit.
enum { DOOMED_HEALTH = 5 };
enum { WARNING_TICKS = 6, LONGEST_TELL_TICKS = 20 };
static const float eased_s = 0.65F; // first seen within half a second, and eased for a tenth
static const float well_inside_px = 3;

typedef struct {
    Tick tick;
    float share;
    Scene scene;
    View view;
} Screen;

struct Witness {
    Pilot *pilot;
    Testimony testimony;
    Screen screens[SCREENS];
    uint64_t recent_events[RECENT_EVENTS];
    uint32_t volley_count;
    Launch volleys[MOST_VOLLEYS]; // as of the tick before
    Tick last_hit_tick;
    uint32_t pending_bullets[SCREENS]; // by the tick at which they should hit
    uint32_t counted_keys[SCREENS];
};

static const Screen *screen_at(const Witness *witness, Tick tick) {
    const Screen *screen = &witness->screens[tick % SCREENS];
    return screen->tick == tick && screen->scene.alive ? screen : NULL;
}

static void count_events(Witness *witness) {
    Event event;
    while (client_poll_event(witness->pilot->client, &event)) {
        // Two bullets can hit one body on one tick, but the rest happen once.
        const uint64_t hash = hash_add(hash_add(event.tick, event.kind), event.subject);
        for (uint32_t i = 0;
             i < RECENT_EVENTS && event.kind != EVENT_HIT && event.kind != EVENT_PICKUP; i++) {
            witness->testimony.doubled_events += witness->recent_events[i] == hash;
        }
        witness->recent_events[witness->testimony.events++ % RECENT_EVENTS] = hash;
    }
}

// Where two things drawn on one screen will be a tick later, as the eye extrapolates.
static Sweep next_step(Shape shape, float heading_rad, Vec2 position, Vec2 velocity) {
    return (Sweep){shape, heading_rad, position, vec2_along(position, velocity, TICK_S)};
}

static void note_bullets_on_target(Witness *witness, const Screen *screen, const Arena *arena) {
    const Scene *scene = &screen->scene;
    for (const SceneShot *shot = scene->shots; shot < scene->shots + scene->shot_count; shot++) {
        uint32_t *counted = &witness->counted_keys[shot->key % SCREENS];
        const Shape core = {.radius_px = arena->shots[shot->kind].radius_px - well_inside_px};
        const Sweep bullet = next_step(core, 0, shot->position, shot->velocity);
        for (const SceneBody *body = scene->bodies; body < scene->bodies + scene->body_count;
             body++) {
            const Sweep target =
                next_step(arena->shapes[body->kind], 0, body->position, body->velocity);
            float when = 0;
            if (shot->kind == SHOT_GUN && shot->side.owner == scene->self &&
                *counted != shot->key && body->kind == BODY_PLAYER_TANK &&
                body->id.index != scene->self && !(body->flags & BODY_SHIELDED) &&
                body->health > DOOMED_HEALTH && sweeps_meet(&bullet, &target, &when)) {
                *counted = shot->key;
                witness->testimony.bullets_on_target++;
                witness->pending_bullets[(screen->tick + 2) % SCREENS]++;
            }
        }
    }
}

static void look(Pilot *pilot) {
    Witness *witness = pilot->setup.context;
    const Client *client = pilot->client;
    count_events(witness);
    if (client_state(client) == CLIENT_PLAYING && client->timing.is_synced) {
        Screen *screen = &witness->screens[client->predictor.newest_tick % SCREENS];
        screen->tick = client->predictor.newest_tick;
        screen->share = timing_predicted(&client->timing).share;
        screen->view = *client_view(client);
        client_scene(pilot->client, SCENE_FOR_EYES, &screen->scene);
        note_bullets_on_target(witness, screen, client_arena(client));
    }
}

static const SceneShot *find_shot(const Scene *scene, const Launch *launch, int32_t number,
                                  const Flight *flight) {
    const SceneShot *found = NULL;
    for (const SceneShot *shot = scene->shots; shot < scene->shots + scene->shot_count; shot++) {
        const bool matches = shot->kind == launch->kind && shot->number == number &&
                             vec2_distance(shot->muzzle, flight->muzzle) == 0;
        if (matches && (found == NULL || vec2_distance(shot->position, flight->previous) <
                                             vec2_distance(found->position, flight->previous))) {
            found = shot;
        }
    }
    return found;
}

static void compare_shots(Witness *witness, const World *world) {
    const Screen *screen = screen_at(witness, world->tick);
    for (const Volley *volley = world->volleys;
         screen && volley < world->volleys + world->volley_count; volley++) {
        for (uint32_t left = shot_kind_is_bullet(volley->launch.kind) ? 0 : volley->launch.alive;
             left; left &= left - 1) {
            const Flight *flight =
                &world->flights[volley->first_flight + (uint32_t)__builtin_ctz(left)];
            const SceneShot *shot =
                find_shot(&screen->scene, &volley->launch, __builtin_ctz(left), flight);
            const int32_t waited =
                shot_wait_ticks(&world->arena->shots[volley->launch.kind], __builtin_ctz(left));
            const float age_s = ((float)(flight->age_ticks - waited - 1) + screen->share) * TICK_S;
            if (shot != NULL && shot->age_s > eased_s && fabsf(shot->age_s - age_s) < TICK_S / 2) {
                const Vec2 truth =
                    vec2_lerp(flight->previous, flight->shot.position, screen->share);
                witness->testimony.shots_compared++;
                witness->testimony.worst_shot_error_px = fmax(
                    witness->testimony.worst_shot_error_px, vec2_distance(truth, shot->position));
            }
        }
    }
}

// What hit the pilot: a missile, or else one shot of a launch.
typedef struct {
    uint16_t missile;
    const Launch *launch;
    int32_t number;
    Flight flight;
    uint16_t generation;
    Tick launch_tick;
    Vec2 position;
    PlayerSlot shooter;
} Culprit;

static bool was_announced(const Screen *screen, const Culprit *culprit) {
    for (const BodyView *body = screen->view.bodies;
         body < screen->view.bodies + screen->view.body_count; body++) {
        if (body_view_will_launch(body) && body_view_launch_tick(body) == culprit->launch_tick) {
            return true;
        }
    }
    return false;
}

// An announced missile has no id of its own yet, so go by place.
static const SceneBody *find_missile(const Scene *scene, const Culprit *culprit) {
    const SceneBody *found = NULL;
    for (const SceneBody *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
        if (culprit->launch == NULL && body_is_homing(body->kind) &&
            (found == NULL || vec2_distance(body->position, culprit->position) <
                                  vec2_distance(found->position, culprit->position))) {
            found = body;
        }
    }
    return found;
}

static bool was_received(const Screen *screen, const Culprit *culprit) {
    for (uint32_t i = 0; culprit->launch != NULL && i < screen->view.launch_count; i++) {
        if (launch_compare(&screen->view.launches[i], culprit->launch) == 0) {
            return true;
        }
    }
    const BodyView *missile = view_find(&screen->view, culprit->missile);
    return (missile != NULL && missile->generation == culprit->generation) ||
           (culprit->launch == NULL && was_announced(screen, culprit));
}

static bool touches_before_next(const Screen *screen, const Screen *next, const Culprit *culprit,
                                const Arena *arena) {
    if (screen == NULL || next == NULL) {
        return false;
    }
    const Scene *scene = &screen->scene;
    const SceneBody *own = scene_find(scene, scene->self);
    const SceneBody *missile = find_missile(scene, culprit);
    const SceneShot *shot =
        culprit->launch ? find_shot(scene, culprit->launch, culprit->number, &culprit->flight)
                        : NULL;
    if (missile == NULL && shot == NULL) {
        return false;
    }
    const Sweep vehicle = {arena->shapes[own->kind], next->scene.vehicle.heading_rad, own->position,
                           next->scene.vehicle.position};
    const Sweep threat = missile
                             ? next_step(arena->shapes[missile->kind], missile->heading_rad,
                                         missile->position, missile->velocity)
                             : next_step((Shape){.radius_px = arena->shots[shot->kind].radius_px},
                                         0, shot->position, shot->velocity);
    float when = 0;
    return sweeps_meet(&vehicle, &threat, &when);
}

static bool shows_warning(const Screen *screen, const Culprit *culprit) {
    const Scene *scene = &screen->scene;
    const SceneBody *shooter = scene_find(scene, culprit->shooter);
    const bool sees_shooter = shooter != NULL && rect_contains(scene->camera, shooter->position);
    if (culprit->launch == NULL) {
        const SceneBody *missile = scene_find(scene, culprit->missile);
        return (shooter != NULL && shooter->target == scene->self) ||
               (missile != NULL && missile->id.generation == culprit->generation &&
                rect_contains(scene->camera, missile->position));
    }
    const SceneShot *shot = find_shot(scene, culprit->launch, culprit->number, &culprit->flight);
    return (sees_shooter && (shooter->flags & BODY_CHARGING) != 0) ||
           (shot != NULL && rect_contains(scene->camera, shot->position));
}

static void judge_warning(Witness *witness, const Culprit *culprit, const World *world) {
    const Tick launch_tick = culprit->launch ? culprit->launch->tick : culprit->launch_tick;
    const int32_t longest = tick_diff(world->tick, launch_tick) + LONGEST_TELL_TICKS;
    bool was_warned = false;
    for (int32_t ago = WARNING_TICKS; ago <= longest && !was_warned; ago++) {
        const Screen *screen = screen_at(witness, world->tick - (Tick)ago);
        was_warned = screen != NULL && shows_warning(screen, culprit);
    }
    ++*(was_warned ? &witness->testimony.hits_warned : &witness->testimony.hits_unwarned);
}

static void judge_hit(Witness *witness, const Culprit *culprit, const World *world) {
    const Screen *screen = screen_at(witness, world->tick);
    if (screen == NULL) {
        return;
    }
    judge_warning(witness, culprit, world);
    bool overlapped = false;
    for (Tick tick = world->tick - 1; tick != world->tick + 2; tick++) {
        overlapped =
            overlapped || touches_before_next(screen_at(witness, tick),
                                              screen_at(witness, tick + 1), culprit, world->arena);
    }
    Testimony *testimony = &witness->testimony;
    if (!was_received(screen, culprit)) {
        testimony->hits_unseen++;
    } else {
        ++*(overlapped ? &testimony->hits_overlapped : &testimony->hits_missed_on_screen);
    }
}

static uint32_t alive_now(const World *world, const Launch *launch) {
    for (uint32_t i = 0; i < world->volley_count; i++) {
        if (launch_compare(&world->volleys[i].launch, launch) == 0) {
            return world->volleys[i].launch.alive;
        }
    }
    return 0;
}

static void judge_shots_that_ended(Witness *witness, const World *world, const Body *own) {
    const Sweep vehicle = {world->arena->shapes[own->kind], own->pose.heading_rad, own->previous,
                           own->pose.position};
    for (const Launch *launch = witness->volleys; launch < witness->volleys + witness->volley_count;
         launch++) {
        const bool can_hit = !shot_kind_is_bullet(launch->kind) && !own->is_dodging &&
                             !sides_are_friendly(launch_side(launch), own->side);
        for (uint32_t ended = can_hit ? launch->alive & ~alive_now(world, launch) : 0; ended;
             ended &= ended - 1) {
            Culprit culprit = {NO_INDEX, launch, __builtin_ctz(ended),
                               .flight = flight_start(world->arena, launch, __builtin_ctz(ended))};
            culprit.shooter = launch_side(launch).owner;
            flight_advance(&culprit.flight, world->arena, launch, culprit.number,
                           tick_diff(world->tick, launch->tick));
            const Sweep shot = {{.radius_px = world->arena->shots[launch->kind].radius_px},
                                0,
                                culprit.flight.previous,
                                culprit.flight.shot.position};
            float when = 0;
            if (sweeps_meet(&shot, &vehicle, &when)) {
                judge_hit(witness, &culprit, world);
            }
        }
    }
}

// NULL unless the event is the end of a missile that nobody shot down, fired by `shooter`.
static const Body *missile_of_blast(const World *world, const Event *event, PlayerSlot shooter) {
    const bool is_blast = event < world->events + world->event_count &&
                          event->kind == EVENT_BLAST && event->actor == NO_INDEX;
    return is_blast && world->bodies[event->subject].side.owner == shooter
               ? &world->bodies[event->subject]
               : NULL;
}

static Culprit blame(const World *world, const Body *missile) {
    return (Culprit){.missile = missile->id.index,
                     .generation = missile->id.generation % VIEW_GENERATIONS,
                     .launch_tick = world->tick - (Tick)missile->age_ticks,
                     .position = missile->previous,
                     .shooter = missile->side.owner};
}

// A square hit comes just before its missile's blast, and a burst's hits come after it.
static void judge_missile(Witness *witness, const World *world, const Event *hit) {
    const Body *missile = missile_of_blast(world, hit + 1, hit->actor);
    if (missile != NULL && hypot(hit[1].x_px - hit->x_px, hit[1].y_px - hit->y_px) < 50) {
        const Culprit culprit = blame(world, missile);
        judge_hit(witness, &culprit, world);
        return;
    }
    const Event *before = hit;
    while (before > world->events && before->kind != EVENT_BLAST) {
        before--;
    }
    missile = hit->actor != NO_INDEX ? missile_of_blast(world, before, hit->actor) : NULL;
    if (missile != NULL && screen_at(witness, world->tick) != NULL) {
        const Culprit culprit = blame(world, missile);
        judge_warning(witness, &culprit, world);
    }
}

static void read_events(Witness *witness, const World *world, PlayerSlot slot) {
    bool was_hit = false;
    for (const Event *event = world->events; event < world->events + world->event_count; event++) {
        const bool is_hit = event->kind == EVENT_HIT || event->kind == EVENT_KILL;
        witness->last_hit_tick =
            is_hit && event->actor == slot ? world->tick : witness->last_hit_tick;
        if (event->kind == EVENT_HIT && event->subject == slot) {
            was_hit = true;
            judge_missile(witness, world, event);
        }
    }
    if (was_hit) {
        judge_shots_that_ended(witness, world, &world->bodies[slot]);
    }
}

static void cross_examine(Match *match) {
    Witness *witness = match->context;
    const World *world = match->server->world;
    const PlayerSlot slot = client_slot(witness->pilot->client);
    if (world_has_player(world, slot)) {
        compare_shots(witness, world);
        read_events(witness, world, slot);
    }
    uint32_t *pending = &witness->pending_bullets[world->tick % SCREENS];
    witness->testimony.bullets_confirmed +=
        tick_diff(world->tick, witness->last_hit_tick) <= 3 ? *pending : 0;
    *pending = 0;
    witness->volley_count = min_uint(world->volley_count, MOST_VOLLEYS);
    for (uint32_t i = 0; i < witness->volley_count; i++) {
        witness->volleys[i] = world->volleys[i].launch;
    }
}

Witness *witness_join(Match *match, PilotSetup setup) {
    Witness *witness = memory_alloc(1, sizeof *witness);
    setup.after_update = look;
    setup.context = witness;
    witness->pilot = match_join(match, setup);
    match->after_tick = cross_examine;
    match->context = witness;
    return witness;
}

Pilot *witness_pilot(const Witness *witness) {
    return witness->pilot;
}

Testimony witness_finish(Witness *witness) {
    const Testimony testimony = witness->testimony;
    witness->pilot->setup.after_update = NULL;
    witness->pilot->match->after_tick = NULL;
    free(witness);
    return testimony;
}
