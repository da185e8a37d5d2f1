// chat.h: what players and the server say.
#pragma once

#include "server/core/state.h"

void chat_hear(Server *server, Connection *speaker, const ChatLine *line);
