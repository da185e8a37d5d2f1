#include "server/maps/catalog.h"
#include "tests/ai/trial.h"
#include "tests/support/test.h"

enum { LONGEST_ROUND_S = 1800, BOSS_EVERY_WAVES = 5 };

static Trial coop(Difficulty difficulty, BotSkill skill, int32_t bots, uint64_t seed) {
    Trial trial = {.mode = MODE_COOP,
                   .map = "frontier",
                   .rules = trial_rules(difficulty),
                   .seconds = LONGEST_ROUND_S,
                   .seed = seed};
    trial.bots[skill] = bots;
    return trial;
}

TEST(a_player_who_does_nothing_lasts_ten_seconds_and_then_loses) {
    for (uint64_t seed = 1; seed <= 20; seed++) {
        Trial trial = coop(DIFFICULTY_NORMAL, SKILL_EASY, 0, seed);
        trial.idlers = 1;
        const Findings findings = trial_play(&trial);
        assert_int_equal(findings.status.outcome, OUTCOME_DEFEAT);
        assert_between(findings.seconds, 10, 45);
    }
}

typedef struct {
    int32_t reached_third, wins;
    uint32_t waves;
} Record;

static Record play_rounds(BotSkill skill, int32_t bots, int32_t rounds) {
    Record record = {0};
    for (int32_t round = 1; round <= rounds; round++) {
        const Trial trial = coop(DIFFICULTY_NORMAL, skill, bots, (uint64_t)round);
        const MatchStatus status = trial_play(&trial).status;
        assert_int_not_equal(status.outcome, OUTCOME_NONE);
        record.reached_third += status.wave >= 3;
        record.wins += status.outcome == OUTCOME_VICTORY;
        record.waves += status.wave;
    }
    return record;
}

TEST(a_lone_middling_bot_usually_reaches_wave_3_and_seldom_wins) {
    const Record record = play_rounds(SKILL_NORMAL, 1, 20);
    assert_between(record.reached_third, 15, 20);
    assert_between(record.wins, 0, 3);
}

TEST(better_bots_get_further) {
    const uint32_t easy = play_rounds(SKILL_EASY, 1, 8).waves;
    const uint32_t hard = play_rounds(SKILL_HARD, 1, 8).waves;
    assert_between(play_rounds(SKILL_NORMAL, 1, 8).waves, 1.25 * easy, hard / 1.25);
}

TEST(a_team_of_good_bots_can_win) {
    assert_between(play_rounds(SKILL_HARD, 4, 3).wins, 2, 3);
}

static Trial boss_fight(int32_t boss, uint64_t seed) {
    Trial trial = coop(DIFFICULTY_NORMAL, SKILL_HARD, 1, seed);
    trial.rules.start_wave = (boss + 1) * BOSS_EVERY_WAVES;
    trial.rules.final_wave = trial.rules.start_wave;
    trial.rules.upgrade_waves = 0;
    return trial;
}

TEST(one_good_bot_can_beat_each_boss) {
    for (int32_t boss = 0; boss < BOSS_COUNT; boss++) {
        uint32_t beaten = 0;
        for (uint64_t seed = 1; seed <= 6; seed++) {
            const Trial trial = boss_fight(boss, seed);
            beaten += trial_play(&trial).bosses_beaten;
        }
        assert_between(beaten, 3, 6);
    }
}

// Holding fire keeps the boss alive through three rounds of its patterns, at close range.
TEST(the_patterns_of_each_boss_leave_a_way_through) {
    for (int32_t boss = 0; boss < BOSS_COUNT; boss++) {
        int32_t untouched = 0;
        for (uint64_t seed = 1; seed <= 5; seed++) {
            Trial trial = boss_fight(boss, seed);
            trial.rules.launcher_range_px = 0;
            trial.rules.dodge_s = 0;
            trial.hold_fire = true;
            trial.seconds = 45;
            const Findings findings = trial_play(&trial);
            assert_int_equal(findings.status.boss_percent, 100);
            untouched += findings.hits_taken == 0;
        }
        assert_between(untouched, 1, 5);
    }
}

TEST(a_big_squadron_stays_spread_over_the_map) {
    Trial trial = coop(DIFFICULTY_NORMAL, SKILL_NORMAL, 100, 1);
    trial.map = "random";
    trial.rules.final_wave = BOSS_EVERY_WAVES - 1;
    trial.seconds = 30;
    assert_between(trial_play(&trial).players_in_view, 5, 25);
}

static void check_ten_minutes(const char *map) {
    float seconds = 0;
    for (uint64_t seed = 1; seconds < 600; seed++) {
        Trial trial = coop(DIFFICULTY_NORMAL, SKILL_NORMAL, 3, seed);
        trial.map = map;
        const Findings findings = trial_play(&trial);
        assert_between(findings.longest_stuck_s, 0, 9.9);
        assert_between(findings.kills_by_skill[SKILL_NORMAL], 20, 10000);
        assert_between(findings.missiles_shot_down, 10, 10000);
        assert_between(findings.turns_per_s, 3, 10);
        assert_between(findings.aim_shakes_per_s, 0, 0.1);
        seconds += findings.seconds;
    }
}

TEST(on_every_map_planes_keep_flying_and_scoring) {
    for (size_t i = 0; i < catalog_count(); i++) {
        if (catalog_at(i)->suits[MODE_COOP]) {
            check_ten_minutes(catalog_at(i)->name);
        }
    }
    check_ten_minutes("random");
}

TEST(in_classic_bots_aim_by_flying_at_tanks) {
    Trial trial = coop(DIFFICULTY_CLASSIC, SKILL_NORMAL, 2, 1);
    trial.seconds = 120;
    assert_between(trial_play(&trial).kills_by_skill[SKILL_NORMAL], 20, 10000);
}

TEST(a_bot_revives_a_downed_team_mate) {
    Trial trial = coop(DIFFICULTY_NORMAL, SKILL_HARD, 1, 1);
    trial.idlers = 1;
    trial.hold_fire = true;
    trial.seconds = 40;
    assert_between(trial_play(&trial).revives, 1, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_player_who_does_nothing_lasts_ten_seconds_and_then_loses),
        cmocka_unit_test(a_lone_middling_bot_usually_reaches_wave_3_and_seldom_wins),
        cmocka_unit_test(better_bots_get_further),
        cmocka_unit_test(a_team_of_good_bots_can_win),
        cmocka_unit_test(one_good_bot_can_beat_each_boss),
        cmocka_unit_test(the_patterns_of_each_boss_leave_a_way_through),
        cmocka_unit_test(a_big_squadron_stays_spread_over_the_map),
        cmocka_unit_test(on_every_map_planes_keep_flying_and_scoring),
        cmocka_unit_test(in_classic_bots_aim_by_flying_at_tanks),
        cmocka_unit_test(a_bot_revives_a_downed_team_mate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
