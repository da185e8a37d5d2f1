// dodger.h: when to roll or dash: for what steering alone will not escape.
#pragma once

#include "ai/senses.h"
#include "base/rng.h"

// Whether to dodge now, given the way that the bot has chosen to steer.
bool dodger_think(const Senses *senses, Vec2 stick, Rng *rng);
