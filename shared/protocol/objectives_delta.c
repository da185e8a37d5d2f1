#include <stddef.h>
#include <string.h>

#include "protocol/view_delta.h"

static Spot serialize_spot(BitStream *stream, const Map *map, Spot spot, Spot old) {
    if (!stream_bool(stream, spot.x_px != old.x_px || spot.y_px != old.y_px)) {
        return old;
    }
    const int32_t x = stream_near(stream, spot.x_px, old.x_px, 6);
    const int32_t y = stream_near(stream, spot.y_px, old.y_px, 6);
    stream_require(stream,
                   x >= 0 && x <= map->width * TILE_PX && y >= 0 && y <= map->height * TILE_PX);
    return (Spot){(uint16_t)x, (uint16_t)y};
}

static void serialize_flag(BitStream *stream, const Map *map, Flag *flag, const Flag *old) {
    if (!stream_bool(stream, memcmp(flag, old, sizeof *flag) != 0)) {
        *flag = *old;
        return;
    }
    flag->spot = serialize_spot(stream, map, flag->spot, old->spot);
    flag->carrier = view_delta_index(stream, flag->carrier);
    flag->return_s = (uint16_t)stream_varuint(stream, flag->return_s, 0);
    stream_require(stream, flag->carrier < MAX_PLAYERS || flag->carrier == NO_INDEX);
}

static void serialize_zone(BitStream *stream, const Map *map, Zone *zone, const Zone *old) {
    if (!stream_bool(stream, memcmp(zone, old, sizeof *zone) != 0)) {
        *zone = *old;
        return;
    }
    zone->centre = serialize_spot(stream, map, zone->centre, old->centre);
    zone->holder = (uint8_t)stream_uint(stream, zone->holder, TEAM_RED);
    zone->claimant = (uint8_t)stream_uint(stream, zone->claimant, TEAM_RED);
    zone->claim = (uint8_t)stream_uint(stream, zone->claim, ZONE_CLAIM_MAX);
    zone->state = (uint8_t)stream_uint(stream, zone->state, ZONE_STATE_COUNT - 1);
}

void view_delta_objectives(BitStream *stream, const Arena *arena, const Objectives *old,
                           Objectives *now) {
    const size_t used_bytes = offsetof(Objectives, zones) + old->zone_count * sizeof(Zone);
    if (!stream_bool(stream, memcmp(now, old, used_bytes) != 0)) {
        memcpy(now, old, used_bytes);
        return;
    }
    const Map *map = &arena->map;
    now->score_limit =
        (uint32_t)stream_near(stream, (int32_t)now->score_limit, (int32_t)old->score_limit, 0);
    for (size_t i = 0; i < 2; i++) {
        now->bases[i] = serialize_spot(stream, map, now->bases[i], old->bases[i]);
        serialize_flag(stream, map, &now->flags[i], &old->flags[i]);
    }
    now->zone_count = stream_uint(stream, now->zone_count, MAP_MAX_ZONES);
    for (uint32_t i = 0; i < now->zone_count; i++) {
        serialize_zone(stream, map, &now->zones[i], &old->zones[i]);
    }
}
