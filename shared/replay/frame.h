// frame.h: all that a replay knows of one moment, as tables of rows. schema.c says what is stored.
#pragma once

#include "protocol/social.h"
#include "sim/view/event.h"
#include "sim/view/scene.h"

typedef enum {
    TABLE_MATCH,
    TABLE_ZONES,
    TABLE_VIEW, // this and the next: only in a player's own replay
    TABLE_BLIPS,
    TABLE_SEATS,
    TABLE_PILOTS,
    TABLE_BODIES,
    TABLE_SHOTS,
    TABLE_EVENTS, // these two hold what has happened since the frame before
    TABLE_CHAT,
    TABLE_COUNT
} ReplayTable;

enum {
    FRAME_MAX_BODIES = 1 << 15,
    FRAME_MAX_SHOTS = 1 << 16,
    FRAME_MAX_EVENTS = 1 << 14,
    FRAME_MAX_CHAT = 64
};

typedef struct {
    MatchStatus status;
    Objectives objectives; // its zones are TABLE_ZONES, which has their count
} ReplayMatch;

typedef struct {
    Vec2 centre;
    PlayerSlot self, followed;
} ReplayView;

typedef struct {
    RosterEntry entry;
    uint32_t score, deaths, ping_ms;
} ReplaySeat;

// What a player's HUD shows. The vehicle's kind, place and aim are their body's.
typedef struct {
    PlayerSlot slot;
    Vehicle vehicle;
    OwnStatus status;
} ReplayPilot;

typedef struct {
    Vec2 position, velocity;
    float age_s;
    uint32_t key; // the same in every frame that has this shot
    PlayerSlot owner;
    uint8_t kind, team;
} ReplayShot;

// Megabytes large, of which little is touched.
typedef struct {
    uint32_t counts[TABLE_COUNT];
    bool keeps_seats; // for the writer: they are as in the frame before, and not filled in
    ReplayMatch match;
    ReplayView view;
    Blip blips[RADAR_MAX_BLIPS];
    ReplaySeat seats[MAX_PLAYERS];
    ReplayPilot pilots[MAX_PLAYERS];
    SceneBody bodies[FRAME_MAX_BODIES];
    ReplayShot shots[FRAME_MAX_SHOTS];
    Event events[FRAME_MAX_EVENTS];
    ChatLine chat[FRAME_MAX_CHAT];
} ReplayFrame;

// What the timeline shows.
typedef enum { MARK_KILL, MARK_CAPTURE, MARK_BOSS, MARK_COUNT } Mark;

static inline void frame_set_match(ReplayFrame *frame, const MatchStatus *status,
                                   const Objectives *objectives) {
    frame->match = (ReplayMatch){*status, *objectives};
    frame->counts[TABLE_MATCH] = 1;
    frame->counts[TABLE_ZONES] = objectives->zone_count;
}

static inline void frame_add_event(ReplayFrame *frame, const Event *event) {
    if (frame->counts[TABLE_EVENTS] < FRAME_MAX_EVENTS) {
        frame->events[frame->counts[TABLE_EVENTS]++] = *event;
    }
}

// Team chat is never recorded.
static inline void frame_add_chat(ReplayFrame *frame, const ChatLine *line) {
    if (line->scope != CHAT_TEAM && frame->counts[TABLE_CHAT] < FRAME_MAX_CHAT) {
        frame->chat[frame->counts[TABLE_CHAT]++] = *line;
    }
}

static inline ReplayShot frame_shot_of(const SceneShot *shot) {
    return (ReplayShot){
        shot->position,      shot->velocity,          shot->age_s, shot->key, shot->side.owner,
        (uint8_t)shot->kind, (uint8_t)shot->side.team};
}
