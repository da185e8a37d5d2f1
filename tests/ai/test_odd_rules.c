#include <stdio.h>

#include "base/memory.h"
#include "base/rng.h"
#include "tests/ai/trial.h"
#include "tests/support/test.h"

// Each number is left alone, or put at either end of its range or anywhere between.
static Rules odd_rules(Rng *rng) {
    Rules rules = rules_preset(rng_chance(rng, 0.2F) ? DIFFICULTY_CLASSIC : DIFFICULTY_NORMAL);
    const OptionTable table = rules_table();
    for (size_t i = 0; i < table.count; i++) {
        const OptionSpec *spec = &table.specs[i];
        if ((spec->type != OPTION_INT && spec->type != OPTION_FLOAT) || rng_chance(rng, 0.6F)) {
            continue;
        }
        const double share = (double)clamp_float(rng_float(rng, -1, 2), 0, 1);
        char text[32];
        snprintf(text, sizeof text, spec->type == OPTION_INT ? "%.0f" : "%.6g",
                 spec->min + share * (spec->max - spec->min));
        Error error;
        if (!option_parse(spec, &rules, text, &error)) {
            fail_msg("%s", error.message);
        }
    }
    return rules;
}

static void play_briefly(const Trial *trial) {
    BotMatch *match = trial_start(trial);
    bool moved = false;
    for (int32_t tick = 0; tick < trial->seconds * TICKS_PER_S; tick++) {
        bot_match_step(match);
        for (PlayerSlot slot = 0; slot < match->player_count; slot++) {
            const Vehicle *vehicle = world_vehicle(match->world, slot);
            assert_true(vehicle == NULL ||
                        rect_contains(map_bounds(&match->arena.map), vehicle->position));
            moved |= !vec2_is_zero(input_stick(match->inputs[slot]));
        }
    }
    assert_true(moved);
    bot_match_destroy(match);
}

// The sanitised build also stops at any NaN that reaches an input.
TEST(bots_play_on_under_any_allowed_rules) {
    static const char *const maps[] = {"ledges", "random:20x12", "random", "ledges"};
    Rng rng = {1};
    for (uint64_t seed = 0; seed < 120; seed++) {
        play_briefly(&(Trial){.mode = (Mode)(seed % MODE_COUNT),
                              .map = maps[seed % COUNT_OF(maps)],
                              .rules = odd_rules(&rng),
                              .bots = {1, 1, 1},
                              .seconds = 10,
                              .seed = seed});
    }
}

TEST(bots_play_on_the_largest_map) {
    for (int32_t mode = MODE_COOP; mode <= MODE_DEATHMATCH; mode++) {
        const Findings findings = trial_play(&(Trial){.mode = (Mode)mode,
                                                      .map = "random:1024x1024",
                                                      .rules = trial_rules(DIFFICULTY_NORMAL),
                                                      .bots = {4, 4, 4},
                                                      .seconds = 60});
        assert_between(findings.longest_stuck_s, 0, 9.9);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bots_play_on_under_any_allowed_rules),
        cmocka_unit_test(bots_play_on_the_largest_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
