// chat_commands.h: the commands that players type in chat.
#pragma once

#include "server/host/host.h"

// Safe inside the server's hooks. `text` has no leading slash. The error is for the player.
bool chat_command_run(Host *host, const PlayerInfo *player, const char *text, Error *error);
