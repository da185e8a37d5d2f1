// play.h: the quick half of a connection: snapshots in, prediction, and inputs out.
#pragma once

#include "client/core/state.h"

void play_receive(Client *client, const uint8_t *bytes, size_t size);
// Predicts every tick that has come due, and sends the inputs.
void play_advance(Client *client, InputSource source, void *context);
