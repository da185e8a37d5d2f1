#include "sim/world/collision.h"

#include "sim/world/bodies.h"

static inline Rect sweep_bounds(const Sweep *sweep) {
    return rect_grow(rect_spanning(sweep->from, sweep->to), shape_reach_px(sweep->shape));
}

Body *collision_first(const World *world, const Mover *mover) {
    const Rect bounds = sweep_bounds(&mover->sweep);
    BodyQuery query;
    bodies_query(&query, world, mover->meets, rect_grow(bounds, mover->rewind_px));
    Body *first = NULL;
    float first_when = INFINITY;
    for (Body *body; (body = bodies_next(&query)) != NULL;) {
        Sweep sweep;
        float when = 0;
        if (!sides_are_friendly(mover->side, body->side) &&
            !(body->is_dodging && mover->can_be_dodged) &&
            bodies_sweep(world, body, mover->rewind_ticks, &sweep) &&
            rect_overlaps(bounds, sweep_bounds(&sweep)) &&
            sweeps_meet(&mover->sweep, &sweep, &when) && when < first_when &&
            (when > 0 || !mover->only_entering)) {
            first = body;
            first_when = when;
        }
    }
    return first;
}
