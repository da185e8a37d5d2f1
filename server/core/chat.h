// chat.h: what players and the server say, and what players ask of a vote.
#pragma once

#include "server/core/state.h"

void chat_hear(Server *server, Connection *speaker, const ChatLine *line);
void chat_call_vote(Server *server, Connection *caller, const Motion *motion);
void chat_cast_vote(Server *server, Connection *voter, bool yes);
