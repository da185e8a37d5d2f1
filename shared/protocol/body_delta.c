// The bodies of a view, as differences from an older view's.
#include "protocol/view_delta.h"

#include <assert.h>

#include "protocol/list_edit.h"
#include "sim/motion/homing.h"

static_assert((int)VIEW_MAX_BODIES <= (int)LIST_MAX_ENTRIES, "an edit can hold every body");

enum { FURTHEST_UNITS = 1 << 22, LONGEST_GUESS_TICKS = 64 };

// How many bits each kind's guesses usually miss by, over two or three ticks. A kind that is left
// out only costs a few more bits.
typedef struct {
    uint8_t velocity, position, heading, aim;
} TypicalMiss;

static const TypicalMiss typical_misses[BODY_KIND_COUNT] = {
    [BODY_PLANE] = {3, 0, 1, 1},          [BODY_PLAYER_TANK] = {2, 0, 1, 2},
    [BODY_TANK] = {0, 0, 0, 2},           [BODY_TOWER] = {0, 0, 0, 2},
    [BODY_LAUNCHER] = {0, 0, 0, 2},       [BODY_BOSS] = {0, 1, 0, 0},
    [BODY_MISSILE] = {4, 0, 1, 0},        [BODY_SEEKER] = {0, 0, 1, 0},
    [BODY_FIGHTER] = {3, 0, 1, 1},        [BODY_ZONE_TOWER] = {0, 0, 0, 2},
    [BODY_BULWARK] = {0, 0, 0, 1},        [BODY_HORNET] = {1, 0, 1, 1},
    [BODY_PLAYER_MISSILE] = {4, 0, 5, 0},
};

static uint16_t serialize_angle(BitStream *stream, uint16_t angle, uint32_t guess, uint32_t bits,
                                uint32_t low_bits) {
    if (bits == 0 || !stream_bool(stream, angle != guess)) {
        return (uint16_t)guess;
    }
    return (uint16_t)stream_near_angle(stream, angle, guess, bits, low_bits);
}

static void serialize_velocity(BitStream *stream, BodyView *body, const BodyView *old,
                               uint32_t low_bits) {
    if (stream_bool(stream, body->vx != old->vx || body->vy != old->vy)) {
        body->vx = (int16_t)stream_near(stream, body->vx, old->vx, low_bits);
        body->vy = (int16_t)stream_near(stream, body->vy, old->vy, low_bits);
    } else {
        body->vx = old->vx;
        body->vy = old->vy;
    }
}

static void serialize_position(BitStream *stream, BodyView *body, int32_t guess_x, int32_t guess_y,
                               uint32_t low_bits) {
    body->x = stream_near(stream, body->x, guess_x, low_bits);
    body->y = stream_near(stream, body->y, guess_y, low_bits);
    stream_require(stream, body->x > -FURTHEST_UNITS && body->x < FURTHEST_UNITS &&
                               body->y > -FURTHEST_UNITS && body->y < FURTHEST_UNITS);
}

// How far it went if its velocity changed evenly.
static int32_t travelled_units(int32_t old_velocity, int32_t velocity, int32_t ticks,
                               int32_t units_per_px) {
    const int32_t doubled = (old_velocity * (ticks - 1) + velocity * (ticks + 1)) * units_per_px;
    return (doubled + (doubled < 0 ? -VIEW_VELOCITY_UNITS : VIEW_VELOCITY_UNITS)) /
           (2 * VIEW_VELOCITY_UNITS);
}

static void serialize_steered(BitStream *stream, BodyView *body, const BodyView *old,
                              uint32_t ticks) {
    const BodyPrecision *precision = &body_specs[old->kind].precision;
    const TypicalMiss *miss = &typical_misses[old->kind];
    const uint32_t drift = miss->velocity > 0 ? view_delta_drift_bits(ticks) : 0;
    serialize_velocity(stream, body, old, miss->velocity + drift);
    serialize_position(
        stream, body,
        old->x + travelled_units(old->vx, body->vx, (int32_t)ticks, precision->units_per_px),
        old->y + travelled_units(old->vy, body->vy, (int32_t)ticks, precision->units_per_px),
        miss->position + drift * drift);
    body->heading = serialize_angle(stream, body->heading, old->heading, precision->heading_bits,
                                    miss->heading + drift);
    body->aim =
        serialize_angle(stream, body->aim, old->aim, precision->aim_bits, miss->aim + drift);
}

// Its acceleration tells how it turned, and its headings tell where it went.
static void serialize_homing(BitStream *stream, const Arena *arena, BodyView *body,
                             const BodyView *old, uint32_t ticks) {
    const BodyPrecision *precision = &body_specs[old->kind].precision;
    const TypicalMiss *miss = &typical_misses[old->kind];
    const uint32_t drift = view_delta_drift_bits(ticks);
    const float speed = homing_speed(&arena->rules, (BodyKind)old->kind);
    const float seconds = (float)ticks * TICK_S;
    const float old_rad = angle_unpack(old->heading, precision->heading_bits);

    serialize_velocity(stream, body, old, miss->velocity + drift);
    const Vec2 pull = {(float)(old->vx + body->vx), (float)(old->vy + body->vy)};
    const float turn_rad = vec2_cross(angle_direction(old_rad), pull) *
                           (VIEW_ACCELERATION_UNIT / 2.0F) * seconds / speed;
    body->heading = serialize_angle(stream, body->heading,
                                    angle_pack(old_rad + turn_rad, precision->heading_bits),
                                    precision->heading_bits, miss->heading + 2 * drift);

    const float mean_rad = angle_ease(old_rad, angle_unpack(body->heading, precision->heading_bits),
                                      0.5F + 0.5F / (float)ticks);
    const Vec2 moved =
        vec2_scale(angle_direction(mean_rad), speed * seconds * (float)precision->units_per_px);
    serialize_position(stream, body, old->x + round_to_int(moved.x), old->y + round_to_int(moved.y),
                       miss->position + 2 * drift);
}

static void serialize_condition(BitStream *stream, BodyView *body, const BodyView *old) {
    BodyView carried = *old;
    const bool rare_change = body->progress != old->progress || body->target != old->target ||
                             body->launch_tick != old->launch_tick;
    if (stream_bool(stream,
                    rare_change || body->flags != old->flags || body->health != old->health)) {
        carried.flags = (uint8_t)stream_uint(stream, body->flags, BODY_FLAGS_ALL);
        carried.health = (uint16_t)stream_near(stream, body->health, old->health, 0);
        if (stream_bool(stream, rare_change)) {
            carried.progress = (uint8_t)stream_uint(stream, body->progress, VIEW_PROGRESS_MAX);
            carried.target = view_delta_index(stream, body->target);
            carried.launch_tick =
                (uint16_t)stream_uint(stream, body->launch_tick,
                                      body_view_will_launch(&carried) ? VIEW_LAUNCH_TICK_MASK : 0);
        }
    }
    body->flags = carried.flags;
    body->health = carried.health;
    body->progress = carried.progress;
    body->target = carried.target;
    body->launch_tick = carried.launch_tick;
}

static void serialize_change(BitStream *stream, const Arena *arena, BodyView *body,
                             const BodyView *old, Tick tick) {
    const uint32_t ticks = min_uint(max_uint(tick - old->sampled, 1), LONGEST_GUESS_TICKS);
    body->sampled = tick;
    if (body_is_homing((BodyKind)old->kind)) {
        serialize_homing(stream, arena, body, old, ticks);
    } else {
        serialize_steered(stream, body, old, ticks);
    }
    serialize_condition(stream, body, old);
}

static void fill_memo(MemoEntry *entry, const Arena *arena, BodyView *body, const BodyView *old) {
    const uint32_t since_ticks = body->sampled - old->sampled;
    uint8_t bytes[3 * sizeof *entry->words] = {0};
    BitStream scratch = stream_writer(bytes, sizeof bytes);
    serialize_change(&scratch, arena, body, old, body->sampled);
    const bool fits = scratch.position <= 2 * MEMO_WORD_BITS && since_ticks < UINT8_MAX;
    *entry = (MemoEntry){.tick = body->sampled,
                         .index = body->index,
                         .since_ticks = (uint8_t)min_uint(since_ticks, UINT8_MAX),
                         .bit_count = fits ? (uint8_t)scratch.position : 0};
    BitStream written = stream_reader(bytes, sizeof bytes);
    for (int32_t i = 0; i < 2; i++, written.position += MEMO_WORD_BITS) {
        entry->words[i] = stream_peek(&written) & ((UINT64_C(1) << MEMO_WORD_BITS) - 1);
    }
}

static MemoEntry *memo_entry(ChangeMemo *memo, const BodyView *body, const BodyView *old) {
    return &memo->entries[(body->sampled - old->sampled) % MEMO_WAYS][body->index % MEMO_BODIES];
}

static void write_change_by_memo(BitStream *stream, const Arena *arena, BodyView *body,
                                 const BodyView *old, ChangeMemo *memo) {
    const uint32_t since_ticks = body->sampled - old->sampled;
    MemoEntry *entry = memo_entry(memo, body, old);
    if (entry->tick != body->sampled || entry->index != body->index ||
        entry->since_ticks != since_ticks) {
        fill_memo(entry, arena, body, old);
    }
    const uint32_t first_bits = min_uint(entry->bit_count, MEMO_WORD_BITS);
    if (entry->bit_count == 0) {
        serialize_change(stream, arena, body, old, body->sampled);
    } else {
        stream_put(stream, entry->words[0], first_bits);
        stream_put(stream, entry->words[1], entry->bit_count - first_bits);
    }
}

static void serialize_newcomer(BitStream *stream, BodyView *body, uint32_t lowest_index, Vec2 near,
                               Tick tick) {
    body->sampled = tick;
    body->index = (uint16_t)(lowest_index + stream_varuint(stream, body->index - lowest_index, 3));
    body->generation = (uint8_t)stream_uint(stream, body->generation, VIEW_GENERATIONS - 1);
    body->kind = (uint8_t)stream_uint(stream, body->kind, BODY_KIND_COUNT - 1);
    body->team = (uint8_t)stream_uint(stream, body->team, TEAM_COUNT - 1);
    const bool is_player = body_is_player((BodyKind)body->kind);
    if (is_player) {
        body->owner = body->index;
    } else {
        body->owner = body->team == TEAM_ENEMY ? NO_INDEX : view_delta_index(stream, body->owner);
    }
    stream_require(stream, body->owner < MAX_PLAYERS || (body->owner == NO_INDEX && !is_player));
    body->variant =
        (uint8_t)stream_uint(stream, body->variant, body_specs[body->kind].last_variant);

    const BodyPrecision *precision = &body_specs[body->kind].precision;
    const Vec2 guess = vec2_scale(near, (float)precision->units_per_px);
    const BodyView blank = {.kind = body->kind, .target = NO_INDEX, .health = 1};
    serialize_position(stream, body, (int32_t)guess.x, (int32_t)guess.y,
                       9 + bit_length((uint32_t)precision->units_per_px));
    serialize_velocity(stream, body, &blank, 4);
    body->heading = (uint16_t)stream_bits(stream, body->heading, precision->heading_bits);
    body->aim = (uint16_t)stream_bits(stream, body->aim, precision->aim_bits);
    serialize_condition(stream, body, &blank);
}

// Returns whether any is deferred.
static bool pair_up(const View *base, const View *view, ListEdit *edit) {
    bool defers = false;
    uint16_t old = 0;
    edit->count = view->body_count;
    for (uint32_t i = 0; i < edit->count; i++) {
        const BodyView *body = &view->bodies[i];
        while (old < base->body_count && base->bodies[old].index < body->index) {
            old++;
        }
        edit->sources[i] = old < base->body_count && view_delta_same_body(&base->bodies[old], body)
                               ? old
                               : LIST_NEW_ENTRY;
        defers = defers || body->sampled != view->tick;
    }
    return defers;
}

static void serialize_each(BitStream *stream, const Arena *arena, const View *base, View *view,
                           const ListEdit *edit, bool defers, ChangeMemo *memo) {
    const Vec2 near = view->alive ? view->vehicle.position : view_focus(base);
    uint32_t lowest_index = 0;
    for (uint32_t i = 0; i < edit->count && !stream->failed; i++) {
        BodyView *body = &view->bodies[i];
        const BodyView *old =
            edit->sources[i] == LIST_NEW_ENTRY ? NULL : &base->bodies[edit->sources[i]];
        if (stream->reading) {
            *body = old ? *old : (BodyView){0};
        }
        if (old == NULL) {
            serialize_newcomer(stream, body, lowest_index, near, view->tick);
        } else if (!defers || stream_bool(stream, body->sampled == view->tick)) {
            if (stream->reading || memo == NULL) {
                serialize_change(stream, arena, body, old, view->tick);
            } else {
                write_change_by_memo(stream, arena, body, old, memo);
            }
        }
        stream_require(stream, body->index >= lowest_index && body->index != NO_INDEX);
        lowest_index = body->index + 1U;
    }
}

STREAM_HOT void view_delta_bodies(BitStream *stream, const Arena *arena, const View *base,
                                  View *view, ChangeMemo *memo) {
    ListEdit edit;
    const bool defers = stream_bool(stream, !stream->reading && pair_up(base, view, &edit));
    list_edit_serialize(stream, base->body_count, &edit);
    view->body_count = (uint16_t)edit.count;
    stream_specialise(stream, serialize_each, arena, base, view, &edit, defers, memo);
}
