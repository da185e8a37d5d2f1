// habits.h: what a habit costs in deathmatch, such as holding every button or never dodging. Half
// the bots have it, and the rest are ordinary.
#pragma once

#include "ai/brain.h"

typedef struct {
    const char *name;
    uint32_t held_buttons;   // always down
    uint32_t tapped_buttons; // down on every other tick
    WeaponSet unused_weapons;
    bool never_dodges;
    bool idles;
} Habit;

typedef enum {
    HABIT_NONE,
    HABIT_HOLDS_ALL,
    HABIT_MASHES,
    HABIT_NO_GUN,
    HABIT_NO_CANNON,
    HABIT_NO_MISSILE,
    HABIT_NO_DODGE,
    HABIT_IDLES,
    HABIT_COUNT
} HabitKind;

extern const Habit habits[HABIT_COUNT];

typedef struct {
    uint32_t kills_with, kills_without; // by those with the habit, and by the rest
    uint32_t kills_by_weapon[WEAPON_COUNT];
    uint32_t missiles, missiles_shot_down;
} HabitScore;

// Eight normal bots play for `seconds` on each deathmatch map.
HabitScore habit_play(const Habit *habit, const Rules *rules, int32_t seconds, uint64_t seed);
double habit_kill_ratio(const HabitScore *score);
double habit_weapon_share(const HabitScore *score, Weapon weapon);
