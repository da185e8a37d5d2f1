#include "replay/schema.h"

#include "base/hash.h"
#include "base/memory.h"

const char *const curve_names[CURVE_COUNT] = {"step", "line", "clock", "text"};

static bool is_pickup(const void *row) {
    return ((const SceneBody *)row)->kind == BODY_PICKUP;
}

static bool is_boss(const void *row) {
    return body_is_boss(((const SceneBody *)row)->kind);
}

static bool flies(const void *row) {
    return body_flies(((const SceneBody *)row)->kind);
}

static bool has_heading(const void *row) {
    return body_specs[((const SceneBody *)row)->kind].precision.heading_bits > 0;
}

static bool has_aim(const void *row) {
    return body_specs[((const SceneBody *)row)->kind].precision.aim_bits > 0;
}

static bool tells_body(const void *row) {
    const uint8_t kind = ((const Event *)row)->kind;
    return kind == EVENT_HIT || kind == EVENT_BLAST || kind == EVENT_LAUNCH ||
           kind == EVENT_DESTROYED || kind == EVENT_TURNED || kind == EVENT_DEFLECTED;
}

static bool tells_weapon(const void *row) {
    return ((const Event *)row)->kind == EVENT_KILL;
}

static bool tells_pickup(const void *row) {
    return ((const Event *)row)->kind == EVENT_PICKUP;
}

static bool tells_upgrade(const void *row) {
    return ((const Event *)row)->kind == EVENT_UPGRADE;
}

static uint64_t seat_key(const void *row) {
    const RosterEntry *entry = &((const ReplaySeat *)row)->entry;
    uint64_t key = entry->slot;
    for (const char *letter = entry->name; *letter != '\0'; letter++) {
        key = hash_add(key, (uint8_t)*letter);
    }
    return key;
}

static uint64_t pilot_key(const void *row) {
    return ((const ReplayPilot *)row)->slot;
}

static uint64_t body_key(const void *row) {
    const BodyId id = ((const SceneBody *)row)->id;
    return (uint64_t)id.generation << 16 | id.index;
}

static uint64_t shot_key(const void *row) {
    return ((const ReplayShot *)row)->key;
}

enum { MAP_PX = MAP_MAX_SIDE * TILE_PX, LARGE = 1 << 30, HOUR_TICKS = 3600 * TICKS_PER_S };

// clang-format off
#define MEMBER(member) (((ROW *)0)->member)
#define AT(member) .offset = offsetof(ROW, member), .size = sizeof MEMBER(member),                 \
    .storage = _Generic(MEMBER(member), float: STORAGE_FLOAT, uint16_t: STORAGE_16,                \
                        uint8_t: STORAGE_8, bool: STORAGE_8, default: STORAGE_32)
#define NUMBER(member, most) AT(member), .max = (most)
#define INDEX(member) AT(member), .meaning = MEANING_INDEX, .max = FRAME_MAX_BODIES - 1
#define SLOT(member) AT(member), .meaning = MEANING_INDEX, .max = MAX_PLAYERS - 1
#define NAME(member, list) AT(member), .meaning = MEANING_NAME, .names = (list)
#define SET(member, list) AT(member), .meaning = MEANING_SET, .names = (list)
#define TEXT(member, characters) .offset = offsetof(ROW, member), .size = sizeof MEMBER(member),   \
    .curve = CURVE_TEXT, .max = (characters), .is_fixed = true
// Within 0.69 px on each axis, which is within a pixel.
#define PLACE(member) AT(member), .curve = CURVE_LINE, .scale = 2, .tolerance = 1.38F,             \
    .min = -MAP_PX, .max = 2 * MAP_PX
#define ANGLE(member, degrees) AT(member), .meaning = MEANING_ANGLE, .curve = CURVE_LINE,          \
    .scale = 80, .tolerance = (degrees) * RAD_PER_DEG * 80
#define TIMER(member) AT(member), .curve = CURVE_LINE, .tolerance = 0.4F, .max = HOUR_TICKS

#define ROW ReplayMatch
static const FieldSpec match_fields[] = {
    {"phase", NAME(status.phase, NAMES_PHASE)},
    {"outcome", NAME(status.outcome, NAMES_OUTCOME)},
    {"winner", SLOT(status.winner)},
    {"seconds_left", NUMBER(status.seconds_left, LARGE)},
    {"wave", NUMBER(status.wave, UINT16_MAX)},
    {"enemies_left", NUMBER(status.enemies_left, LARGE)},
    {"blue_score", NUMBER(status.blue_score, LARGE)},
    {"red_score", NUMBER(status.red_score, LARGE)},
    {"boss_percent", NUMBER(status.boss_percent, 100)},
    {"boss", NAME(status.boss_number, NAMES_BOSS)},
    {"box_x", NUMBER(status.box_x_px, MAP_PX)},
    {"box_y", NUMBER(status.box_y_px, MAP_PX)},
    {"score_limit", NUMBER(objectives.score_limit, LARGE)},
    {"blue_base_x", NUMBER(objectives.bases[0].x_px, MAP_PX)},
    {"blue_base_y", NUMBER(objectives.bases[0].y_px, MAP_PX)},
    {"red_base_x", NUMBER(objectives.bases[1].x_px, MAP_PX)},
    {"red_base_y", NUMBER(objectives.bases[1].y_px, MAP_PX)},
    {"blue_flag_x", NUMBER(objectives.flags[0].spot.x_px, MAP_PX)},
    {"blue_flag_y", NUMBER(objectives.flags[0].spot.y_px, MAP_PX)},
    {"blue_flag_carrier", SLOT(objectives.flags[0].carrier)},
    {"blue_flag_return_s", NUMBER(objectives.flags[0].return_s, UINT16_MAX)},
    {"red_flag_x", NUMBER(objectives.flags[1].spot.x_px, MAP_PX)},
    {"red_flag_y", NUMBER(objectives.flags[1].spot.y_px, MAP_PX)},
    {"red_flag_carrier", SLOT(objectives.flags[1].carrier)},
    {"red_flag_return_s", NUMBER(objectives.flags[1].return_s, UINT16_MAX)},
};
#undef ROW

#define ROW Zone
static const FieldSpec zone_fields[] = {
    {"x", NUMBER(centre.x_px, MAP_PX)},
    {"y", NUMBER(centre.y_px, MAP_PX)},
    {"holder", NAME(holder, NAMES_TEAM)},
    {"claimant", NAME(claimant, NAMES_TEAM)},
    {"claim", NUMBER(claim, ZONE_CLAIM_MAX), .scale = 32.0F / ZONE_CLAIM_MAX},
    {"state", NAME(state, NAMES_ZONE_STATE)},
};
#undef ROW

#define ROW ReplayView
static const FieldSpec view_fields[] = {
    {"x", PLACE(centre.x)},
    {"y", PLACE(centre.y)},
    {"self", SLOT(self)},
    {"followed", SLOT(followed)},
};
#undef ROW

#define ROW Blip
static const FieldSpec blip_fields[] = {
    {"kind", NAME(kind, NAMES_BLIP), .is_required = true},
    {"column", NUMBER(x, (float)MAP_PX / BLIP_UNIT_PX)},
    {"row", NUMBER(y, (float)MAP_PX / BLIP_UNIT_PX)},
};
#undef ROW

#define ROW ReplaySeat
static const FieldSpec seat_fields[] = {
    {"slot", NUMBER(entry.slot, MAX_PLAYERS - 1), .is_fixed = true},
    {"name", TEXT(entry.name, NAME_MAX_CHARACTERS)},
    {"bot", NUMBER(entry.bot, 1)},
    {"spectator", NUMBER(entry.spectator, 1)},
    {"team", NAME(entry.team, NAMES_TEAM)},
    {"colour", NUMBER(entry.color, PLAYER_COLORS - 1)},
    {"score", NUMBER(score, LARGE)},
    {"deaths", NUMBER(deaths, LARGE)},
    {"ping_ms", NUMBER(ping_ms, UINT16_MAX), .tolerance = 5},
};
#undef ROW

#define ROW ReplayPilot
static const FieldSpec pilot_fields[] = {
    {"slot", NUMBER(slot, MAX_PLAYERS - 1), .is_fixed = true},
    {"team", NAME(status.team, NAMES_TEAM)},
    {"score", NUMBER(status.score, LARGE)},
    {"deaths", NUMBER(status.deaths, LARGE)},
    {"respawn_s", NUMBER(status.respawn_seconds, UINT16_MAX)},
    {"locking", INDEX(status.lock)},
    {"lock_count", NUMBER(status.lock_count, LOCKS_MAX)},
    {"lock_1", INDEX(status.locks[0])}, {"lock_2", INDEX(status.locks[1])},
    {"lock_3", INDEX(status.locks[2])}, {"lock_4", INDEX(status.locks[3])},
    {"lock_5", INDEX(status.locks[4])}, {"lock_6", INDEX(status.locks[5])},
    {"lock_7", INDEX(status.locks[6])}, {"lock_8", INDEX(status.locks[7])},
    {"upgrades", SET(status.upgrades, NAMES_UPGRADE)},
    {"offer", SET(status.offer.upgrades, NAMES_UPGRADE)},
    {"offer_x", NUMBER(status.offer.x_px, MAP_PX)},
    {"offer_y", NUMBER(status.offer.y_px, MAP_PX)},
    {"offer_is_open", NUMBER(status.offer.is_open, 1)},
    {"power", NAME(vehicle.power, NAMES_PICKUP)},
    {"power_ticks", TIMER(vehicle.power_ticks)},
    {"cannon_reload_ticks", TIMER(vehicle.reload_ticks[WEAPON_CANNON])},
    {"missile_reload_ticks", TIMER(vehicle.reload_ticks[WEAPON_MISSILE])},
    {"dodge_reload_ticks", TIMER(vehicle.dodge_reload_ticks)},
    {"jam_ticks", TIMER(vehicle.jam_ticks)},
    {"lock_ticks", TIMER(vehicle.lock_ticks)},
    {"heat", NUMBER(vehicle.heat, HEAT_FULL), .curve = CURVE_LINE, .scale = 50.0F / HEAT_FULL,
     .tolerance = 0.9F},
};
#undef ROW

#define ROW SceneBody
static const FieldSpec body_fields[] = {
    {"index", NUMBER(id.index, FRAME_MAX_BODIES - 1), .is_fixed = true},
    {"generation", NUMBER(id.generation, UINT16_MAX), .is_fixed = true},
    {"kind", NAME(kind, NAMES_BODY), .is_required = true},
    {"team", NAME(side.team, NAMES_TEAM)},
    {"owner", SLOT(side.owner)},
    {"x", PLACE(position.x), .rate_offset = offsetof(ROW, velocity.x)},
    {"y", PLACE(position.y), .rate_offset = offsetof(ROW, velocity.y)},
    {"heading", ANGLE(heading_rad, 3), .applies = has_heading},
    {"aim", ANGLE(aim_rad, 1), .applies = has_aim},
    {"target", INDEX(target)},
    {"health", NUMBER(health, UINT16_MAX)},
    {"flags", SET(flags, NAMES_BODY_FLAG)},
    {"progress", NUMBER(progress, 1), .scale = 15},
    {"pickup", NAME(variant, NAMES_PICKUP), .applies = is_pickup, .is_required = true},
    {"boss", NAME(variant, NAMES_BOSS), .applies = is_boss},
    {"drone", NUMBER(variant, 1), .applies = flies},
};
#undef ROW

#define ROW ReplayShot
static const FieldSpec shot_fields[] = {
    {"x", PLACE(position.x), .rate_offset = offsetof(ROW, velocity.x)},
    {"y", PLACE(position.y), .rate_offset = offsetof(ROW, velocity.y)},
    {"kind", NAME(kind, NAMES_SHOT), .is_fixed = true, .is_required = true},
    {"team", NAME(team, NAMES_TEAM), .is_fixed = true},
    {"owner", SLOT(owner), .is_fixed = true},
    {"age_s", NUMBER(age_s, 3600), .curve = CURVE_CLOCK, .scale = 60, .is_fixed = true},
};
#undef ROW

#define ROW Event
static const FieldSpec event_fields[] = {
    {"kind", NAME(kind, NAMES_EVENT), .is_required = true},
    {"x", NUMBER(x_px, MAP_PX)},
    {"y", NUMBER(y_px, MAP_PX)},
    {"subject", INDEX(subject)},
    {"actor", SLOT(actor)},
    {"body", NAME(detail, NAMES_BODY), .applies = tells_body, .is_required = true},
    {"weapon", NAME(detail, NAMES_WEAPON), .applies = tells_weapon},
    {"pickup", NAME(detail, NAMES_PICKUP), .applies = tells_pickup, .is_required = true},
    {"upgrade", NAME(detail, NAMES_UPGRADE), .applies = tells_upgrade, .is_required = true},
};
#undef ROW

#define ROW ChatLine
static const FieldSpec chat_fields[] = {
    {"scope", NAME(scope, NAMES_CHAT), .is_required = true},
    {"speaker", SLOT(speaker)},
    {"name", TEXT(name, NAME_MAX_CHARACTERS)},
    {"text", TEXT(text, CHAT_MAX_CHARACTERS)},
};
#undef ROW

#define ROWS(list, member, Row) (list), COUNT_OF(list),                                            \
    sizeof(((ReplayFrame *)0)->member) / (sizeof(Row)), offsetof(ReplayFrame, member), sizeof(Row)

const TableSpec table_specs[TABLE_COUNT] = {
    [TABLE_MATCH] = {"match", match_fields, COUNT_OF(match_fields), 1, offsetof(ReplayFrame, match),
                     .row_size = sizeof(ReplayMatch)},
    [TABLE_ZONES] = {"zones", ROWS(zone_fields, match.objectives.zones, Zone), .key_of = NULL},
    [TABLE_VIEW] = {"view", view_fields, COUNT_OF(view_fields), 1, offsetof(ReplayFrame, view),
                    .row_size = sizeof(ReplayView)},
    [TABLE_BLIPS] = {"blips", ROWS(blip_fields, blips, Blip), .key_of = NULL},
    [TABLE_SEATS] = {"seats", ROWS(seat_fields, seats, ReplaySeat), .key_of = seat_key},
    [TABLE_PILOTS] = {"pilots", ROWS(pilot_fields, pilots, ReplayPilot), .key_of = pilot_key},
    [TABLE_BODIES] = {"bodies", ROWS(body_fields, bodies, SceneBody), .key_of = body_key},
    [TABLE_SHOTS] = {"shots", ROWS(shot_fields, shots, ReplayShot), .key_of = shot_key,
                     .id_offset = offsetof(ReplayShot, key)},
    [TABLE_EVENTS] = {"events", ROWS(event_fields, events, Event), .is_instant = true},
    [TABLE_CHAT] = {"chat", ROWS(chat_fields, chat, ChatLine), .is_instant = true},
};
// clang-format on

static_assert(COUNT_OF(pilot_fields) <= TABLE_MAX_FIELDS, "the largest table must fit");

static double allowed_value(const FieldSpec *field, double value) {
    switch (field->meaning) {
    case MEANING_NUMBER:
        return fmin(fmax(value, (double)field->min), (double)field->max);
    case MEANING_INDEX:
        return value >= 0 && value <= (double)field->max ? value : NO_INDEX;
    case MEANING_ANGLE:
        return remainder(value, (double)ANGLE_TAU);
    default:
        return value;
    }
}

void field_store(const FieldSpec *field, uint8_t *row, double value) {
    uint8_t *at = row + field->offset;
    value = allowed_value(field, value);
    if (field->storage == STORAGE_FLOAT) {
        memcpy(at, &(float){(float)value}, sizeof(float));
    } else if (field->storage == STORAGE_32) {
        memcpy(at, &(uint32_t){(uint32_t)llround(value)}, sizeof(uint32_t));
    } else if (field->storage == STORAGE_16) {
        memcpy(at, &(uint16_t){(uint16_t)lround(value)}, sizeof(uint16_t));
    } else {
        *at = (uint8_t)lround(value);
    }
}
