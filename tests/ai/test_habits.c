// No habit beats playing with every weapon and the dodge. `sortie-balance combat` has the figures.
#include "tests/ai/habits.h"
#include "tests/ai/trial.h"
#include "tests/support/test.h"

// A habit whose cost is near its aim is played for longer, so that chance does not close the gap.
static void assert_costs(HabitKind kind, int32_t seconds, double most) {
    const Rules rules = trial_rules(DIFFICULTY_NORMAL);
    const HabitScore score = habit_play(&habits[kind], &rules, seconds, 1);
    print_message("%s: %.2f\n", habits[kind].name, habit_kill_ratio(&score));
    assert_between(habit_kill_ratio(&score), 0.05, most);
}

TEST(holding_or_mashing_every_button_loses) {
    assert_costs(HABIT_HOLDS_ALL, 60, 0.8);
    assert_costs(HABIT_MASHES, 420, 0.8);
}

TEST(every_weapon_and_the_dodge_is_missed) {
    assert_costs(HABIT_NO_GUN, 60, 0.9);
    assert_costs(HABIT_NO_CANNON, 240, 0.9);
    assert_costs(HABIT_NO_MISSILE, 600, 0.9);
    assert_costs(HABIT_NO_DODGE, 900, 0.9);
}

TEST(missiles_make_their_share_of_kills_and_no_weapon_rules) {
    const Rules rules = trial_rules(DIFFICULTY_NORMAL);
    const HabitScore score = habit_play(&habits[HABIT_NONE], &rules, 180, 1);
    assert_between(habit_weapon_share(&score, WEAPON_MISSILE), 0.15, 0.35);
    for (Weapon weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        assert_between(habit_weapon_share(&score, weapon), 0.15, 0.55);
    }
}

TEST(bots_of_every_skill_fire_salvos_and_turn_missiles) {
    for (int32_t skill = 0; skill < SKILL_COUNT; skill++) {
        Trial trial = {.mode = MODE_COOP, .map = "frontier", .seed = 1};
        trial.rules = trial_rules(DIFFICULTY_NORMAL);
        trial.rules.plane_lives = 255;
        trial.rules.start_wave = 7;
        trial.bots[skill] = 2;
        BotMatch *match = trial_start(&trial);
        uint32_t most_locks = 0;
        uint32_t turned = 0;
        for (int32_t tick = 0; tick < 600 * TICKS_PER_S &&
                               (turned == 0 || most_locks < (uint32_t)trial.rules.salvo_size);
             tick++) {
            bot_match_step(match);
            most_locks = max_uint(most_locks, world_player(match->world, 0)->lock_count);
            uint32_t count = 0;
            const Event *events = world_events(match->world, &count);
            for (uint32_t i = 0; i < count; i++) {
                turned += events[i].kind == EVENT_TURNED;
            }
        }
        assert_between(most_locks, trial.rules.salvo_size, LOCKS_MAX);
        assert_between(turned, 1, 1000);
        bot_match_destroy(match);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(holding_or_mashing_every_button_loses),
        cmocka_unit_test(every_weapon_and_the_dodge_is_missed),
        cmocka_unit_test(missiles_make_their_share_of_kills_and_no_weapon_rules),
        cmocka_unit_test(bots_of_every_skill_fire_salvos_and_turn_missiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
