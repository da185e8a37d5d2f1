// mode_hooks.h: the logic of each of the game's modes.
#pragma once

#include "sim/content/mode_spec.h"
#include "sim/world/hooks.h"

const ModeHooks *mode_hooks(Mode mode);
