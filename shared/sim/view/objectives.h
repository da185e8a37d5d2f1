// objectives.h: what a round is played for. Every player knows all of it, wherever they are.
#pragma once

#include "sim/content/kinds.h"
#include "sim/motion/map.h"

typedef struct {
    uint16_t x_px, y_px;
} Spot;

static inline Vec2 spot_position(Spot spot) {
    return (Vec2){spot.x_px, spot.y_px};
}

// The position must be on the map.
static inline Spot spot_at(Vec2 position) {
    return (Spot){(uint16_t)position.x, (uint16_t)position.y};
}

enum { ZONE_CLAIM_MAX = 32 };

typedef enum {
    ZONE_QUIET,
    ZONE_FOUGHT_OVER, // both teams are near
    ZONE_INVADED,     // a tank that is not the holder's is inside, so nobody respawns there
    ZONE_STATE_COUNT
} ZoneState;

typedef struct {
    Spot centre;
    uint8_t holder;   // a Team; TEAM_NONE while it is neutral
    uint8_t claimant; // the Team that `claim` is for: the holder, if there is one
    uint8_t claim;    // at ZONE_CLAIM_MAX the zone is taken, and at 0 it is lost
    uint8_t state;    // a ZoneState
} Zone;

typedef struct {
    Spot spot;          // a few times a second, while it is carried
    PlayerSlot carrier; // or NO_INDEX
    uint16_t return_s;  // above 0 exactly while it lies where it was dropped
} Flag;

// Zeroed is nothing but kills. Arrays of two are in the order of team_index.
typedef struct {
    uint32_t score_limit; // that wins, or the tickets that a team starts with; 0 is none
    Spot bases[2];        // with flags or zones. A flag's home is its team's base
    Flag flags[2];
    uint32_t zone_count;
    Zone zones[MAP_MAX_ZONES]; // from blue's end to red's
} Objectives;

static inline bool flag_is_carried(const Flag *flag) {
    return flag->carrier != NO_INDEX;
}

static inline bool flag_is_dropped(const Flag *flag) {
    return flag->return_s > 0;
}

static inline bool flag_is_home(const Flag *flag) {
    return !flag_is_carried(flag) && !flag_is_dropped(flag);
}

static inline bool zone_admits(const Zone *zone, Team team) {
    return zone->holder == team && zone->state != ZONE_INVADED;
}

static inline char zone_letter(uint32_t index) {
    return (char)('A' + index);
}

static inline uint32_t objectives_zones_held(const Objectives *objectives, Team team) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < objectives->zone_count; i++) {
        count += objectives->zones[i].holder == team;
    }
    return count;
}
