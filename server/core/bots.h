// bots.h: the server's own bots. They see the same view as a client, with no network in between.
#pragma once

#include "server/core/state.h"

// Adds or removes bots until the match has as many players as the policy asks.
void bots_fill(Server *server);
// Frees a seat for a person. False if there is no bot.
bool bots_give_way(Server *server);
// With their next fill, they come back at the policy's skill.
void bots_dismiss(Server *server);
Input bots_play(Server *server, PlayerSlot slot);
