#include "base/memory.h"
#include "client/ui/audio/music.h"
#include "client/ui/audio/score.h"
#include "client/ui/battle/tension.h"
#include "tests/support/test.h"

typedef struct {
    double rms;
    int peak;
} Level;

static Level listen(Music *music, size_t seconds) {
    const size_t count = 2 * seconds * SYNTH_RATE_HZ;
    int16_t *samples = memory_alloc(count, sizeof *samples);
    music_render(music, samples, count / 2);
    Level level = {0};
    for (size_t i = 0; i < count; i++) {
        level.rms += (double)samples[i] * samples[i] / (double)count;
        level.peak = max_int(level.peak, abs(samples[i]));
    }
    level.rms = sqrt(level.rms);
    free(samples);
    return level;
}

TEST(the_music_builds_with_tension_and_leaves_room_for_the_battle) {
    Music *music = music_create();
    music_set_gain(music, 1);
    double quieter = 100;
    for (int step = 0; step <= 2; step++) {
        music_set_tension(music, (float)step / 2);
        const Level level = listen(music, 8);
        assert_true(level.rms > 1.1 * quieter);
        assert_between(level.peak, 1000, 0.6 * INT16_MAX);
        quieter = level.rms;
    }
    music_set_gain(music, 0);
    assert_int_equal(listen(music, 1).peak, 0);
    music_destroy(music);
}

TEST(every_part_keeps_to_whole_bars) {
    for (const Part *part = score_parts; part < score_parts + PART_COUNT; part++) {
        const size_t steps = strlen(part->pattern);
        assert_true(steps % BAR_STEPS == 0 && SCORE_STEPS % steps == 0);
        assert_int_equal(strspn(part->pattern, ".x0123456"), steps);
    }
}

TEST(tension_follows_foes_on_screen_and_ends_with_the_round) {
    const Arena arena = {.traits = &mode_specs[MODE_TEAMS]};
    Scene *scene = memory_alloc(1, sizeof *scene);
    scene->camera = (Rect){{0, 0}, {VIEW_WIDTH_PX, VIEW_HEIGHT_PX}};
    scene->own.team = TEAM_BLUE;
    const float calm = battle_tension(&arena, scene);
    SceneBody *tank = &scene->bodies[scene->body_count++];
    *tank = (SceneBody){.kind = BODY_PLAYER_TANK, .side = {TEAM_BLUE, 1}, .position = {99, 99}};
    assert_near(battle_tension(&arena, scene), calm, 0);
    tank->side.team = TEAM_RED;
    assert_true(battle_tension(&arena, scene) > calm);
    scene->match.phase = PHASE_RESULTS;
    assert_near(battle_tension(&arena, scene), 0, 0);
    free(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_music_builds_with_tension_and_leaves_room_for_the_battle),
        cmocka_unit_test(every_part_keeps_to_whole_bars),
        cmocka_unit_test(tension_follows_foes_on_screen_and_ends_with_the_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
