// The launches of a view, as differences from an older view's. Each is sent once; after that, only
// which of its shots still fly.
#include "protocol/view_delta.h"

#include <assert.h>

#include "protocol/list_edit.h"

static_assert((int)VIEW_MAX_LAUNCHES <= (int)LIST_MAX_ENTRIES, "an edit can hold every launch");

// No shot lives this long under any rules. It bounds what a client can be asked to simulate.
enum { OLDEST_LAUNCH_TICKS = 8192 };

// Shots only end, and mostly one or two between a baseline and its snapshot. So those are listed,
// unless a bit for each shot is shorter.
static void serialize_alive(BitStream *stream, const ShotSpec *spec, Launch *launch,
                            uint32_t guess) {
    const uint32_t count = (uint32_t)spec->count;
    uint32_t changed = launch->alive ^ guess;
    if (!stream_bool(stream, changed != 0)) {
        launch->alive = guess;
        return;
    }
    const uint32_t listed_bits =
        (uint32_t)__builtin_popcount(changed) * (bit_length(count - 1) + 1);
    if (stream_bool(stream, listed_bits >= count)) {
        launch->alive = stream_bits(stream, launch->alive, count);
        return;
    }
    launch->alive = guess;
    do {
        launch->alive ^=
            1U << stream_uint(stream, (uint32_t)__builtin_ctz(changed | 1U << 31), count - 1);
        changed &= changed - 1;
    } while (stream_bool(stream, changed != 0));
}

// Where the shooter was at the launch, by its velocity now.
static int32_t backtrack(int32_t units, int32_t velocity, int32_t age_ticks, int32_t units_per_px) {
    return units * LAUNCH_UNITS_PER_PX / units_per_px -
           velocity * age_ticks * LAUNCH_UNITS_PER_PX / VIEW_VELOCITY_UNITS;
}

static void serialize_from_body(BitStream *stream, Launch *launch, const BodyView *shooter) {
    const BodyPrecision *precision = &body_specs[shooter->kind].precision;
    const int32_t age_ticks = clamp_int(tick_diff(shooter->sampled, launch->tick), -16, 16);
    const uint32_t drift = bit_length((uint32_t)(age_ticks < 0 ? -age_ticks : age_ticks));
    const uint32_t place_bits = drift < 2 ? 0 : 2 * drift - 3;
    launch->source = shooter->index;
    launch->team = shooter->team;
    launch->x = (uint16_t)stream_near(
        stream, launch->x, backtrack(shooter->x, shooter->vx, age_ticks, precision->units_per_px),
        place_bits);
    launch->y = (uint16_t)stream_near(
        stream, launch->y, backtrack(shooter->y, shooter->vy, age_ticks, precision->units_per_px),
        place_bits);
    launch->heading =
        stream_near_angle(stream, launch->heading,
                          (uint32_t)shooter->aim << (LAUNCH_HEADING_BITS - precision->aim_bits),
                          LAUNCH_HEADING_BITS, 3 + drift / 2);
}

static void serialize_from_nowhere(BitStream *stream, Launch *launch, Vec2 focus) {
    const Vec2 near = vec2_scale(focus, LAUNCH_UNITS_PER_PX);
    launch->source = (uint16_t)stream_varuint(stream, launch->source, 6);
    launch->team = (uint8_t)stream_uint(stream, launch->team, TEAM_COUNT - 1);
    launch->x = (uint16_t)stream_near(stream, launch->x, (int32_t)near.x, 12);
    launch->y = (uint16_t)stream_near(stream, launch->y, (int32_t)near.y, 11);
    launch->heading = stream_bits(stream, launch->heading, LAUNCH_HEADING_BITS);
}

// `later_tick` is that of the launch after it, or of the view.
static void serialize_newcomer(BitStream *stream, const Arena *arena, const View *view,
                               Launch *launch, Tick later_tick) {
    launch->tick = later_tick - stream_varuint(stream, later_tick - launch->tick, 0);
    launch->kind = stream_bool(stream, launch->kind != arena->usual_shot)
                       ? (uint8_t)stream_uint(stream, launch->kind, SHOT_KIND_COUNT - 1)
                       : (uint8_t)arena->usual_shot;

    const BodyView *shooter = stream->reading ? NULL : view_find(view, launch->source);
    const bool is_usable =
        shooter != NULL && shooter->team == launch->team && launch->kind != SHOT_REAIMED;
    const uint32_t place =
        stream_uint(stream, is_usable ? (uint32_t)(shooter - view->bodies) : view->body_count,
                    view->body_count);
    if (place < view->body_count) {
        serialize_from_body(stream, launch, &view->bodies[place]);
    } else {
        serialize_from_nowhere(stream, launch, view_focus(view));
    }
    const ShotSpec *spec = &arena->shots[launch->kind];
    if (spec->law.edges != 0) {
        launch->box_x =
            (uint16_t)stream_near(stream, launch->box_x, (int32_t)view->match.box_x_px, 0);
        launch->box_y =
            (uint16_t)stream_near(stream, launch->box_y, (int32_t)view->match.box_y_px, 0);
    }
    serialize_alive(stream, spec, launch, launch_all_alive(spec));
    stream_require(stream, view->tick - launch->tick <= OLDEST_LAUNCH_TICKS &&
                               (launch->source < MAX_PLAYERS || !launch_is_players(launch)));
}

// A lone shot that ends leaves the list, so it needs no bit of its own while it flies.
static bool can_change_into(const Arena *arena, const Launch *old, const Launch *launch) {
    return old->team == launch->team &&
           (old->alive == launch->alive || arena->shots[launch->kind].count > 1);
}

static void pair_up(const Arena *arena, const View *base, const View *view, ListEdit *edit) {
    const Launch *old = base->launches;
    const Launch *const end = old + base->launch_count;
    edit->count = view->launch_count;
    for (uint32_t i = 0; i < view->launch_count; i++) {
        const Launch *launch = &view->launches[i];
        bool is_known = old != end && memcmp(old, launch, sizeof *old) == 0;
        if (!is_known) {
            int32_t order = -1;
            while (old != end && (order = launch_compare(old, launch)) < 0) {
                old++;
            }
            is_known = order == 0 && can_change_into(arena, old, launch);
        }
        edit->sources[i] = is_known ? (uint16_t)(old++ - base->launches) : LIST_NEW_ENTRY;
    }
}

static void serialize_each(BitStream *stream, const Arena *arena, const View *base, View *view,
                           const ListEdit *edit) {
    for (uint32_t i = edit->count; i-- > 0 && !stream->failed;) {
        Launch *launch = &view->launches[i];
        if (edit->sources[i] == LIST_NEW_ENTRY) {
            if (stream->reading) {
                *launch = (Launch){0};
            }
            serialize_newcomer(stream, arena, view, launch,
                               i + 1 < edit->count ? launch[1].tick : view->tick);
            continue;
        }
        const Launch *old = &base->launches[edit->sources[i]];
        if (stream->reading) {
            *launch = *old;
        }
        if (arena->shots[old->kind].count > 1) {
            serialize_alive(stream, &arena->shots[old->kind], launch, old->alive);
        }
    }
}

STREAM_HOT void view_delta_launches(BitStream *stream, const Arena *arena, const View *base,
                                    View *view) {
    ListEdit edit;
    if (!stream->reading) {
        pair_up(arena, base, view, &edit);
    }
    list_edit_serialize(stream, base->launch_count, &edit);
    view->launch_count = edit.count;
    stream_specialise(stream, serialize_each, arena, base, view, &edit);
}
