// rounds.h: one round after another, and the epochs that tell clients of each change.
#pragma once

#include "server/core/state.h"

// After each step: reports the results, and moves on when they have been shown.
void rounds_update(Server *server);
void rounds_release(Server *server);
