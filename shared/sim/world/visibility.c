#include "sim/world/visibility.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "sim/world/body_view.h"
#include "sim/world/selection.h"

// Clients draw shells and patterns ahead of the snapshot, so these are sent before they get there.
static const float shot_lookahead_s = 0.4F;
// Bullets are drawn behind it, and nobody dodges them.
enum { BULLET_MARGIN_PX = 48 };
// In a game no larger than this, everyone hears of every kill.
enum { KILL_FEED_PLAYERS = 32, RANK_STEP_PX = 24, FAR_RANK = URGENCY_LEVELS / 2 - 2 };

// All that ranking needs of a body or launch. In a crowd every viewer ranks thousands.
typedef struct {
    int16_t x, y;  // in RANK_STEP_PX
    uint16_t side; // equal for friends
    PlayerSlot owner;
} RankKey;

struct Visibility {
    const World *world;
    bool is_indexed;      // on many ticks nobody looks, so the first who does builds the grids
    BodyView *body_views; // by body index
    RankKey *body_keys, *volley_keys;
    Grid bodies, bullets, shells, events; // `shells` has every volley that is not of bullets
    Event *recent_events;
    uint32_t recent_count;
    uint32_t *found;
    uint8_t *ranks;
    uint64_t *marks;      // a bit per candidate, to put them in order; all clear between uses
    uint64_t *used_marks; // a bit per word of those
};

Visibility *visibility_create(const World *world) {
    const uint32_t events = VISIBILITY_EVENT_TICKS * world->event_capacity;
    const uint32_t most =
        max_uint(max_uint(world->body_capacity, world->volley_capacity), events) + 1;
    Visibility *visibility = memory_alloc(1, sizeof *visibility);
    *visibility = (Visibility){.world = world,
                               .body_views = memory_alloc(world->body_capacity, sizeof(BodyView)),
                               .body_keys = memory_alloc(world->body_capacity, sizeof(RankKey)),
                               .volley_keys = memory_alloc(world->volley_capacity, sizeof(RankKey)),
                               .bodies = grid_create(world->body_capacity),
                               .bullets = grid_create(world->volley_capacity),
                               .shells = grid_create(world->volley_capacity),
                               .events = grid_create(events),
                               .recent_events = memory_alloc(events, sizeof(Event)),
                               .found = memory_alloc(most, sizeof(uint32_t)),
                               .ranks = memory_alloc(most, sizeof(uint8_t)),
                               .marks = memory_alloc(most / 64 + 1, sizeof(uint64_t)),
                               .used_marks = memory_alloc(most / 4096 + 1, sizeof(uint64_t))};
    return visibility;
}

void visibility_destroy(Visibility *visibility) {
    if (visibility == NULL) {
        return;
    }
    grid_destroy(&visibility->bodies);
    grid_destroy(&visibility->bullets);
    grid_destroy(&visibility->shells);
    grid_destroy(&visibility->events);
    free(visibility->body_views);
    free(visibility->body_keys);
    free(visibility->volley_keys);
    free(visibility->found);
    free(visibility->ranks);
    free(visibility->marks);
    free(visibility->used_marks);
    free(visibility->recent_events);
    free(visibility);
}

static RankKey rank_key_of(Vec2 position, Side side) {
    return (RankKey){(int16_t)(position.x * (1.0F / RANK_STEP_PX)),
                     (int16_t)(position.y * (1.0F / RANK_STEP_PX)),
                     (uint16_t)(side.team == TEAM_NONE ? side.owner : MAX_PLAYERS + side.team),
                     side.owner};
}

// How far beyond the view's margin a body still matters.
static float body_reach_px(const Rules *rules, BodyKind kind) {
    const BodySpec *spec = &body_specs[kind];
    if (spec->missile.is_sent_early) {
        return min_float(quantity_value(spec->missile.speed, rules) * shot_lookahead_s / 2, 300);
    }
    const float light_px =
        body_has_searchlight(kind) ? quantity_value(spec->enemy.range_px, rules) : 0;
    return max_float(light_px - VIEW_MARGIN_PX, 0);
}

static void index_bodies(Visibility *visibility) {
    const World *world = visibility->world;
    float reaches_px[BODY_KIND_COUNT];
    for (BodyKind kind = 0; kind < BODY_KIND_COUNT; kind++) {
        reaches_px[kind] = body_reach_px(&world->arena->rules, kind);
    }
    grid_clear(&visibility->bodies);
    for (uint32_t index = 0; index < world->unused_from; index++) {
        const Body *body = &world->bodies[index];
        if (body->live) {
            const float reach_px = reaches_px[body->kind];
            visibility->body_views[index] = body_view_of(world, body);
            visibility->body_keys[index] = rank_key_of(body->pose.position, body->side);
            grid_add(&visibility->bodies, rect_around(body->pose.position, reach_px, reach_px),
                     index);
        }
    }
    grid_build(&visibility->bodies);
}

static void index_volleys(Visibility *visibility) {
    const World *world = visibility->world;
    grid_clear(&visibility->bullets);
    grid_clear(&visibility->shells);
    for (uint32_t i = 0; i < world->volley_count; i++) {
        const Volley *volley = &world->volleys[i];
        const ShotSpec *spec = &world->arena->shots[volley->launch.kind];
        const float speed = spec->law.acceleration > 0 ? spec->law.max_speed : spec->speed;
        // By where it started, which does not change, so that the choice does not flicker.
        visibility->volley_keys[i] =
            rank_key_of(launch_origin(&volley->launch), launch_side(&volley->launch));
        if (spec->layer == LAYER_BULLETS) {
            grid_add(&visibility->bullets, volley->bounds, i);
        } else {
            grid_add(&visibility->shells, rect_grow(volley->bounds, speed * shot_lookahead_s), i);
        }
    }
    grid_build(&visibility->bullets);
    grid_build(&visibility->shells);
}

static void remember_events(Visibility *visibility) {
    const World *world = visibility->world;
    Event *events = visibility->recent_events;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < visibility->recent_count; i++) {
        const int32_t age_ticks = tick_diff(world->tick, events[i].tick);
        events[kept] = events[i];
        kept += age_ticks > 0 && age_ticks < VISIBILITY_EVENT_TICKS;
    }
    memcpy(events + kept, world->events, world->event_count * sizeof *events);
    visibility->recent_count = kept + world->event_count;
}

static void index_events(Visibility *visibility) {
    const World *world = visibility->world;
    grid_clear(&visibility->events);
    for (uint32_t i = 0; i < visibility->recent_count; i++) {
        const Event *event = &visibility->recent_events[i];
        const bool is_kill = event->kind == EVENT_KILL || event->kind == EVENT_REVIVE;
        float reach_px = is_kill ? VIEW_MARGIN_PX : 0;
        if (event->kind == EVENT_WAVE || (is_kill && world->player_count <= KILL_FEED_PLAYERS)) {
            reach_px = MAP_MAX_SIDE * TILE_PX;
        }
        grid_add(&visibility->events,
                 rect_around((Vec2){event->x_px, event->y_px}, reach_px, reach_px), i);
    }
    grid_build(&visibility->events);
}

void visibility_update(Visibility *visibility) {
    remember_events(visibility);
    visibility->is_indexed = false;
}

static void ensure_indexed(Visibility *visibility) {
    if (!visibility->is_indexed) {
        index_bodies(visibility);
        index_volleys(visibility);
        index_events(visibility);
        visibility->is_indexed = true;
    }
}

void visibility_choose_watched(const Visibility *visibility, Viewer *viewer, int32_t step) {
    const World *world = visibility->world;
    const bool stays_down = world->arena->traits->leaves_wrecks;
    if (viewer->self != NO_INDEX && (!stays_down || player_has_vehicle(world, viewer->self))) {
        viewer->watched = NO_INDEX;
        return;
    }
    // A player who respawns is back in a moment, so stay with them.
    const bool is_worth_it = stays_down ? player_has_vehicle(world, viewer->watched)
                                        : world_has_player(world, viewer->watched);
    if ((is_worth_it && step == 0) || world->layer_counts[LAYER_PLAYER] == 0) {
        return;
    }
    const uint32_t slots = world->player_slots;
    uint32_t slot = viewer->watched < slots ? viewer->watched : viewer->self % slots;
    do {
        slot = (slot + (step < 0 ? slots - 1 : 1)) % slots;
    } while (!player_has_vehicle(world, (PlayerSlot)slot));
    viewer->watched = (PlayerSlot)slot;
}

static PlayerSlot followed_by(const World *world, Viewer viewer) {
    const bool watches =
        !player_has_vehicle(world, viewer.self) && world_has_player(world, viewer.watched);
    return watches ? viewer.watched : viewer.self;
}

// A destroyed tank's camera stays where it fell.
static Vec2 focus_of(const World *world, PlayerSlot followed) {
    const bool has_played =
        followed < world->player_slots &&
        (world->bodies[followed].live ||
         (world->players[followed].present && world->bodies[followed].id.generation > 0));
    return has_played ? world->bodies[followed].pose.position
                      : rect_centre(map_bounds(&world->arena->map));
}

static uint8_t rank_of(bool is_urgent, RankKey key, RankKey viewer) {
    const int32_t steps = min_int(abs(key.x - viewer.x) + abs(key.y - viewer.y), FAR_RANK);
    return (uint8_t)(1 + steps + FAR_RANK * !is_urgent);
}

// Sorts `found` through a bit set. A view's few items are scattered over it, so a second set says
// which words are in use, and the loop takes one item a turn with no branch to mispredict.
static void put_in_order(Visibility *visibility, uint32_t count) {
    uint64_t *marks = visibility->marks;
    uint64_t *used = visibility->used_marks;
    uint32_t *found = visibility->found;
    for (uint32_t i = 0; i < count; i++) {
        marks[found[i] / 64] |= UINT64_C(1) << found[i] % 64;
        used[found[i] / 4096] |= UINT64_C(1) << found[i] / 64 % 64;
    }
    for (uint32_t block = 0; found < visibility->found + count; block++) {
        for (uint64_t words = used[block]; words != 0;) {
            const uint32_t word = block * 64 + (uint32_t)__builtin_ctzll(words);
            const uint64_t bits = marks[word];
            *found++ = word * 64 + (uint32_t)__builtin_ctzll(bits);
            marks[word] = bits & (bits - 1);
            words &= words - (marks[word] == 0);
        }
        used[block] = 0;
    }
}

// Keeps the viewer's own of `found`, then threats, then the rest, the nearest of each first.
static uint32_t choose(Visibility *visibility, const RankKey *keys, RankKey viewer, uint32_t count,
                       uint32_t limit) {
    const uint32_t *found = visibility->found;
    uint8_t *ranks = visibility->ranks;
    const uint32_t own = viewer.owner == NO_INDEX ? UINT32_MAX : viewer.owner;
    for (uint32_t i = 0; count > limit && i < count; i++) {
        const RankKey key = keys[found[i]];
        ranks[i] = key.owner == own ? 0 : rank_of(key.side != viewer.side, key, viewer);
    }
    count = selection_keep(visibility->found, ranks, count, limit);
    put_in_order(visibility, count);
    return count;
}

static void extract_bodies(Visibility *visibility, RankKey viewer, Rect area, View *view) {
    const uint32_t found = grid_query(&visibility->bodies, area, visibility->found);
    const uint32_t count =
        choose(visibility, visibility->body_keys, viewer, found, VIEW_MAX_BODIES);
    for (uint32_t i = 0; i < count; i++) {
        view->bodies[i] = visibility->body_views[visibility->found[i]];
    }
    view->body_count = (uint16_t)count;
}

static void extract_launches(Visibility *visibility, RankKey viewer, Rect area, View *view) {
    const Rect bullet_area = rect_grow(area, BULLET_MARGIN_PX - VIEW_MARGIN_PX);
    uint32_t found = grid_query(&visibility->bullets, bullet_area, visibility->found);
    found += grid_query(&visibility->shells, area, visibility->found + found);
    const uint32_t count =
        choose(visibility, visibility->volley_keys, viewer, found, VIEW_MAX_LAUNCHES);
    const Volley *volleys = visibility->world->volleys;
    for (uint32_t i = 0; i < count; i++) {
        view->launches[i] = volleys[visibility->found[i]].launch;
    }
    view->launch_count = count;
}

void visibility_extract(Visibility *visibility, Viewer viewer, View *view) {
    ensure_indexed(visibility);
    const World *world = visibility->world;
    const PlayerSlot followed = followed_by(world, viewer);
    const bool follows = world_has_player(world, followed);
    const bool alive = player_has_vehicle(world, viewer.self);
    const Vec2 focus = focus_of(world, followed);
    const bool focus_is_body = follows && world->bodies[followed].live;

    view->tick = world->tick;
    view->self = viewer.self;
    view->followed = followed;
    view->alive = alive;
    view->focus_x_px = focus_is_body ? 0 : (uint32_t)focus.x;
    view->focus_y_px = focus_is_body ? 0 : (uint32_t)focus.y;
    view->vehicle = alive ? world->players[viewer.self].vehicle : (Vehicle){0};
    view->own = world_has_player(world, viewer.self) ? world->players[viewer.self].status
                                                     : (OwnStatus){.lock = NO_INDEX};
    view->match = world->status;
    view->objectives = world->objectives;
    view->radar = follows ? world->players[followed].radar : (Radar){0};

    const Side side = {follows ? (Team)world->players[followed].status.team : TEAM_NONE, followed};
    const Rect area = rect_grow(map_camera(&world->arena->map, focus), VIEW_MARGIN_PX);
    extract_bodies(visibility, rank_key_of(focus, side), area, view);
    extract_launches(visibility, rank_key_of(focus, side), area, view);
}

static bool concerns(const Event *event, PlayerSlot slot) {
    return event->kind == EVENT_WAVE || event->subject == slot || event->actor == slot;
}

uint32_t visibility_events(Visibility *visibility, Viewer viewer, int32_t ticks, Event *events,
                           uint32_t capacity) {
    ensure_indexed(visibility);
    const World *world = visibility->world;
    const PlayerSlot followed = followed_by(world, viewer);
    const Vec2 focus = focus_of(world, followed);
    const Rect area = rect_grow(map_camera(&world->arena->map, focus), TILE_PX);
    const uint32_t found = grid_query(&visibility->events, area, visibility->found);
    uint32_t count = 0;
    for (uint32_t i = 0; i < found; i++) {
        visibility->found[count] = visibility->found[i];
        count +=
            tick_diff(world->tick, visibility->recent_events[visibility->found[i]].tick) < ticks;
    }
    if (count > capacity) {
        for (uint32_t i = 0; i < count; i++) {
            const Event *event = &visibility->recent_events[visibility->found[i]];
            const RankKey key = rank_key_of((Vec2){event->x_px, event->y_px}, (Side){0});
            visibility->ranks[i] =
                concerns(event, followed)
                    ? 0
                    : rank_of(event->kind != EVENT_HIT, key, rank_key_of(focus, (Side){0}));
        }
        count = selection_keep(visibility->found, visibility->ranks, count, capacity);
    }
    put_in_order(visibility, count);
    for (uint32_t i = 0; i < count; i++) {
        events[i] = visibility->recent_events[visibility->found[i]];
    }
    return count;
}
