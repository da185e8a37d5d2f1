#include "protocol/view_delta.h"

#include <string.h>

enum { MOST_WORDS = 32, FASTEST_VEHICLE_PX = 1024, LONGEST_TIMER_TICKS = 1 << 16 };

// A struct of 32-bit values that seldom change.
static void serialize_words(BitStream *stream, void *now, const void *before, size_t size) {
    if (!stream_bool(stream, memcmp(now, before, size) != 0)) {
        memcpy(now, before, size);
        return;
    }
    int32_t words[MOST_WORDS];
    int32_t old_words[MOST_WORDS];
    memcpy(words, now, size);
    memcpy(old_words, before, size);
    for (size_t i = 0; i < size / sizeof *words; i++) {
        words[i] = stream_near(stream, words[i], old_words[i], 0);
    }
    memcpy(now, words, size);
}

static bool is_slot(uint32_t slot) {
    return slot < MAX_PLAYERS || slot == NO_INDEX;
}

static void serialize_viewer(BitStream *stream, const View *base, View *view) {
    const uint32_t before[] = {base->self, base->followed, base->alive, base->focus_x_px,
                               base->focus_y_px};
    uint32_t now[] = {view->self, view->followed, view->alive, view->focus_x_px, view->focus_y_px};
    serialize_words(stream, now, before, sizeof now);
    view->self = (PlayerSlot)now[0];
    view->followed = (PlayerSlot)now[1];
    view->alive = now[2];
    view->focus_x_px = now[3];
    view->focus_y_px = now[4];
    stream_require(stream, is_slot(now[0]) && is_slot(now[1]) &&
                               view->alive <= (view->self != NO_INDEX) &&
                               (view->focus_x_px | view->focus_y_px) <= UINT16_MAX);
}

static void serialize_status(BitStream *stream, const View *base, View *view) {
    const OwnStatus *own = &view->own;
    const MatchStatus *match = &view->match;
    serialize_words(stream, &view->own, &base->own, sizeof view->own);
    serialize_words(stream, &view->match, &base->match, sizeof view->match);
    stream_require(stream,
                   own->team <= TEAM_RED && own->lock <= NO_INDEX && own->lock_count <= LOCKS_MAX);
    stream_require(stream, (own->upgrades | own->offer.upgrades) <= ALL_UPGRADES &&
                               (own->offer.x_px | own->offer.y_px) <= UINT16_MAX);
    stream_require(stream, match->phase < PHASE_COUNT && match->outcome < OUTCOME_COUNT &&
                               is_slot(match->winner) && match->paused <= 1 &&
                               match->boss_percent <= 100 && match->boss_number < BOSS_COUNT &&
                               (match->box_x_px | match->box_y_px) <= UINT16_MAX);
}

static void serialize_radar(BitStream *stream, const Radar *base, Radar *radar) {
    if (!stream_bool(stream, memcmp(radar, base, sizeof *radar) != 0)) {
        *radar = *base;
        return;
    }
    radar->count = (uint16_t)stream_uint(stream, radar->count, RADAR_MAX_BLIPS);
    Blip last = base->blips[0];
    for (uint32_t i = 0; i < radar->count; i++) {
        Blip *blip = &radar->blips[i];
        blip->x = (uint16_t)stream_near(stream, blip->x, last.x, 5);
        blip->y = (uint16_t)stream_near(stream, blip->y, last.y, 5);
        blip->kind = stream_bool(stream, blip->kind != last.kind)
                         ? (uint16_t)stream_uint(stream, blip->kind, BLIP_KIND_COUNT - 1)
                         : last.kind;
        last = *blip;
    }
}

static int32_t to_units(float px) {
    return (int32_t)(px * VEHICLE_UNITS_PER_PX);
}

static float serialize_px(BitStream *stream, float px, int64_t guess_units, uint32_t low_bits,
                          float limit_px) {
    const int32_t units = stream_near(stream, to_units(px), (int32_t)guess_units, low_bits);
    const float carried = (float)units / VEHICLE_UNITS_PER_PX;
    stream_require(stream, fabsf(carried) <= limit_px);
    return stream->failed && stream->reading ? 0 : carried;
}

static void serialize_axis(BitStream *stream, float *position, float *velocity, float old_position,
                           float old_velocity, uint32_t ticks) {
    const int64_t coasted = to_units(old_position) + (int64_t)to_units(old_velocity) * ticks;
    if (!stream_bool(stream, *velocity != old_velocity || to_units(*position) != coasted)) {
        *velocity = old_velocity;
        *position = (float)coasted / VEHICLE_UNITS_PER_PX;
        stream_require(stream, fabsf(*position) <= MAP_MAX_SIDE * TILE_PX);
        return;
    }
    *velocity = serialize_px(stream, *velocity, to_units(old_velocity), 8, FASTEST_VEHICLE_PX);
    const int64_t gained =
        (int64_t)(to_units(*velocity) - to_units(old_velocity)) * (ticks + 1) / 2;
    *position = serialize_px(stream, *position, coasted + gained,
                             5 + 2 * view_delta_drift_bits(ticks), MAP_MAX_SIDE * TILE_PX);
}

static float serialize_angle(BitStream *stream, float rad, float old_rad) {
    if (!stream_bool(stream, rad != old_rad)) {
        return old_rad;
    }
    const uint32_t packed =
        stream_near_angle(stream, angle_pack(rad, VEHICLE_ANGLE_BITS),
                          angle_pack(old_rad, VEHICLE_ANGLE_BITS), VEHICLE_ANGLE_BITS, 7);
    return angle_unpack(packed, VEHICLE_ANGLE_BITS);
}

static int32_t serialize_count(BitStream *stream, int32_t count, int32_t guess) {
    const int32_t carried = stream_bool(stream, count != guess)
                                ? (int32_t)stream_varuint(stream, (uint32_t)count, 3)
                                : guess;
    stream_require(stream, carried >= 0 && carried <= LONGEST_TIMER_TICKS);
    return carried;
}

static int32_t serialize_timer(BitStream *stream, int32_t left, int32_t old, uint32_t ticks) {
    return serialize_count(stream, left, max_int(0, old - (int32_t)ticks));
}

static void serialize_arms(BitStream *stream, const Vehicle *old, Vehicle *vehicle,
                           uint32_t ticks) {
    for (Weapon weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        vehicle->reload_ticks[weapon] = serialize_timer(stream, vehicle->reload_ticks[weapon],
                                                        old->reload_ticks[weapon], ticks);
        vehicle->windup_ticks[weapon] = serialize_timer(stream, vehicle->windup_ticks[weapon],
                                                        old->windup_ticks[weapon], ticks);
    }
    vehicle->heat = stream_bool(stream, vehicle->heat != old->heat)
                        ? (int32_t)stream_uint(stream, (uint32_t)vehicle->heat, HEAT_FULL)
                        : old->heat;
    vehicle->jam_ticks = serialize_timer(stream, vehicle->jam_ticks, old->jam_ticks, ticks);
    const int32_t held_ticks = old->lock_ticks + (int32_t)min_uint(ticks, LOCK_TICKS_MAX);
    vehicle->lock_ticks = serialize_count(
        stream, vehicle->lock_ticks, old->lock_ticks > 0 ? min_int(held_ticks, LOCK_TICKS_MAX) : 0);
    vehicle->dodge_ticks = serialize_timer(stream, vehicle->dodge_ticks, old->dodge_ticks, ticks);
    vehicle->dodge_reload_ticks =
        serialize_timer(stream, vehicle->dodge_reload_ticks, old->dodge_reload_ticks, ticks);
}

static void serialize_vehicle(BitStream *stream, const Vehicle *old, Vehicle *vehicle,
                              uint32_t ticks) {
    vehicle->kind = stream_bool(stream, vehicle->kind != old->kind)
                        ? (BodyKind)stream_uint(stream, vehicle->kind, BODY_KIND_COUNT - 1)
                        : old->kind;
    stream_require(stream, body_is_vehicle(vehicle->kind));
    serialize_axis(stream, &vehicle->position.x, &vehicle->velocity.x, old->position.x,
                   old->velocity.x, ticks);
    serialize_axis(stream, &vehicle->position.y, &vehicle->velocity.y, old->position.y,
                   old->velocity.y, ticks);
    vehicle->heading_rad = serialize_angle(stream, vehicle->heading_rad, old->heading_rad);
    vehicle->aim_rad = serialize_angle(stream, vehicle->aim_rad, old->aim_rad);
    vehicle->air_ticks = serialize_count(stream, vehicle->air_ticks, old->air_ticks);
    serialize_arms(stream, old, vehicle, ticks);
    vehicle->power_ticks = serialize_timer(stream, vehicle->power_ticks, old->power_ticks, ticks);
    if (vehicle->upgrades != 0) {
        vehicle->volleys =
            (int32_t)stream_uint(stream, (uint32_t)vehicle->volleys, VOLLEY_CYCLE - 1);
    }
    if (vehicle->power_ticks > 0) {
        vehicle->power = (PickupKind)stream_uint(stream, vehicle->power, PICKUP_KIND_COUNT - 1);
    }
}

void view_delta_serialize(BitStream *stream, const Arena *arena, const View *base, View *view,
                          ChangeMemo *memo) {
    serialize_viewer(stream, base, view);
    serialize_status(stream, base, view);
    view_delta_objectives(stream, arena, &base->objectives, &view->objectives);
    serialize_radar(stream, &base->radar, &view->radar);
    if (view->alive) {
        view->vehicle.upgrades = view->own.upgrades;
        serialize_vehicle(stream, &base->vehicle, &view->vehicle,
                          base->alive ? view->tick - base->tick : 0);
    }
    view_delta_bodies(stream, arena, base, view, memo);
    if (!stream->failed) {
        view_delta_launches(stream, arena, base, view);
    }
}
