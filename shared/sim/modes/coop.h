// coop.h: the co-op round: waves, revives, victory and defeat.
#pragma once

#include "sim/world/hooks.h"

extern const ModeHooks coop_hooks;
