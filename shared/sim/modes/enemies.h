// enemies.h: how enemies hunt and fire, as their rows in body_spec.c say.
#pragma once

#include "sim/world/state.h"

void enemies_step(World *world);
