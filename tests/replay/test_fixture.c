// Replays that were recorded once, and are never made again. Beside each is what was truly there at
// a few ticks, a line each: TICK body|shot KIND X Y.
#include "base/memory.h"
#include "replay/frame_scene.h"
#include "replay/reader.h"
#include "tests/support/test.h"

#define FIXTURES SORTIE_SOURCE_DIR "/tests/replay/fixtures/"

static bool shows(const ReplayFrame *frame, bool is_body, const char *kind, Vec2 position) {
    const NameList *list = &name_lists[is_body ? NAMES_BODY : NAMES_SHOT];
    for (uint32_t i = 0; i < frame->counts[is_body ? TABLE_BODIES : TABLE_SHOTS]; i++) {
        const Vec2 shown = is_body ? frame->bodies[i].position : frame->shots[i].position;
        if (strcmp(list->names[is_body ? frame->bodies[i].kind : frame->shots[i].kind], kind) ==
                0 &&
            vec2_distance(shown, position) <= 1) {
            return true;
        }
    }
    return false;
}

static Replay *check_against_truth(const char *path, const char *truth_path, ReplayFrame *frame) {
    Replay *replay = replay_open(path, &(Error){0});
    FILE *truth = fopen(truth_path, "r");
    require(replay != NULL && truth != NULL);
    uint32_t count = 0;
    char words[5][32];
    for (; fscanf(truth, "%31s %31s %31s %31s %31s", words[0], words[1], words[2], words[3],
                  words[4]) == 5;
         count++) {
        const double time_s = strtod(words[0], NULL) / 60;
        replay_read(replay, time_s, time_s, frame);
        if (!shows(frame, strcmp(words[1], "body") == 0, words[2],
                   (Vec2){strtof(words[3], NULL), strtof(words[4], NULL)})) {
            fail_msg("no %s at %s, %s on tick %s", words[2], words[3], words[4], words[0]);
        }
    }
    fclose(truth);
    assert_true(count > 50);
    assert_null(replay_flaw(replay));
    return replay;
}

TEST(a_boss_fight_still_plays) {
    ReplayFrame *frame = memory_alloc(1, sizeof *frame);
    Scene *scene = memory_alloc(1, sizeof *scene);
    Replay *replay = check_against_truth(FIXTURES "coop-1.replay", FIXTURES "coop-1.txt", frame);
    const Arena *arena = &replay_header(replay)->arena;
    assert_int_equal(arena->mode, MODE_COOP);
    assert_string_equal(arena->map.name, "frontier");
    assert_int_equal(replay_marks(replay, 0, 60) >> MARK_BOSS & 1, 1);
    frame_scene_of_world(frame, arena, 1, &(Vec2){0}, scene);
    assert_true(scene->alive && scene->vehicle.kind == BODY_PLANE && scene->match.wave == 5);
    assert_string_equal(frame->seats[1].entry.name, "Bot 1");
#ifdef IS_LATER_GAME
    assert_int_equal(BODY_NEWCOMER, 0);
    assert_near(rules_preset(DIFFICULTY_NORMAL).bullet_speed, 177, 0);
    assert_near(arena->rules.bullet_speed, 800, 0);
#endif
    replay_close(replay);
    free(scene);
    free(frame);
}

TEST(a_conquest_still_plays) {
    ReplayFrame *frame = memory_alloc(1, sizeof *frame);
    Replay *replay =
        check_against_truth(FIXTURES "conquest-1.replay", FIXTURES "conquest-1.txt", frame);
    assert_int_equal(replay_header(replay)->arena.mode, MODE_CONQUEST);
    assert_true(objectives_zones_held(&frame->match.objectives, TEAM_BLUE) > 0);
    replay_close(replay);
    free(frame);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_boss_fight_still_plays),
        cmocka_unit_test(a_conquest_still_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
