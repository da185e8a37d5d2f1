// Bots play for flags and zones, and a default round lasts as long as it should.
#include "base/memory.h"
#include "tests/ai/contests.h"
#include "tests/support/rules.h"
#include "tests/support/test.h"

TEST(bots_take_return_and_capture_flags_from_above_and_from_the_side) {
    static const char *const maps[] = {"bastions", "ramparts", "random"};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        const ContestResult result = contest_play(
            &(Contest){MODE_CTF, maps[i], test_rules("capture-limit=0"), .players = 8, .seed = 1});
        assert_true(result.flags_taken >= 10 && result.flags_returned >= 3);
        assert_true(result.captures >= 2);
        assert_int_equal(result.captures, result.scores[0] + result.scores[1]);
    }
}

TEST(bots_in_tanks_and_planes_take_zones_from_each_other) {
    const ContestResult result = contest_play(
        &(Contest){MODE_CONQUEST, "mesa", test_rules("time-limit=240"), .players = 12, .seed = 1});
    assert_true(result.zones_taken >= 6 && result.captures >= result.zones_taken);
    assert_between(result.plane_share, 0.1, 0.5);
}

TEST(a_mixed_team_beats_one_of_only_tanks_or_only_planes) {
    for (Fleet fleet = FLEET_USUAL_ONLY; fleet <= FLEET_OTHER_ONLY; fleet++) {
        const uint64_t rounds = fleet == FLEET_USUAL_ONLY ? 3 : 1;
        uint64_t wins = 0;
        for (uint64_t seed = 1; seed <= rounds; seed++) {
            const Contest contest = {MODE_CONQUEST,        "mesa", test_rules("time-limit=180"), 16,
                                     {FLEET_MIXED, fleet}, seed};
            wins += contest_play(&contest).outcome == OUTCOME_BLUE_WINS;
        }
        assert_true(2 * wins > rounds);
    }
}

TEST(a_default_round_lasts_four_to_eight_minutes) {
    static const Mode modes[] = {MODE_TEAMS, MODE_CONQUEST};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        for (int32_t players = 8; players <= 32; players *= 4) {
            const ContestResult result =
                contest_play(&(Contest){modes[i], "random", test_rules(""), players, .seed = 1});
            assert_between(result.seconds, 240, 479); // by its score, and not by the clock
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bots_take_return_and_capture_flags_from_above_and_from_the_side),
        cmocka_unit_test(bots_in_tanks_and_planes_take_zones_from_each_other),
        cmocka_unit_test(a_mixed_team_beats_one_of_only_tanks_or_only_planes),
        cmocka_unit_test(a_default_round_lasts_four_to_eight_minutes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
