// event.h: something that happened once, to be shown and heard. State never depends on these.
#pragma once

#include "sim/content/kinds.h"
#include "sim/content/tick.h"

typedef enum {
    EVENT_HIT,       // `subject` was damaged; detail: its BodyKind
    EVENT_BLAST,     // a missile or seeker ended; `actor` shot it down, if anyone did
    EVENT_LAUNCH,    // the missile or seeker `subject` left; detail: its BodyKind
    EVENT_DESTROYED, // the enemy `subject`, by `actor`; detail: its BodyKind
    EVENT_KILL,      // the player `subject`, by `actor` or by an enemy; detail: the Weapon
    EVENT_SPAWN,     // the player `subject` came into play
    EVENT_REVIVE,    // the player `subject`, by `actor`
    EVENT_PICKUP,    // taken by the player `subject`; detail: the PickupKind
    EVENT_WAVE,      // wave number `subject` began
    EVENT_TURNED,    // the enemy's missile `subject` was dodged, and now fights for `actor`
    EVENT_UPGRADE,   // taken by the player `subject`; detail: the Upgrade
    EVENT_DEFLECTED, // the shield of `subject` stopped a bullet, here
    EVENT_KIND_COUNT
} EventKind;

typedef struct {
    Tick tick;
    uint16_t x_px, y_px;
    uint16_t subject; // a body's index, or NO_INDEX
    PlayerSlot actor; // or NO_INDEX
    uint8_t kind;     // an EventKind
    uint8_t detail;
} Event;
