// truce.h: enemies and the server's bots hold their fire in a warm-up, and around a newcomer who is
// reading the controls.
#pragma once

#include "server/core/state.h"

// Any client may say that it is reading, so each connection has only so much time for it.
void truce_set_reading(Server *server, Connection *connection, bool is_reading);
// Before each step that is played.
void truce_step(Server *server);
// A bot's input, without its triggers if it must hold its fire.
Input truce_restrain(const Server *server, PlayerSlot bot, Input input);
