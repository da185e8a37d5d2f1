#include "sim/view/view.h"

#include <assert.h>
#include <stddef.h>

#include "base/hash.h"

static_assert(sizeof(BodyView) == 36 && sizeof(Launch) == 24, "views are hashed as bytes");

const BodyView *view_find(const View *view, uint16_t index) {
    const BodyView *body = view->bodies;
    for (uint32_t left = view->body_count; left > 1; left -= left / 2) {
        body += body[left / 2].index <= index ? left / 2 : 0;
    }
    return view->body_count > 0 && body->index == index ? body : NULL;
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
