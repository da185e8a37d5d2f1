// tension.h: how fierce the fight on screen is, for the music.
#pragma once

#include "sim/view/scene.h"

// From 0, with nothing at stake, to 1.
float battle_tension(const Arena *arena, const Scene *scene);
