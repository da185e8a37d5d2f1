// Recording one's own rounds, the list of them, and the viewer by each device.
#include "client/ui/replay/timeline.h"
#include "tests/ui/rig.h"

static const char boss_fight[] = SORTIE_SOURCE_DIR "/tests/replay/fixtures/coop-1.replay";

static Viewer *viewer_of(const Rig *rig) {
    require(rig->app->viewer != NULL);
    return rig->app->viewer;
}

static void point(Rig *rig, Vec2 on_canvas) {
    const Vec2 at = canvas_to_window(rig->app->window.canvas, on_canvas);
    rig_send(rig, (SDL_Event){.motion = {SDL_MOUSEMOTION, .x = (int32_t)at.x, .y = (int32_t)at.y}});
}

static void press(Rig *rig, Vec2 on_canvas, bool is_down) {
    const Vec2 at = canvas_to_window(rig->app->window.canvas, on_canvas);
    rig_send(rig, (SDL_Event){.button = {is_down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                         .button = SDL_BUTTON_LEFT, .x = (int32_t)at.x,
                                         .y = (int32_t)at.y}});
}

static void click(Rig *rig, Vec2 on_canvas) {
    press(rig, on_canvas, true);
    press(rig, on_canvas, false);
}

// Paused at 6 s.
static Rig *start_viewer(void **state) {
    Rig *rig = rig_start(state, ARGS("--replay", boss_fight, "--at", "6"));
    viewer_obey(viewer_of(rig), VIEWER_PAUSE);
    assert_between(viewer_of(rig)->time_s, 6, 6.3);
    viewer_seek(viewer_of(rig), 6);
    return rig;
}

TEST(the_keyboard_works_the_viewer) {
    Rig *rig = start_viewer(state);
    const Viewer *viewer = viewer_of(rig);
    assert_true(viewer->scene.alive && viewer->scene.self == 0);
    rig_tap(rig, SDL_SCANCODE_PERIOD);
    assert_near(viewer->time_s, 6 + 1.0 / 60, 1e-9);
    rig_tap(rig, SDL_SCANCODE_COMMA);
    rig_tap(rig, SDL_SCANCODE_LEFT);
    assert_near(viewer->time_s, 1, 1e-9);
    rig_tap(rig, SDL_SCANCODE_E);
    assert_int_equal(viewer->scene.self, 1);
    const float left_px = viewer->scene.camera.min.x;
    rig_key(rig, SDL_SCANCODE_D, true);
    rig_until(rig, viewer->scene.camera.min.x > left_px + 20);
    rig_key(rig, SDL_SCANCODE_D, false);
    assert_int_equal(viewer->scene.self, NO_INDEX);
    for (int32_t i = 0; i < 4; i++) {
        rig_tap(rig, SDL_SCANCODE_UP);
    }
    assert_int_equal(viewer->speed_step, 3);
    rig_tap(rig, SDL_SCANCODE_SPACE);
    rig_until(rig, viewer->time_s == replay_duration_s(viewer->replay) && viewer->is_paused);
    rig_tap(rig, SDL_SCANCODE_PAGEUP);
    assert_true(viewer->time_s < replay_duration_s(viewer->replay));
    rig_tap(rig, SDL_SCANCODE_ESCAPE);
    assert_true(rig->app->viewer == NULL && rig_screen(rig) == SCREEN_MAIN);
}

TEST(the_mouse_works_the_viewer) {
    Rig *rig = start_viewer(state);
    const Viewer *viewer = viewer_of(rig);
    click(rig, (Vec2){5, 300});
    assert_int_equal(viewer->scene.self, 0);
    click(rig, rect_centre(timeline_button(VIEWER_ROAM)));
    assert_int_equal(viewer->scene.self, NO_INDEX);
    click(rig, vec2_sub(scene_find(&viewer->scene, 0)->position, viewer->scene.camera.min));
    assert_int_not_equal(viewer->scene.self, NO_INDEX);
    press(rig, rect_left(timeline_track(), 2), true);
    point(rig, rect_centre(timeline_track()));
    press(rig, rect_centre(timeline_track()), false);
    assert_near(viewer->time_s, replay_duration_s(viewer->replay) / 2, 0.1);
    click(rig, rect_centre(timeline_button(VIEWER_SLOWER)));
    assert_int_equal(viewer->speed_step, -1);
    click(rig, rect_centre(timeline_button(VIEWER_LEAVE)));
    assert_null(rig->app->viewer);
}

TEST(a_gamepad_works_the_viewer) {
    Rig *rig = start_viewer(state);
    const Viewer *viewer = viewer_of(rig);
    rig_plug_pad(rig);
    rig_pad_tilt(rig, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
    rig_until(rig, viewer->time_s > 6);
    rig_pad_tap(rig, SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    assert_between(viewer->time_s, 0, 1.1);
    rig_pad_tap(rig, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER);
    assert_int_equal(viewer->scene.self, 1);
    rig_pad_tilt(rig, SDL_CONTROLLER_AXIS_LEFTX, 1);
    rig_until(rig, viewer->scene.self == NO_INDEX);
    rig_pad_tap(rig, SDL_CONTROLLER_BUTTON_A);
    assert_false(viewer->is_paused);
    rig_pad_tap(rig, SDL_CONTROLLER_BUTTON_B);
    assert_null(rig->app->viewer);
}

TEST(a_round_is_kept_from_its_results_and_plays_as_it_was_seen) {
    Rig *rig = rig_start(state, ARGS("--solo", "--mode", "deathmatch", "--name", "Ace", "--set",
                                     "time-limit=2", "--set", "results-time=60"));
    rig_until(rig, rig_is_playing(rig));
    rig_key(rig, SDL_SCANCODE_D, true);
    rig_until(rig, rig_scene(rig)->match.phase == PHASE_RESULTS);
    rig_key(rig, SDL_SCANCODE_D, false);
    const Recorder *recorder = own_rounds_recorder(rig->app->rounds);
    rig_tap(rig, SDL_SCANCODE_F1);
    rig_until(rig, recorder_keeping(recorder) == KEEPING_DONE);
    const Rect seen = rig_scene(rig)->camera;
    const PlayerSlot self = rig_scene(rig)->self;
    rig_stop(rig);

    rig_start(state, ARGS("--name", "Ace"));
    rig_choose(rig, "Replays");
    assert_int_equal(rig->app->menu.replays.count, 1);
    const ListedReplay *listed = replay_list_at(&rig->app->menu.replays, 0);
    assert_true(listed->is_kept);
    assert_contains(listed->title, "Deathmatch on");
    const Path path = replay_list_path(&rig->app->menu.replays, 0);
    rig_choose(rig, "Replay 1");
    rig_tap(rig, SDL_SCANCODE_END);
    const Viewer *viewer = viewer_of(rig);
    assert_true(viewer->scene.match.phase == PHASE_RESULTS && viewer->scene.self == self);
    assert_between(vec2_distance(viewer->scene.camera.min, seen.min), 0, 16);
    assert_string_equal(hud_player_name(viewer->roster, self), "Ace");
    rig_tap(rig, SDL_SCANCODE_ESCAPE);
    assert_int_equal(rig_screen(rig), SCREEN_REPLAYS);

    Process describer = process_start(ARGS("sortie", path.text, "--describe"));
    assert_int_equal(process_wait(&describer), EXIT_OK);
    assert_contains(describer.out, "\"mode\":\"deathmatch\"");
    assert_contains(describer.out, "\"name\":\"Ace\"");
    process_destroy(&describer);
}

TEST(bad_files_and_flags_are_refused_with_the_cause) {
    static const char *const cases[][4] = {
        {"--replay", SORTIE_SOURCE_DIR "/README.md", "--describe", "it is not a Sortie replay"},
        {"--replay", SORTIE_SOURCE_DIR, "--autopilot", "it is not an ordinary file"},
        {"--replay", boss_fight, "--solo", "takes neither"},
        {"absent.replay", "--describe", "--autopilot", "absent.replay: No such file"},
        {boss_fight, "localhost", "--describe", "takes neither"},
        {"--at", "3", "--describe", "go with --replay"}};
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        Process sortie = process_start(ARGS("sortie", cases[i][0], cases[i][1], cases[i][2]));
        assert_int_equal(process_wait(&sortie), EXIT_BAD_USAGE);
        assert_contains(sortie.err, cases[i][3]);
        process_destroy(&sortie);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_keyboard_works_the_viewer),
        RIG_TEST(the_mouse_works_the_viewer),
        RIG_TEST(a_gamepad_works_the_viewer),
        RIG_TEST(a_round_is_kept_from_its_results_and_plays_as_it_was_seen),
        cmocka_unit_test(bad_files_and_flags_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
