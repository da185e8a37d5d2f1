#include "sim/view/offer.h"

enum { TOW_ACROSS_PX = 290, TOW_DOWN_PX = 190 };

static const Vec2 gate_offsets[OFFER_GATES] = {{-220, 40}, {0, -130}, {220, 40}};
// From the centre to the map's edges: room for the gates and their labels, even on the least map.
static const Rect margins = {{315, 190}, {315, 150}};

Gates offer_gates(const Offer *offer, const Map *map, Vec2 position) {
    const Rect room = {margins.min, vec2_sub(map_bounds(map).max, margins.max)};
    const Vec2 towed = rect_clamp(rect_around(position, TOW_ACROSS_PX, TOW_DOWN_PX),
                                  (Vec2){(float)offer->x_px, (float)offer->y_px});
    Gates gates = {.centre = rect_clamp(room, towed)};
    for (UpgradeSet left = offer->upgrades; left != 0 && gates.count < OFFER_GATES;
         left &= left - 1) {
        gates.upgrades[gates.count] = upgrades_first(left);
        gates.positions[gates.count] = vec2_add(gates.centre, gate_offsets[gates.count]);
        gates.count++;
    }
    return gates;
}
