#include "server/core/snapshot_budget.h"

#include "protocol/view_delta.h"
#include "sim/world/selection.h"

enum { CANDIDATES = VIEW_MAX_BODIES + VIEW_MAX_LAUNCHES, PX_PER_RANK = 32 };
// In ranks: what being harmless costs, what each tick of waiting earns, and a newcomer's head
// start.
enum { HARMLESS = 24, PER_TICK_WAITED = 3, NEWCOMER_TICKS = 6, BASE_RANK = 64 };
enum { LONG_WAIT_RANKS = 24 };

typedef struct {
    Side side;
    Vec2 focus;
    uint32_t count;
    uint32_t items[CANDIDATES]; // a body's place, or VIEW_MAX_BODIES plus a launch's
    uint8_t ranks[CANDIDATES];
    bool is_sent[CANDIDATES];
} Queue;

// A long wait earns more slowly, since bodies that reach the best rank are tied and take no turns.
static inline int32_t ranks_earned(int32_t waited_ticks) {
    const int32_t ticks = min_int(waited_ticks, 1000);
    return min_int(PER_TICK_WAITED * ticks, LONG_WAIT_RANKS + ticks);
}

static inline void enqueue(Queue *queue, uint32_t item, Side side, Vec2 position,
                           int32_t waited_ticks) {
    const float distance_px =
        fabsf(position.x - queue->focus.x) + fabsf(position.y - queue->focus.y);
    const int32_t rank = BASE_RANK + (int32_t)(distance_px * (1.0F / PX_PER_RANK)) -
                         ranks_earned(waited_ticks) +
                         (sides_are_friendly(queue->side, side) ? HARMLESS : 0);
    const bool is_own = side.owner == queue->side.owner && side.owner != NO_INDEX;
    queue->items[queue->count] = item;
    queue->ranks[queue->count++] = is_own ? 0 : (uint8_t)clamp_int(rank, 1, URGENCY_LEVELS - 1);
}

static void enqueue_bodies(Queue *queue, const View *base, const View *view,
                           const BodyView **olds) {
    uint32_t old = 0;
    for (uint32_t i = 0; i < view->body_count; i++) {
        const BodyView *body = &view->bodies[i];
        while (old < base->body_count && base->bodies[old].index < body->index) {
            old++;
        }
        olds[i] = old < base->body_count && view_delta_same_body(&base->bodies[old], body)
                      ? &base->bodies[old]
                      : NULL;
        const int32_t waited_ticks =
            olds[i] ? tick_diff(base->tick, olds[i]->sampled) : NEWCOMER_TICKS;
        if (body->sampled == view->tick) {
            enqueue(queue, i, body_view_side(body), body_view_position(body), waited_ticks);
        }
    }
}

static void enqueue_launches(Queue *queue, const View *base, const View *view) {
    uint32_t old = 0;
    for (uint32_t i = 0; i < view->launch_count; i++) {
        const Launch *launch = &view->launches[i];
        int32_t order = -1;
        while (old < base->launch_count &&
               (order = launch_compare(&base->launches[old], launch)) < 0) {
            old++;
        }
        if (order == 0) {
            queue->is_sent[VIEW_MAX_BODIES + i] = true;
            old++;
            continue;
        }
        // Waiting earns a bullet nothing, as it is soon gone. Shells and patterns must be dodged.
        const int32_t waited_ticks =
            shot_kind_is_bullet((ShotKind)launch->kind) ? 0 : 4 * NEWCOMER_TICKS;
        enqueue(queue, VIEW_MAX_BODIES + i, launch_side(launch), launch_origin(launch),
                waited_ticks);
    }
}

uint32_t snapshot_budget_apply(const View *base, View *view, uint32_t allowance) {
    Queue queue = {.side = {(Team)view->own.team, view->followed}, .focus = view_focus(view)};
    const BodyView *olds[VIEW_MAX_BODIES];
    enqueue_bodies(&queue, base, view, olds);
    enqueue_launches(&queue, base, view);
    const uint32_t fresh = selection_keep(queue.items, queue.ranks, queue.count, allowance);
    for (uint32_t i = 0; i < fresh; i++) {
        queue.is_sent[queue.items[i]] = true;
    }

    uint16_t bodies = 0;
    for (uint32_t i = 0; i < view->body_count; i++) {
        const BodyView *kept = queue.is_sent[i] ? &view->bodies[i] : olds[i];
        if (kept != NULL) {
            view->bodies[bodies++] = *kept;
        }
    }
    view->body_count = bodies;
    uint32_t launches = 0;
    for (uint32_t i = 0; i < view->launch_count; i++) {
        view->launches[launches] = view->launches[i];
        launches += queue.is_sent[VIEW_MAX_BODIES + i];
    }
    view->launch_count = launches;
    return fresh;
}
