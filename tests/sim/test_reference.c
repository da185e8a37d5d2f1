// The motion functions against the reference cases and the worked figures.
#include <glob.h>
#include <stdio.h>

#include "sim/content/tick.h"
#include "tests/sim/motion_case.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

static void assert_close(Pose result, Pose answer) {
    assert_between(vec2_distance(result.position, answer.position), 0, 0.25);
    assert_near(angle_wrap(result.heading_rad - answer.heading_rad) / RAD_PER_DEG, 0, 0.1);
}

// `context` is what sortie-trace printed from here on.
static void check_row(void *context, const CaseRow *row) {
    char **printed = context;
    require(row->has_answer);
    assert_close(row->result, row->answer);
    assert_int_equal(strtol(*printed, printed, 10), row->tick);
    const float x = strtof(*printed + 1, printed);
    const float y = strtof(*printed + 1, printed);
    assert_close((Pose){{x, y}, strtof(*printed + 1, printed) * RAD_PER_DEG}, row->answer);
}

TEST(every_case_passes_directly_and_through_the_trace_tool) {
    glob_t cases;
    require(glob(SORTIE_SOURCE_DIR "/tests/sim/reference/*.csv", 0, NULL, &cases) == 0);
    assert_int_equal(cases.gl_pathc, 18);
    for (size_t i = 0; i < cases.gl_pathc; i++) {
        Process trace = process_start(ARGS("sortie-trace", cases.gl_pathv[i]));
        assert_int_equal(process_wait(&trace), 0);
        assert_contains(trace.out, "tick,x,y,heading\n1,");
        char *printed = strchr(trace.out, '\n');
        Error error;
        assert_true(motion_case_run(cases.gl_pathv[i], check_row, &printed, &error));
        assert_string_equal(printed, "\n");
        process_destroy(&trace);
    }
    globfree(&cases);
}

static void assert_traces(const char *text, int exit_code, const char *output) {
    const TestPath folder = scratch_create();
    const TestPath path = scratch_write(&folder, "case.csv", text, strlen(text));
    Process trace = process_start(ARGS("sortie-trace", path.text));
    assert_int_equal(process_wait(&trace), exit_code);
    assert_contains(exit_code == 0 ? trace.out : trace.err, output);
    process_destroy(&trace);
    scratch_remove(&folder);
}

TEST(the_trace_tool_needs_no_answers_and_names_a_bad_line) {
    assert_traces("# kind=plane x=0 y=0 heading=0\r\ntick,in_x,in_y,x,y,heading\r\n1,3,0,,,\r\n", 0,
                  "1,6.667,0.000,0.000");
    assert_traces("# kind=plane\n1,0,0\n2,zero,0\n", 2, "case.csv:3: expected the numbers");
    assert_traces("# kind=boat\n", 2, "case.csv:1: kind must be");
}

static ShotState fly(ShotState shot, ShotLaw law, int32_t ticks) {
    law.max_speed = 1e6F;
    for (int32_t tick = 0; tick < ticks; tick++) {
        shot = motion_shot(shot, &law, (Rect){{0, 0}, {0, 0}}, (Vec2){0, 0});
    }
    return shot;
}

TEST(the_worked_figures_hold) {
    const Vec2 velocity = {2 * TICKS_PER_S, 3 * TICKS_PER_S};
    const ShotState straight =
        fly((ShotState){{0, 0}, vec2_unit(velocity), vec2_length(velocity), 0}, (ShotLaw){0}, 60);
    assert_near(vec2_distance(straight.position, (Vec2){120, 180}), 0, 0.01);
    const ShotState east = {{0, 0}, {1, 0}, TICKS_PER_S, 0};
    assert_near(fly(east, (ShotLaw){.acceleration = 360}, 60).speed * TICK_S, 7, 0.001);
    assert_near(vec2_length(fly(east, (ShotLaw){.turn_rad = 60 * RAD_PER_DEG}, 360).position), 0,
                0.01);
    assert_near(angle_wrap(-200 * RAD_PER_DEG) / RAD_PER_DEG, 160, 0.001);
}

TEST(pointer_steering_goes_at_full_speed_and_then_only_the_remainder) {
    Pose pose = {{0, 0}, 0};
    for (int32_t tick = 1; tick <= 5; tick++) {
        pose =
            motion_plane(pose, motion_pointer_stick(pose.position, (Vec2){15, 0}, 400), 400, 0.2F);
        assert_near(pose.position.x, fmin(15, tick * 400.0 / 60), 0.001);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_case_passes_directly_and_through_the_trace_tool),
        cmocka_unit_test(the_trace_tool_needs_no_answers_and_names_a_bad_line),
        cmocka_unit_test(the_worked_figures_hold),
        cmocka_unit_test(pointer_steering_goes_at_full_speed_and_then_only_the_remainder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
