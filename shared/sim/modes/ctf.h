// ctf.h: capture the flag. A team scores by bringing the other's flag to its own, while that is
// home.
#pragma once

#include "sim/world/hooks.h"

extern const ModeHooks ctf_hooks;
