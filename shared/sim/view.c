#include "sim/view.h"

#include <assert.h>
#include <stddef.h>

#include "base/hash.h"

static_assert(sizeof(BodyView) == 36 && sizeof(Launch) == 24, "views are hashed as bytes");

const BodyPrecision body_precisions[BODY_KIND_COUNT] = {
    [BODY_PLANE] = {2, 6, 7},  [BODY_PLAYER_TANK] = {2, 5, 7}, [BODY_WRECK] = {2, 6, 0},
    [BODY_TANK] = {4, 7, 9},   [BODY_TOWER] = {2, 0, 9},       [BODY_LAUNCHER] = {4, 0, 9},
    [BODY_BOSS] = {2, 0, 7},   [BODY_MISSILE] = {8, 12, 0},    [BODY_SEEKER] = {8, 8, 0},
    [BODY_PICKUP] = {1, 0, 0},
};

const BodyView *view_find(const View *view, uint16_t index) {
    uint32_t low = 0;
    for (uint32_t high = view->body_count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (view->bodies[middle].index < index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < view->body_count && view->bodies[low].index == index ? &view->bodies[low] : NULL;
}

Vec2 view_focus(const View *view) {
    const BodyView *followed = view_find(view, view->followed);
    if (view->alive) {
        return view->vehicle.position;
    }
    return followed ? body_view_position(followed)
                    : (Vec2){(float)view->focus_x_px, (float)view->focus_y_px};
}

uint64_t view_hash(const View *view) {
    uint64_t hash = hash_bytes(0, view, offsetof(View, bodies));
    hash = hash_bytes(hash, view->bodies, view->body_count * sizeof *view->bodies);
    return hash_bytes(hash, view->launches, view->launch_count * sizeof *view->launches);
}
