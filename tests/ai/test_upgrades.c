// What each upgrade is worth to bots in real waves. `sortie-balance upgrades` plays more rounds.
#include "tests/ai/gauntlet.h"
#include "tests/support/test.h"

enum { SEED = 1 };

static GauntletScore run(UpgradeSet upgrades, int32_t rounds) {
    return gauntlet_run(trial_rules(DIFFICULTY_NORMAL), upgrades, SEED, rounds);
}

// One round's time varies by about 4%, and the shares are from 0.8 to 0.93. Acrobat saves the
// least, and so plays the most.
TEST(each_fighting_upgrade_clears_the_waves_sooner_and_none_does_the_work_of_all) {
    const UpgradeSet mending = UPGRADE_BIT(UPGRADE_MEDIC) | UPGRADE_BIT(UPGRADE_REPAIR_KIT);
    const double plain_s = run(0, 6).seconds.mean;
    for (UpgradeSet left = ALL_UPGRADES & ~mending; left != 0; left &= left - 1) {
        const Upgrade upgrade = upgrades_first(left);
        const int32_t rounds = upgrade == UPGRADE_ACROBAT ? 6 : 2;
        const double share = run(UPGRADE_BIT(upgrade), rounds).seconds.mean / plain_s;
        print_message("%s: %.2f\n", upgrade_specs[upgrade].title, share);
        assert_between(share, 0.65, 0.99);
    }
    assert_between(run(ALL_UPGRADES, 1).seconds.mean / plain_s, 0.1, 0.45);
}

// It changes nothing else, so the two rounds are the same fight.
TEST(the_repair_kit_gives_each_bot_a_life_for_each_new_wave) {
    const double saved =
        run(0, 1).lives_lost.mean - run(UPGRADE_BIT(UPGRADE_REPAIR_KIT), 1).lives_lost.mean;
    assert_near(saved, 2 * (GAUNTLET_LAST_WAVE - GAUNTLET_FIRST_WAVE), 0);
}

TEST(a_medic_keeps_a_frail_partner_flying) {
    const Rules rules = trial_rules(DIFFICULTY_NORMAL);
    const double share = gauntlet_seconds_down(rules, UPGRADE_BIT(UPGRADE_MEDIC), SEED, 5).mean /
                         gauntlet_seconds_down(rules, 0, SEED, 5).mean;
    print_message("%.2f of the time down\n", share);
    assert_between(share, 0.01, 0.9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            each_fighting_upgrade_clears_the_waves_sooner_and_none_does_the_work_of_all),
        cmocka_unit_test(the_repair_kit_gives_each_bot_a_life_for_each_new_wave),
        cmocka_unit_test(a_medic_keeps_a_frail_partner_flying),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
