// teams.h: two teams, each from its own end, score by kills.
#pragma once

#include "sim/world/hooks.h"

extern const ModeHooks teams_hooks;
