// status.h: the parts of a view that are not bodies or shots.
#pragma once

#include "base/vec2.h"
#include "sim/content/kinds.h"
#include "sim/content/tick.h"
#include "sim/content/upgrade_spec.h"

typedef enum { PHASE_PLAYING, PHASE_RESULTS, PHASE_COUNT } Phase;

typedef enum {
    OUTCOME_NONE,
    OUTCOME_VICTORY, // co-op
    OUTCOME_DEFEAT,  // co-op
    OUTCOME_PLAYER_WINS,
    OUTCOME_BLUE_WINS,
    OUTCOME_RED_WINS,
    OUTCOME_DRAW,
    OUTCOME_COUNT
} Outcome;

typedef struct {
    Phase phase;
    Outcome outcome;
    uint32_t winner; // a PlayerSlot, with OUTCOME_PLAYER_WINS, until they leave
    uint32_t paused;
    uint32_t seconds_left; // to the time limit, the next wave or the end of the results; 0 if none
    uint32_t wave;         // 0 before the first, and in a mode without waves
    uint32_t enemies_left;
    uint32_t blue_score, red_score;
    uint32_t boss_percent; // of its health; 0 with no boss
    uint32_t boss_number;
    uint32_t box_x_px, box_y_px; // the centre of the boss's box, which is the size of a view
} MatchStatus;

// Upgrades to choose from. Zeroed is none.
typedef struct {
    UpgradeSet upgrades;
    uint32_t x_px, y_px; // the centre of their gates
    uint32_t is_open;    // not at first, so that nobody takes one by accident
} Offer;

// About the viewer. Health and flags are on their body.
typedef struct {
    uint32_t team;
    uint32_t score, deaths;
    uint32_t respawn_seconds; // while waiting to respawn
    uint32_t lock;            // the index of the body being locked on to, or NO_INDEX
    uint32_t lock_count;
    uint16_t locks[LOCKS_MAX]; // the indices that missiles would chase; the rest are 0
    UpgradeSet upgrades;
    Offer offer;
} OwnStatus;

typedef enum { BLIP_FOE, BLIP_FRIEND, BLIP_BOSS, BLIP_WRECK, BLIP_KIND_COUNT } BlipKind;

enum { RADAR_MAX_BLIPS = 16, BLIP_UNIT_PX = 64 };

typedef struct {
    uint16_t x, y;
    uint16_t kind; // a BlipKind
} Blip;

// The nearest things beyond the view and its margin, coarsely, refreshed twice a second.
typedef struct {
    uint16_t count;
    Blip blips[RADAR_MAX_BLIPS];
} Radar;

static inline Vec2 blip_position(Blip blip) {
    return (Vec2){((float)blip.x + 0.5F) * BLIP_UNIT_PX, ((float)blip.y + 0.5F) * BLIP_UNIT_PX};
}
