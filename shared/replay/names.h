// names.h: what replays call the game's kinds of thing. A name is stored for ever: never change
// one, or give it to something else.
#pragma once

#include <stdint.h>

typedef enum {
    NAMES_NONE,
    NAMES_BODY,
    NAMES_BODY_FLAG,
    NAMES_BOSS,
    NAMES_PICKUP,
    NAMES_SHOT,
    NAMES_WEAPON,
    NAMES_UPGRADE,
    NAMES_EVENT,
    NAMES_TEAM,
    NAMES_PHASE,
    NAMES_OUTCOME,
    NAMES_ZONE_STATE,
    NAMES_BLIP,
    NAMES_CHAT,
    NAMES_MARK,
    NAMES_COUNT
} Names;

typedef struct {
    const char *title;
    const char *const *names; // by the enum's value, or by the number of a set's bit
    uint32_t count;
} NameList;

extern const NameList name_lists[NAMES_COUNT];
