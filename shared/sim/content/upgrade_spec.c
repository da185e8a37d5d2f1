#include "sim/content/upgrade_spec.h"

// clang-format off
const UpgradeSpec upgrade_specs[UPGRADE_COUNT] = {
    [UPGRADE_PIERCE] = {"Pierce", "Bullets pass through enemies and shields",
        .perks = {[PERK_PIERCE] = 1}},
    [UPGRADE_RICOCHET] = {"Ricochet", "Hits bounce on to the next enemy",
        .trigger = FIRES_ON_HIT, .shot = SHOT_RICOCHET},
    [UPGRADE_WINGMAN] = {"Wingman", "A drone fires beside you",
        .trigger = FIRES_WITH_GUN, .shot = SHOT_DRONE, .every_volleys = 2, .drone_px = 54},
    [UPGRADE_RING] = {"Ring", "Your gun also fires rings",
        .trigger = FIRES_WITH_GUN, .shot = SHOT_OWN_RING, .every_volleys = 6},
    [UPGRADE_SPIRAL] = {"Spiral", "Your gun also fires spirals",
        .trigger = FIRES_WITH_GUN, .shot = SHOT_OWN_SPIRAL, .every_volleys = 5},
    [UPGRADE_PINCER] = {"Pincer", "Your gun also fires curving pairs",
        .trigger = FIRES_WITH_GUN, .shot = SHOT_OWN_PINCER, .every_volleys = 5},
    [UPGRADE_SHRAPNEL] = {"Shrapnel", "Your kills burst into bullets",
        .trigger = FIRES_ON_KILL, .shot = SHOT_SHRAPNEL},
    [UPGRADE_CLUSTER] = {"Cluster", "Your missiles burst into bullets",
        .trigger = FIRES_ON_BURST, .shot = SHOT_CLUSTER},
    [UPGRADE_WIDE_SALVO] = {"Wide salvo", "Three more locks, twice as fast",
        .perks = {[PERK_LOCKS] = 3, [PERK_LOCK_HASTE] = 1}},
    [UPGRADE_AUTOLOADER] = {"Autoloader", "Missiles reload twice as fast",
        .perks = {[PERK_MISSILE_HASTE] = 1}},
    [UPGRADE_COOLANT] = {"Coolant", "Your gun fires faster and heats slower",
        .perks = {[PERK_GUN_HASTE] = 0.5F, [PERK_GUN_ENDURANCE] = 1}},
    [UPGRADE_ACROBAT] = {"Acrobat", "Roll twice as often",
        .perks = {[PERK_DODGE_HASTE] = 1}},
    [UPGRADE_MEDIC] = {"Medic", "Revive in a moment, and you both gain a life",
        .needs_team = true, .perks = {[PERK_REVIVE_HASTE] = 3, [PERK_REVIVE_LIVES] = 1}},
    [UPGRADE_REPAIR_KIT] = {"Repair kit", "Regain a life with every wave",
        .perks = {[PERK_WAVE_LIVES] = 1}},
};
// clang-format on
