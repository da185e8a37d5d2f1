// upgrades.h: a player's upgrades in the world: giving them, and the volleys that only the server
// can know of.
#pragma once

#include "sim/world/state.h"

void upgrades_grant(World *world, PlayerSlot slot, UpgradeSet upgrades);
// Fires what the player's upgrades do on this trigger, from the body. `slot` may be NO_INDEX.
void upgrades_trigger(World *world, PlayerSlot slot, UpgradeTrigger trigger, const Body *from);
// Gives the lives of a perk that `owner` has, up to the vehicle's full health.
void upgrades_mend(const World *world, PlayerSlot owner, Perk perk, Body *vehicle);
