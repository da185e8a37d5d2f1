// upgrade_spec.h: each of co-op's lasting upgrades as a row. Perks add up, and every volley here
// is of bullets, so pierce and ricochet work on all of them.
#pragma once

#include "sim/content/kinds.h"

typedef enum {
    UPGRADE_PIERCE,
    UPGRADE_RICOCHET,
    UPGRADE_WINGMAN,
    UPGRADE_RING,
    UPGRADE_SPIRAL,
    UPGRADE_PINCER,
    UPGRADE_SHRAPNEL,
    UPGRADE_CLUSTER,
    UPGRADE_WIDE_SALVO,
    UPGRADE_AUTOLOADER,
    UPGRADE_COOLANT,
    UPGRADE_ACROBAT,
    UPGRADE_MEDIC,
    UPGRADE_REPAIR_KIT,
    UPGRADE_COUNT
} Upgrade;

typedef uint32_t UpgradeSet;
#define UPGRADE_BIT(upgrade) (1U << (upgrade))
#define ALL_UPGRADES (UPGRADE_BIT(UPGRADE_COUNT) - 1)
static_assert(UPGRADE_COUNT < 32, "a set has a bit for each");

// A haste or an endurance of 1 makes it twice as quick, or as long.
typedef enum {
    PERK_PIERCE,
    PERK_LOCKS,
    PERK_LOCK_HASTE,
    PERK_MISSILE_HASTE,
    PERK_GUN_HASTE,
    PERK_GUN_ENDURANCE,
    PERK_DODGE_HASTE,
    PERK_REVIVE_HASTE,
    PERK_REVIVE_LIVES, // for both players
    PERK_WAVE_LIVES,
    PERK_COUNT
} Perk;

typedef enum {
    FIRES_NEVER,
    FIRES_WITH_GUN, // predicted; the server alone knows of the rest
    FIRES_ON_HIT,   // from an enemy that a bullet has hit, at the next one
    FIRES_ON_KILL,
    FIRES_ON_BURST // from where the player's missile hit
} UpgradeTrigger;

// What a vehicle's count of its gun's volleys wraps at. Every `every_volleys` divides it.
enum { VOLLEY_CYCLE = 120 };

typedef struct {
    const char *title, *blurb;
    bool needs_team; // it is not offered to a lone player
    float perks[PERK_COUNT];

    UpgradeTrigger trigger;
    ShotKind shot;
    int32_t every_volleys; // of the gun
    float drone_px;        // a drone fires it, this far to the right of the aim
} UpgradeSpec;

extern const UpgradeSpec upgrade_specs[UPGRADE_COUNT];

static inline Upgrade upgrades_first(UpgradeSet set) {
    return (Upgrade)__builtin_ctz(set);
}

static inline float upgrades_perk(UpgradeSet set, Perk perk) {
    float sum = 0;
    for (; set != 0; set &= set - 1) {
        sum += upgrade_specs[upgrades_first(set)].perks[perk];
    }
    return sum;
}

// A wait, shortened by a haste. One that was not 0 stays so.
static inline int32_t upgrades_hasten(UpgradeSet set, Perk haste, int32_t ticks) {
    return set == 0 || ticks == 0
               ? ticks
               : 1 + (int32_t)((float)(ticks - 1) / (1 + upgrades_perk(set, haste)));
}
