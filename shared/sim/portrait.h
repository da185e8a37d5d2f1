// portrait.h: a body as views show it, rounded to its kind's precision.
#pragma once

#include "sim/state.h"

BodyView portrait_of(const World *world, const Body *body);
