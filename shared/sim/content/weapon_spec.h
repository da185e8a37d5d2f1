// weapon_spec.h: each of the players' weapons as a row of traits.
#pragma once

#include "sim/content/input.h"
#include "sim/content/kinds.h"
#include "sim/content/quantity.h"

// What a weapon fires in place of its usual shot.
typedef struct {
    BodyKindSet vehicles;
    PickupKind power; // PICKUP_NONE is any
    ShotKind shot;
} ShotVariant;

enum { WEAPON_MAX_VARIANTS = 4 };

typedef struct {
    BodyKindSet vehicles;            // that carry it, where the mode allows
    Button trigger;                  // weapons may share one
    Quantity reload_s, reload_ticks; // give one of the two
    PickupKind quickened_by;         // this power halves the reload
    Quantity windup_s;               // from the press to the shot, during which the vehicle glows
    bool heats;                      // for as long as it works, and cannot fire during a lock
    Quantity heat;                   // or adds this share of the gun's full heat with each shot

    bool homes; // it locks on while held, and launches `missile` on release; or it fires `shot`
    BodyKind missile;
    ShotKind shot;
    ShotVariant variants[WEAPON_MAX_VARIANTS]; // the first that fits is fired
} WeaponSpec;

extern const WeaponSpec weapon_specs[WEAPON_COUNT];

ShotKind weapon_shot(Weapon weapon, BodyKind vehicle, PickupKind power);
int32_t weapon_reload_ticks(Weapon weapon, const Rules *rules, PickupKind power);
