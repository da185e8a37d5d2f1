// votes.h: the commands that players type in chat, and the votes that they start.
#pragma once

#include "server/host/host.h"

Votes *votes_create(void);
void votes_destroy(Votes *votes);

// Safe inside the server's hooks. `text` has no leading slash.
void votes_take_command(Host *host, const PlayerInfo *player, const char *text);
// After each tick: counts, and carries out what has passed.
void votes_update(Host *host);
