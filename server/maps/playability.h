// playability.h: finds what would spoil a mode on a map, and works round it.
#pragma once

#include "server/maps/warnings.h"
#include "sim/content/mode_spec.h"
#include "sim/content/rules.h"
#include "sim/motion/map.h"

// Removes the spawns from which nobody could join the fight, and adds to the warnings. The walls
// stay as they are.
void playability_adapt(Map *map, Mode mode, const Rules *rules, MapWarnings *warnings);
