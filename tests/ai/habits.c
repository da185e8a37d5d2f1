#include "tests/ai/habits.h"

#include <stdio.h>
#include <stdlib.h>

#include "server/maps/catalog.h"
#include "tests/ai/bot_match.h"

enum { PLAYERS = 8 };

const Habit habits[HABIT_COUNT] = {
    [HABIT_NONE] = {.name = "plays as the rest do"},
    [HABIT_HOLDS_ALL] = {.name = "holds every fire button", .held_buttons = BUTTONS_FIRE},
    [HABIT_MASHES] = {.name = "holds gun and cannon, and taps the missile",
                      .held_buttons = BUTTON_GUN | BUTTON_CANNON,
                      .tapped_buttons = BUTTON_MISSILE},
    [HABIT_NO_GUN] = {.name = "never fires the gun", .unused_weapons = WEAPON_BIT(WEAPON_GUN)},
    [HABIT_NO_CANNON] = {.name = "never fires the cannon",
                         .unused_weapons = WEAPON_BIT(WEAPON_CANNON)},
    [HABIT_NO_MISSILE] = {.name = "never fires a missile",
                          .unused_weapons = WEAPON_BIT(WEAPON_MISSILE)},
    [HABIT_NO_DODGE] = {.name = "never dodges", .never_dodges = true},
    [HABIT_IDLES] = {.name = "does nothing", .idles = true},
};

static bool has_habit(PlayerSlot slot) {
    return slot % 2 == 1;
}

static Input press(const Habit *habit, Input input, int32_t tick) {
    input.buttons &= (uint8_t)~habit->tapped_buttons;
    input.buttons |= (uint8_t)(habit->held_buttons | (tick % 2 == 0 ? habit->tapped_buttons : 0));
    return habit->idles ? (Input){0} : input;
}

static void count_events(const World *world, HabitScore *score) {
    uint32_t count = 0;
    const Event *events = world_events(world, &count);
    for (const Event *event = events; event < events + count; event++) {
        if (event->kind == EVENT_KILL && event->actor != NO_INDEX) {
            ++*(has_habit(event->actor) ? &score->kills_with : &score->kills_without);
            score->kills_by_weapon[event->detail]++;
        }
        score->missiles += event->kind == EVENT_LAUNCH;
        score->missiles_shot_down += event->kind == EVENT_BLAST && event->actor != NO_INDEX;
    }
}

static void play_on(const char *name, const Habit *habit, const Rules *rules, int32_t seconds,
                    uint64_t seed, HabitScore *score) {
    Map map;
    Error error;
    if (!catalog_load(name, PLAYERS, seed, &map, &error)) {
        fprintf(stderr, "%s\n", error.message);
        abort();
    }
    BotMatch *match = bot_match_create(MODE_DEATHMATCH, rules, map, PLAYERS, seed);
    for (PlayerSlot slot = 0; slot < (PlayerSlot)PLAYERS; slot++) {
        const Habit *own = has_habit(slot) ? habit : &habits[HABIT_NONE];
        bot_match_add_brain(match, (BrainSetup){.skill = SKILL_NORMAL,
                                                .unused_weapons = own->unused_weapons,
                                                .never_dodges = own->never_dodges});
    }
    for (int32_t tick = 0; tick < seconds * TICKS_PER_S; tick++) {
        bot_match_step_bots(match);
        for (PlayerSlot slot = 0; slot < (PlayerSlot)PLAYERS; slot++) {
            Input *input = &match->inputs[slot];
            *input = has_habit(slot) ? press(habit, *input, tick) : *input;
        }
        bot_match_step_world(match);
        count_events(match->world, score);
    }
    bot_match_destroy(match);
}

HabitScore habit_play(const Habit *habit, const Rules *rules, int32_t seconds, uint64_t seed) {
    HabitScore score = {0};
    for (size_t i = 0; i < catalog_count(); i++) {
        if (catalog_at(i)->suits[MODE_DEATHMATCH]) {
            play_on(catalog_at(i)->name, habit, rules, seconds, seed, &score);
        }
    }
    play_on("random", habit, rules, seconds, seed, &score);
    return score;
}

double habit_kill_ratio(const HabitScore *score) {
    return (double)score->kills_with / max_uint(score->kills_without, 1);
}

double habit_weapon_share(const HabitScore *score, Weapon weapon) {
    return (double)score->kills_by_weapon[weapon] /
           max_uint(score->kills_with + score->kills_without, 1);
}
