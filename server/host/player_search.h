// player_search.h: which player a command means.
#pragma once

#include "server/host/host.h"

// Takes an id, with or without '#', or a name in any letter case, which needs no quotes even if it
// has spaces. A word in quotes is always a name. It never guesses: if two players could be meant,
// the error gives their ids.
bool player_search(const Host *host, const char **cursor, PlayerInfo *player, Error *error);
