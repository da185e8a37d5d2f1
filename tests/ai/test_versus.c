#include "server/maps/catalog.h"
#include "tests/ai/trial.h"
#include "tests/support/test.h"

static Trial deathmatch(const char *map, int32_t normal_bots, int32_t seconds) {
    return (Trial){.mode = MODE_DEATHMATCH,
                   .map = map,
                   .rules = trial_rules(DIFFICULTY_NORMAL),
                   .bots[SKILL_NORMAL] = normal_bots,
                   .seconds = seconds,
                   .seed = 1};
}

static void check_ten_minutes(const char *map, uint32_t *total_kills) {
    Trial trial = deathmatch(map, 2, 600);
    trial.bots[SKILL_EASY] = 2;
    trial.bots[SKILL_HARD] = 2;
    const Findings findings = trial_play(&trial);
    print_message("%s\n", map);
    assert_near(findings.seconds, 600, 0.1);
    assert_between(findings.longest_stuck_s, 0, 9.9);
    for (int32_t weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        assert_between(findings.kills_by_weapon[weapon], 1, 10000);
    }
    assert_between(findings.pickups, 5, 10000);
    assert_between(findings.missiles_shot_down, 1, 10000);
    assert_between(findings.aim_shakes_per_s, 0, 0.1);
    const uint32_t *kills = findings.kills_by_skill;
    assert_between(kills[SKILL_NORMAL], kills[SKILL_EASY] + 1, kills[SKILL_HARD] - 1.0);
    for (int32_t skill = 0; skill < SKILL_COUNT; skill++) {
        total_kills[skill] += kills[skill];
    }
}

TEST(on_every_map_none_is_stuck_every_weapon_scores_and_skills_rank_in_order) {
    uint32_t kills[SKILL_COUNT] = {0};
    for (size_t i = 0; i < catalog_count(); i++) {
        if (catalog_at(i)->suits[MODE_DEATHMATCH]) {
            check_ten_minutes(catalog_at(i)->name, kills);
        }
    }
    check_ten_minutes("random", kills);
    assert_between(kills[SKILL_NORMAL], 1.3 * kills[SKILL_EASY], kills[SKILL_HARD] / 1.3);
}

TEST(both_teams_score) {
    Trial trial = deathmatch("random", 8, 60);
    trial.mode = MODE_TEAMS;
    const Findings findings = trial_play(&trial);
    assert_between(findings.status.blue_score, 3, 1000);
    assert_between(findings.status.red_score, 3, 1000);
}

// Benchmarks would flatter the server if bots were idle, or heaped in one corner.
static void check_benchmark_load(const char *map, int32_t bots, int32_t seconds) {
    const Trial trial = deathmatch(map, bots, seconds);
    const Findings findings = trial_play(&trial);
    assert_between(findings.turns_per_s, 3, 10);
    assert_between(findings.firing_share, 0.5, 1);
    assert_between(findings.players_in_view, 8, 16);
}

TEST(bots_keep_turning_and_firing_in_the_benchmarks) {
    check_benchmark_load("random:48x27", 16, 30);
    check_benchmark_load("random:100x56", 64, 60);
    check_benchmark_load("random:300x300", 1000, 10);
}

TEST(holding_fire_means_moving_but_never_shooting) {
    Trial trial = deathmatch("random", 8, 30);
    trial.hold_fire = true;
    const Findings findings = trial_play(&trial);
    assert_between(findings.firing_share, 0, 0);
    assert_between(findings.turns_per_s, 3, 10);
    assert_between(findings.longest_stuck_s, 0, 9.9);
}

TEST(the_seed_decides_the_match) {
    Trial trial = deathmatch("ledges", 4, 20);
    const uint64_t hash = trial_play(&trial).world_hash;
    assert_int_equal(trial_play(&trial).world_hash, hash);
    trial.seed++;
    assert_int_not_equal(trial_play(&trial).world_hash, hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_every_map_none_is_stuck_every_weapon_scores_and_skills_rank_in_order),
        cmocka_unit_test(both_teams_score),
        cmocka_unit_test(bots_keep_turning_and_firing_in_the_benchmarks),
        cmocka_unit_test(holding_fire_means_moving_but_never_shooting),
        cmocka_unit_test(the_seed_decides_the_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
