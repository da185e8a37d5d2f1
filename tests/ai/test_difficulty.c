// How often bots win co-op. The bounds leave room for the luck of so few rounds;
// `sortie-balance difficulty` plays as many as you like.
#include "tests/ai/campaigns.h"
#include "tests/support/test.h"

enum { ROUNDS = 9 };

TEST(three_middling_bots_usually_win_with_or_without_an_idle_fourth) {
    Trial trial = campaigns_trial(trial_rules(DIFFICULTY_NORMAL), SKILL_NORMAL, 3);
    const int32_t alone = campaigns_play(trial, ROUNDS).wins;
    trial.idlers = 1;
    const int32_t burdened = campaigns_play(trial, ROUNDS).wins;
    print_message("of %d: %d wins, and %d with an idler\n", ROUNDS, alone, burdened);
    assert_between(alone, 3, ROUNDS);
    assert_between(burdened, 3, ROUNDS);
    assert_between(alone + burdened, 8, 2 * ROUNDS - 1);
}

TEST(a_good_bot_gets_far_into_brutal_but_seldom_wins) {
    const Campaigns played =
        campaigns_play(campaigns_trial(trial_rules(DIFFICULTY_BRUTAL), SKILL_HARD, 1), ROUNDS);
    print_message("of %d: %d wins\n", ROUNDS, played.wins);
    assert_between(played.wins, 0, 3);
    assert_between(played.mean_wave, 6, 14);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_middling_bots_usually_win_with_or_without_an_idle_fourth),
        cmocka_unit_test(a_good_bot_gets_far_into_brutal_but_seldom_wins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
