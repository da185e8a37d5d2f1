// body_view.h: a body as views show it, rounded to its kind's precision.
#pragma once

#include "sim/world/state.h"

BodyView body_view_of(const World *world, const Body *body);
