// player_search.h: which player a command means.
#pragma once

#include "server/host/host.h"

typedef enum { PLAYER_FOUND, PLAYER_ABSENT, PLAYER_AMBIGUOUS } PlayerSearch;

// Takes an id, with or without '#', the start of a key, or a name in any letter case, which needs
// no quotes even if it has spaces. A word in quotes is always a name. It never guesses: if two
// players could be meant, the error gives their ids.
PlayerSearch player_search(const Host *host, const char **cursor, PlayerInfo *player, Error *error);

// How much of `text` is this name or key; 0 for none of it. What looks like a key, or like "#3", is
// never a name, so that nobody can stand in for another by the choice of one.
size_t player_match_length(const char *text, const char *name, const PlayerKey *key);
// Whether the first word has at least as many hexadecimal digits as `players` shows, and nothing
// else.
bool words_start_with_key(const char *text);
