// mute_list.h: the keys of muted players, whether or not they are here.
#pragma once

#include "protocol/auth.h"

enum { MUTES_MAX = 10000 };

// Zeroed is empty.
typedef struct {
    PlayerKey *keys; // oldest first
    uint32_t count;
} MuteList;

bool mute_list_has(const MuteList *list, const PlayerKey *key);
// A full list forgets its oldest key to take a new one.
void mute_list_set(MuteList *list, const PlayerKey *key, bool muted);
void mute_list_destroy(MuteList *list);
