// describe.h: a replay's line of results.
#pragma once

#include "replay/reader.h"

// The one that the server stored. A player's replay, or one of a round that never ended, has none:
// its line is made from its last moment, with null for what that does not tell.
void replay_describe(Replay *replay, const char *path, FILE *out);
