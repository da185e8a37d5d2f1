// From the menu to a match and back, with each device alone.
#include "client/ui/gfx/bidi.h"
#include "client/ui/hud/panels.h"
#include "platform/udp.h"
#include "tests/ui/rig.h"
#include "tests/ui/sandbox.h"

static const Vehicle *own(const Rig *rig) {
    return &rig_scene(rig)->vehicle;
}

static bool aims_at(const Rig *rig, float degrees) {
    return fabsf(angle_wrap(own(rig)->aim_rad - degrees * RAD_PER_DEG)) < RAD_PER_DEG;
}

static bool plays(const Rig *rig, Mode mode) {
    return rig_is_playing(rig) && rig_arena(rig)->mode == mode;
}

static uint32_t player_count(const Rig *rig) {
    return rig_is_playing(rig) ? client_scoreboard(rig_client(rig))->players : 0;
}

// Nobody else is there, so nothing interferes.
#define EMPTY_ARENA "--no-discovery", "--mode", "deathmatch", "--bots", "0"

TEST(a_keyboard_alone_plays_solo_pauses_and_quits) {
    Rig *rig = rig_start(state, ARGS("--no-discovery", "--set", "plane-lives=99"));
    rig_choose(rig, "Play solo");
    rig_choose(rig, "Start");
    rig_until(rig, plays(rig, MODE_COOP));
    assert_false(SDL_IsTextInputActive());

    const float start_x = own(rig)->position.x;
    rig_key(rig, SDL_SCANCODE_A, true);
    rig_key(rig, SDL_SCANCODE_UP, true);
    rig_until(rig, own(rig)->position.x < start_x - 30 && aims_at(rig, -90));
    rig_tap(rig, SDL_SCANCODE_SPACE);
    rig_until(rig, client_stats(rig_client(rig)).firing_ticks > 0);

    rig_tap(rig, SDL_SCANCODE_ESCAPE);
    rig_until(rig, rig_scene(rig)->match.paused);
    rig_tap(rig, SDL_SCANCODE_ESCAPE);
    rig_until(rig, !rig_scene(rig)->match.paused);

    rig_tap(rig, SDL_SCANCODE_ESCAPE);
    rig_choose(rig, "Leave");
    assert_int_equal(rig_screen(rig), SCREEN_MAIN);
    assert_null(rig->app->play);
    rig_choose(rig, "Quit");
    assert_true(rig->app->quitting);
    assert_int_equal(rig_stop(rig), EXIT_OK);
}

static bool has_fired(const Rig *rig, Weapon weapon) {
    return own(rig)->reload_ticks[weapon] > 0;
}

TEST(a_keyboard_alone_jumps_and_fires_every_weapon_in_side_view) {
    Rig *rig = rig_start(state, ARGS(EMPTY_ARENA, "--solo", "--map", "ledges"));
    rig_until(rig, rig_is_playing(rig) && own(rig)->air_ticks == 0);
    assert_true(rig_arena(rig)->map.side_view);
    rig_key(rig, SDL_SCANCODE_W, true);
    rig_until(rig, own(rig)->velocity.y < 0);
    rig_key(rig, SDL_SCANCODE_W, false);

    rig_key(rig, SDL_SCANCODE_LEFT, true);
    rig_key(rig, SDL_SCANCODE_UP, true);
    rig_until(rig, aims_at(rig, -135));
    rig_key(rig, SDL_SCANCODE_SPACE, true);
    rig_tap(rig, SDL_SCANCODE_LSHIFT);
    rig_until(rig, has_fired(rig, WEAPON_GUN) && has_fired(rig, WEAPON_CANNON));
    rig_until(rig, !has_fired(rig, WEAPON_MISSILE)); // a new tank's is not yet loaded
    rig_tap(rig, SDL_SCANCODE_E);
    rig_until(rig, has_fired(rig, WEAPON_MISSILE));
}

TEST(a_minimised_window_draws_nothing_and_stays_connected) {
    Rig *rig = rig_start(state, ARGS(EMPTY_ARENA, "--solo"));
    rig_until(rig, rig_is_playing(rig));
    // The dummy driver has no window to minimise, and is not drawn for unless it is made to be.
    rig->app->window.headless = false;
    const int64_t shown_us = rig->app->gui.now_us;
    rig_until(rig, rig->app->last_drawn_us > shown_us);

    SDL_HideWindow(rig->app->window.handle);
    const int64_t drawn_us = rig->app->last_drawn_us;
    const Tick hidden_at = client_view(rig_client(rig))->tick;
    rig_until(rig, tick_diff(client_view(rig_client(rig))->tick, hidden_at) >
                       (SILENCE_TIMEOUT_MS / 1000 + 1) * TICKS_PER_S);
    assert_int_equal(rig->app->last_drawn_us, drawn_us);
    assert_int_equal(rig->app->play->session->connections, 1);
}

TEST(a_gamepad_alone_plays_chats_and_leaves) {
    Rig *rig = rig_start(state, ARGS("--no-discovery", "--bots", "0"));
    rig_plug_pad(rig);
    rig_pad_choose(rig, "Play solo");
    rig_pad_choose(rig, "Mode");
    rig_pad_choose(rig, "Start");
    rig_until(rig, plays(rig, MODE_DEATHMATCH));

    rig_pad_tilt(rig, SDL_CONTROLLER_AXIS_RIGHTY, 1);
    rig_until(rig, aims_at(rig, 90));
    rig_pad_tap(rig, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER);
    rig_pad_tilt(rig, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 1);
    rig_until(rig, has_fired(rig, WEAPON_CANNON));
    const float start_x = own(rig)->position.x;
    rig_pad_tilt(rig, SDL_CONTROLLER_AXIS_LEFTX, 1);
    rig_until(rig, own(rig)->position.x > start_x);
    rig_unplug_pad(rig);
    assert_false(controls_holds(&rig->app->play->controls, ACTION_RIGHT));

    rig_plug_pad(rig);
    rig_pad_tap(rig, SDL_CONTROLLER_BUTTON_X);
    rig_pad_choose(rig, "g");
    rig_pad_choose(rig, "o");
    rig_pad_choose(rig, "!");
    rig_pad_choose(rig, "Done");
    rig_until(rig, rig_heard(rig, "go!"));

    rig_pad_tap(rig, SDL_CONTROLLER_BUTTON_BACK);
    rig_pad_choose(rig, "Leave");
    rig_pad_choose(rig, "Quit");
    assert_true(rig->app->quitting);
}

TEST(a_mouse_alone_hosts_and_runs_the_evening) {
    sandbox_require();
    Rig *rig = rig_start(state, ARGS("--no-discovery", "--size", "800x600", "--bots", "2"));
    rig_click(rig, "Host");
    rig_click(rig, "Start");
    rig_until(rig, player_count(rig) == 2);
    assert_int_equal(rig->app->play->session->server.port, DEFAULT_PORT);

    rig_tap(rig, SDL_SCANCODE_ESCAPE);
    rig_click(rig, "Change match");
    for (const char *const *row = ARGS("Difficulty", "Mode", "Mode", "Map", "Bots", "Bots"); *row;
         row++) {
        rig_click(rig, *row);
    }
    const MatchForm wanted = rig->app->menu.wanted;
    rig_click(rig, "Apply");
    rig_until(rig, plays(rig, MODE_TEAMS) && player_count(rig) == 4);
    assert_string_equal(rig_arena(rig)->map.name, wanted.map);
    assert_int_equal(rig_arena(rig)->rules.difficulty, DIFFICULTY_HARD);

    const bool was_blue = rig_scene(rig)->own.team == TEAM_BLUE;
    rig_tap(rig, SDL_SCANCODE_ESCAPE);
    rig_click(rig, was_blue ? "Join red" : "Join blue");
    rig_until(rig, rig_scene(rig)->own.team == (was_blue ? TEAM_RED : TEAM_BLUE));

    const uint32_t epoch = client_epoch(rig_client(rig));
    rig_tap(rig, SDL_SCANCODE_ESCAPE);
    rig_click(rig, "Restart");
    rig_until(rig, client_epoch(rig_client(rig)) != epoch && rig_is_playing(rig));
    rig_tap(rig, SDL_SCANCODE_ESCAPE);
    rig_click(rig, "Pause");
    rig_until(rig, rig_scene(rig)->match.paused);

    assert_false(udp_port_is_free(DEFAULT_PORT));
    rig_click(rig, "Leave");
    assert_true(udp_port_is_free(DEFAULT_PORT));
}

TEST(the_mouse_aims_true_in_a_window_of_another_shape) {
    Rig *rig =
        rig_start(state, ARGS(EMPTY_ARENA, "--solo", "--size", "640x900", "--map", "random"));
    rig_until(rig, rig_is_playing(rig));
    // At 640x900 the picture is halved, below a bar 270 high.
    const Vec2 on_canvas = vec2_sub(own(rig)->position, rig_scene(rig)->camera.min);
    rig_send(rig, (SDL_Event){.motion = {.type = SDL_MOUSEMOTION,
                                         .x = round_to_int(on_canvas.x / 2) - 200,
                                         .y = round_to_int(on_canvas.y / 2) + 270 + 200}});
    rig_until(rig, aims_at(rig, 135));
}

static void touch(Rig *rig, Uint32 type, Vec2 at) {
    rig_send(rig,
             (SDL_Event){
                 .tfinger = {.type = type, .x = at.x / CANVAS_WIDTH, .y = at.y / CANVAS_HEIGHT}});
}

TEST(a_finger_aims_fires_and_opens_the_menu) {
    Rig *rig = rig_start(state, ARGS(EMPTY_ARENA, "--solo"));
    rig_until(rig, rig_is_playing(rig));
    touch(rig, SDL_FINGERDOWN, (Vec2){900, 500});
    touch(rig, SDL_FINGERMOTION, (Vec2){840, 440});
    rig_until(rig, aims_at(rig, -135) && client_stats(rig_client(rig)).firing_ticks > 0);
    touch(rig, SDL_FINGERUP, (Vec2){840, 440});
    for (uint32_t i = 0; i < TOUCH_BUTTON_COUNT; i++) {
        if (touch_button(CANVAS_RECT, i).action == ACTION_MENU) {
            touch(rig, SDL_FINGERDOWN, touch_button(CANVAS_RECT, i).centre);
        }
    }
    assert_int_equal(rig_screen(rig), SCREEN_PAUSE);
}

TEST(chat_and_losing_focus_release_every_key) {
    Rig *rig = rig_start(state, ARGS(EMPTY_ARENA, "--solo"));
    rig_until(rig, rig_is_playing(rig));
    const Controls *controls = &rig->app->play->controls;
    rig_key(rig, SDL_SCANCODE_D, true);
    assert_true(controls_holds(controls, ACTION_RIGHT));
    rig_tap(rig, SDL_SCANCODE_T);
    assert_false(controls_holds(controls, ACTION_RIGHT));
    rig_type(rig, "こんにちは");
    rig_tap(rig, SDL_SCANCODE_RETURN);
    rig_until(rig, rig_heard(rig, "こんにちは"));

    rig_key(rig, SDL_SCANCODE_SPACE, true);
    assert_true(controls_holds(controls, ACTION_GUN));
    rig_send(rig, (SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    assert_false(controls_holds(controls, ACTION_GUN));
    assert_int_equal(rig_screen(rig), SCREEN_PAUSE);
}

TEST(a_spectator_chooses_whom_to_watch_and_then_joins) {
    Rig *rig = rig_start(state, ARGS("--solo", "--spectate", "--mode", "deathmatch"));
    rig_until(rig, rig->app->play->has_scene && rig_scene(rig)->followed != NO_INDEX);
    const PlayerSlot first = rig_scene(rig)->followed;
    rig_tap(rig, SDL_SCANCODE_D);
    rig_until(rig, rig_scene(rig)->followed != first);
    rig_tap(rig, SDL_SCANCODE_ESCAPE);
    rig_choose(rig, "Join the game");
    rig_until(rig, rig_is_playing(rig));
}

TEST(settings_made_in_the_menu_work_on_the_next_run) {
    Rig *rig = rig_start(state, ARGS("--no-discovery"));
    rig_click(rig, "Settings");
    rig_click(rig, "Name");
    rig_send(rig, (SDL_Event){.key = {SDL_KEYDOWN, .keysym = {.sym = SDLK_a, .mod = KMOD_LCTRL}}});
    rig_type(rig, "さくら");
    rig_click(rig, "Keyboard and mouse");
    rig_click(rig, "Cannon 1");
    rig_tap(rig, SDL_SCANCODE_Q);
    rig_click(rig, "Back");
    rig_stop(rig);

    rig_start(state, ARGS(EMPTY_ARENA, "--solo"));
    rig_until(rig, player_count(rig) == 1);
    assert_string_equal(hud_player_name(rig_client(rig), rig_scene(rig)->self), "さくら");
    rig_tap(rig, SDL_SCANCODE_Q);
    rig_until(rig, has_fired(rig, WEAPON_CANNON));
}

TEST(the_function_keys_work_in_a_match) {
    Rig *rig = rig_start(state, ARGS(EMPTY_ARENA, "--solo"));
    rig_until(rig, rig_is_playing(rig));
    rig_tap(rig, SDL_SCANCODE_F3);
    assert_true(rig->app->play->hud.shows_graph);
    rig_key(rig, SDL_SCANCODE_TAB, true);
    rig_tap(rig, SDL_SCANCODE_F12);
    const char *notice = rig->app->notices.items[0].text;
    assert_contains(notice, rig->home.text);
    assert_true(file_is_regular(strchr(notice, '/')));
    rig_tap(rig, SDL_SCANCODE_F11);
    assert_true(SDL_GetWindowFlags(rig->app->window.handle) & SDL_WINDOW_FULLSCREEN);
}

TEST(the_hud_names_only_waves_that_exist) {
    const Rules rules = {.final_wave = 15};
    assert_string_equal(hud_wave_label(0, &rules).number, "");
    assert_string_equal(hud_wave_label(0, &rules).remark, "Get ready");
    assert_string_equal(hud_wave_label(15, &rules).number, "15");
    assert_string_equal(hud_wave_label(15, &rules).remark, "/15");
    assert_string_equal(hud_wave_label(20, &rules).remark, "");
    assert_string_equal(hud_wave_label(3, &(Rules){0}).remark, "");
}

#define HEBREW_NAME "\u05D3\u05DF"

TEST(a_hebrew_name_does_not_turn_english_round) {
    Rig *rig = rig_start(state, ARGS(EMPTY_ARENA, "--solo", "--name", HEBREW_NAME));
    rig_until(rig, player_count(rig) == 1);
    assert_string_equal(client_server_name(rig_client(rig)), "Game of " HEBREW_NAME);
    client_say(rig_client(rig), CHAT_ALL, HEBREW_NAME " is here");
    rig_until(rig, rig_heard(rig, BIDI_ISOLATED(HEBREW_NAME) " is here"));
}

int main(void) {
    sandbox_enter();
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_keyboard_alone_plays_solo_pauses_and_quits),
        RIG_TEST(a_keyboard_alone_jumps_and_fires_every_weapon_in_side_view),
        RIG_TEST(a_minimised_window_draws_nothing_and_stays_connected),
        RIG_TEST(a_gamepad_alone_plays_chats_and_leaves),
        RIG_TEST(a_mouse_alone_hosts_and_runs_the_evening),
        RIG_TEST(the_mouse_aims_true_in_a_window_of_another_shape),
        RIG_TEST(a_finger_aims_fires_and_opens_the_menu),
        RIG_TEST(chat_and_losing_focus_release_every_key),
        RIG_TEST(a_spectator_chooses_whom_to_watch_and_then_joins),
        RIG_TEST(settings_made_in_the_menu_work_on_the_next_run),
        RIG_TEST(the_function_keys_work_in_a_match),
        RIG_TEST(the_hud_names_only_waves_that_exist),
        RIG_TEST(a_hebrew_name_does_not_turn_english_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
