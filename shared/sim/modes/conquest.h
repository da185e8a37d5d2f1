// conquest.h: tanks and planes contest zones. Holding more of them drains the other team's tickets,
// and so does each vehicle that it loses.
#pragma once

#include "sim/world/hooks.h"

extern const ModeHooks conquest_hooks;
