// deeds.h: what each player has done in a round, for results and awards. Play never depends on it.
#pragma once

#include "sim/content/kinds.h"
#include "sim/world/hooks.h"

enum { DEEDS_RIVALS = 6 };

typedef struct {
    PlayerSlot slot;
    uint16_t kills; // 0 for an empty place
} Rival;

// A kill by a shot that had bounced.
typedef struct {
    uint32_t bounces; // 0 for none
    uint32_t flight_px;
} BankShot;

typedef struct {
    uint32_t kills, revives;
    uint32_t captures;            // of flags or zones
    uint32_t shots;               // each bullet, shell and missile
    uint32_t hits;                // that did damage
    uint32_t streak, best_streak; // kills in one life
    BankShot best_bank;
    Rival rivals[DEEDS_RIVALS]; // who killed them; a new one replaces the one with the fewest kills
} Deeds;

static inline bool bank_shot_is_better(BankShot a, BankShot b) {
    return a.bounces != b.bounces ? a.bounces > b.bounces : a.flight_px > b.flight_px;
}

// Who killed them most often.
Rival deeds_nemesis(const Deeds *deeds);

// At the end of a step that began in play: counts its launches and events.
void deeds_count_step(World *world);
void deeds_note_bank_shot(World *world, PlayerSlot shooter, BankShot shot);
// For a player who leaves, so that the slot's next holder is nobody's nemesis.
void deeds_forget_rival(World *world, PlayerSlot slot);
