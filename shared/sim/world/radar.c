#include "sim/world/radar.h"

#include "sim/world/bodies.h"

enum { REFRESH_TICKS = TICKS_PER_S / 2, FOE_BLIPS = 10 };

typedef struct {
    const Body *body;
    float distance_squared;
} Contact;

// The nearest few so far, nearest first.
typedef struct {
    Contact contacts[RADAR_MAX_BLIPS];
    int32_t count, limit;
} Shortlist;

static void consider(Shortlist *list, Contact contact) {
    int32_t place = list->count;
    for (; place > 0 && list->contacts[place - 1].distance_squared > contact.distance_squared;
         place--) {
        if (place < list->limit) {
            list->contacts[place] = list->contacts[place - 1];
        }
    }
    if (place < list->limit) {
        list->contacts[place] = contact;
        list->count = min_int(list->count + 1, list->limit);
    }
}

static void add_blip(Radar *radar, const Body *body, BlipKind kind) {
    const Vec2 position = body->pose.position;
    radar->blips[radar->count++] =
        (Blip){(uint16_t)(max_float(position.x, 0) / BLIP_UNIT_PX),
               (uint16_t)(max_float(position.y, 0) / BLIP_UNIT_PX), (uint16_t)kind};
}

// Looks further and further out until it has `limit` of them, or has seen the whole layer.
static void add_nearest(World *world, const Body *viewer, Rect seen, Layer layer, BlipKind kind,
                        int32_t limit) {
    Shortlist list = {.limit = limit};
    bool is_done = limit == 0 || world->grids[layer].count == 0;
    for (int32_t beyond_px = 400; !is_done; beyond_px *= 2) {
        const Rect area = rect_grow(seen, (float)beyond_px);
        list.count = 0;
        BodyQuery query;
        bodies_query(&query, world, LAYER_BIT(layer), area);
        for (const Body *body; (body = bodies_next(&query)) != NULL;) {
            if (!rect_contains(seen, body->pose.position) && !body_is_boss(body->kind) &&
                sides_are_friendly(viewer->side, body->side) == (kind != BLIP_FOE)) {
                consider(&list, (Contact){body, vec2_distance_squared(body->pose.position,
                                                                      viewer->pose.position)});
            }
        }
        is_done = list.count == limit || grid_is_within(&world->grids[layer], area);
    }
    for (int32_t i = 0; i < list.count; i++) {
        add_blip(&world->players[viewer->id.index].radar, list.contacts[i].body, kind);
    }
}

static void refresh(World *world, const Body *viewer) {
    const ModeSpec *mode = world->arena->traits;
    const Rect seen =
        rect_grow(map_camera(&world->arena->map, viewer->pose.position), VIEW_MARGIN_PX);
    Radar *radar = &world->players[viewer->id.index].radar;
    *radar = (Radar){0};
    const Body *boss = bodies_get(world, world->boss.id);
    if (boss != NULL && !rect_contains(seen, boss->pose.position)) {
        add_blip(radar, boss, BLIP_BOSS);
    }
    const int32_t foes_end = radar->count + FOE_BLIPS;
    add_nearest(world, viewer, seen, LAYER_ENEMIES, BLIP_FOE, FOE_BLIPS);
    if (mode_has_rivals(mode)) {
        add_nearest(world, viewer, seen, LAYER_PLAYER, BLIP_FOE, foes_end - radar->count);
    }
    add_nearest(world, viewer, seen, LAYER_WRECKS, BLIP_WRECK, 2);
    if (mode->sides != SIDES_EACH_ALONE) {
        add_nearest(world, viewer, seen, LAYER_PLAYER, BLIP_FRIEND, RADAR_MAX_BLIPS - radar->count);
    }
}

void radar_step(World *world) {
    for (uint32_t n = world->tick % REFRESH_TICKS; n < world->player_count; n += REFRESH_TICKS) {
        const Body *viewer = &world->bodies[world->active_slots[n]];
        if (viewer->live) {
            refresh(world, viewer);
        }
    }
}
