// offer.h: where the upgrades on offer to a player are. Each is a gate that only they can see.
#pragma once

#include "sim/content/upgrade_spec.h"
#include "sim/motion/map.h"
#include "sim/view/status.h"

enum { OFFER_GATES = 3, GATE_RADIUS_PX = 40 };

typedef struct {
    Vec2 centre;
    uint32_t count;
    Upgrade upgrades[OFFER_GATES];
    Vec2 positions[OFFER_GATES];
} Gates;

// For a player at `position`. Gates that would be left behind are towed, so they stay on screen.
Gates offer_gates(const Offer *offer, const Map *map, Vec2 position);
