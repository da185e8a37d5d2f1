// The first run, the warm-up, the banner and the cards, with each device.
#include "client/ui/hud/cards.h"
#include "client/ui/hud/panels.h"
#include "client/ui/hud/prompt.h"
#include "tests/ui/rig.h"
#include "tests/ui/sandbox.h"

// A run on SDL's dummy driver counts as unattended, and is asked nothing by itself.
static Rig *start_attended(void **state, const char *const *flags) {
    Rig *rig = rig_start(state, flags);
    menu_greet_newcomer(&rig->app->menu);
    rig_frame(rig);
    return rig;
}

static const RosterEntry *own_entry(const Rig *rig) {
    return rig_is_playing(rig) ? client_player(rig_client(rig), rig_scene(rig)->self) : NULL;
}

static void tap_screen(Rig *rig, Vec2 at) {
    SDL_Event event = {
        .tfinger = {SDL_FINGERDOWN, .x = at.x / CANVAS_WIDTH, .y = at.y / CANVAS_HEIGHT}};
    rig_send(rig, event);
    event.type = SDL_FINGERUP;
    rig_send(rig, event);
}

static void click_screen(Rig *rig, Vec2 at) {
    SDL_Event event = {
        .button = {SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = (int)at.x, .y = (int)at.y}};
    rig_send(rig, event);
    event.type = SDL_MOUSEBUTTONUP;
    rig_send(rig, event);
}

static Vec2 reply_button(const Rig *rig, PromptReply reply) {
    return rect_centre(prompt_button(&(HudContext){.scene = rig_scene(rig)}, reply));
}

TEST(a_newcomer_is_asked_once_and_a_bot_gives_up_their_colour) {
    sandbox_require();
    Rig *rig = start_attended(state, ARGS("--no-discovery"));
    assert_int_equal(rig_screen(rig), SCREEN_WELCOME);
    rig_type(rig, "Ace");
    rig_tap(rig, SDL_SCANCODE_RETURN);
    for (int presses = 0; rig->app->profile.settings.color != 1; presses++) {
        require(presses < PLAYER_COLORS);
        rig_tap(rig, SDL_SCANCODE_RIGHT);
    }
    rig_tap(rig, SDL_SCANCODE_RETURN);
    assert_int_equal(rig_screen(rig), SCREEN_MAIN);
    rig_stop(rig);

    start_attended(state, ARGS("--no-discovery"));
    assert_int_equal(rig_screen(rig), SCREEN_MAIN);
    rig_choose(rig, "Play solo");
    rig_choose(rig, "Start");
    rig_until(rig, own_entry(rig) != NULL);
    assert_false(client_is_warming_up(rig_client(rig)));
    assert_string_equal(own_entry(rig)->name, "Ace");
    assert_int_equal(own_entry(rig)->color, 0);
    const RosterEntry *first_bot = client_player(rig_client(rig), 0);
    require(first_bot != NULL && first_bot->bot);
    assert_int_not_equal(first_bot->color, 0);
}

TEST(the_owner_of_a_settings_file_is_not_asked) {
    sandbox_require();
    static const char nameless[] = "format = 1\nname =\nvolume = 40\n";
    const TestPath path =
        scratch_write(&((Rig *)*state)->home, "old.ini", nameless, strlen(nameless));
    assert_int_equal(rig_screen(start_attended(state, ARGS("--config", path.text))), SCREEN_MAIN);
}

static void assert_thumb_sized(const Rig *rig) {
    const Gui *gui = &rig->app->gui;
    assert_true(gui->widget_count > 0);
    for (const Widget *widget = gui->widgets; widget < gui->widgets + gui->widget_count; widget++) {
        assert_between(canvas_to_window(gui->canvas, widget->rect.max).y -
                           canvas_to_window(gui->canvas, widget->rect.min).y,
                       44, 390);
        assert_true(rect_contains(CANVAS_RECT, widget->rect.min) &&
                    rect_contains(CANVAS_RECT, widget->rect.max));
        for (const Widget *other = gui->widgets; other < widget; other++) {
            assert_false(rect_overlaps(other->rect, widget->rect));
        }
    }
}

TEST(every_row_fits_a_thumb_on_a_phone) {
    sandbox_require();
    Rig *rig = start_attended(state, ARGS("--no-discovery", "--size", "844x390", "--bots", "0"));
    assert_thumb_sized(rig);
    for (const char *const *step = ARGS("Continue", "Play solo", "Back", "Join", "Back", "Settings",
                                        "Gamepad", "Back", "Host");
         *step != NULL; step++) {
        rig_click(rig, *step);
        assert_thumb_sized(rig);
    }
    rig_click(rig, "Start");
    rig_until(rig, rig_is_playing(rig));
    rig_tap(rig, SDL_SCANCODE_ESCAPE);
    for (const char *const *step = ARGS("Change match", "Back", "Players", "Back"); *step != NULL;
         step++) {
        rig_click(rig, *step);
        assert_thumb_sized(rig);
    }
}

static const Ballot *ballot_of(const Rig *rig) {
    return &client_ending(rig_client(rig))->ballot;
}

static bool takes_picks(const Rig *rig) {
    return ballot_of(rig)->card_count == BALLOT_CARDS &&
           rig->app->gui.now_us - rig->app->play->hud.results.since_us > US_PER_S;
}

TEST(a_host_starts_the_match_and_every_device_picks_a_card) {
    sandbox_require();
    Rig *rig = rig_start(
        state, ARGS("--no-discovery", "--set", "time-limit=1", "--set", "results-time=120"));
    rig_plug_pad(rig);
    rig_pad_choose(rig, "Host");
    rig_pad_choose(rig, "Preset");
    rig_pad_choose(rig, "Start");
    rig_until(rig, rig_is_playing(rig));
    assert_true(client_is_warming_up(rig_client(rig)));
    assert_int_equal(rig_arena(rig)->rules.preset, PRESET_RICOCHET);
    assert_true(rig->app->menu.maps.maps[1].sketch.height > 0);

    rig_pad_tap(rig, SDL_CONTROLLER_BUTTON_RIGHTSTICK);
    rig_until(rig, takes_picks(rig));
    assert_false(client_is_warming_up(rig_client(rig)));
    rig_pad_tap(rig, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    rig_until(rig, ballot_of(rig)->leader == 1);
    rig_tap(rig, SDL_SCANCODE_D);
    rig_until(rig, ballot_of(rig)->leader == 2);
    click_screen(rig, rect_centre(cards_rect(0)));
    rig_until(rig, ballot_of(rig)->picks[0] == 1);
    tap_screen(rig, rect_centre(cards_rect(1)));
    rig_until(rig, ballot_of(rig)->leader == 1);
}

static Input stay_still(void *context) {
    (void)context;
    return (Input){0};
}

// Another player calls a vote, and waits until it is on the rig's screen.
static Session *call_vote(Rig *rig, uint16_t port) {
    const SessionSetup setup = {.server = {"127.0.0.1", port}, .name = "Bee", .identity = {{7}}};
    Session *caller = session_start(&setup, clock_now_us());
    rig_until(rig, (session_update(caller, clock_now_us(), stay_still, NULL),
                    caller->phase == SESSION_PLAYING));
    client_call_mode_vote(caller->client, MODE_TEAMS);
    rig_until(rig, (session_update(caller, clock_now_us(), stay_still, NULL),
                    client_vote(rig_client(rig)).is_open));
    return caller;
}

static Rig *join_server(void **state, uint16_t *port) {
    *port = rig_start_server(*state, ARGS("--mode", "deathmatch"));
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%u", *port);
    Rig *rig = rig_start(state, ARGS(address));
    rig_until(rig, rig_is_playing(rig));
    return rig;
}

TEST(a_tap_on_the_banner_votes_yes) {
    uint16_t port = 0;
    Rig *rig = join_server(state, &port);
    Session *caller = call_vote(rig, port);
    tap_screen(rig, reply_button(rig, REPLY_YES));
    rig_until(rig, rig_heard(rig, "passed, with 2 of 2"));
    session_end(caller);
}

TEST(one_key_votes_no) {
    uint16_t port = 0;
    Rig *rig = join_server(state, &port);
    Session *caller = call_vote(rig, port);
    rig_tap(rig, SDL_SCANCODE_F2);
    rig_until(rig, rig_heard(rig, "You voted no."));
    session_end(caller);
}

TEST(personal_bests_are_kept_by_mode) {
    const TestPath path = scratch_path(&((Rig *)*state)->home, "logbook.ini");
    Logbook logbook = {0};
    bests_add_round(&logbook.bests, MODE_TEAMS, (const uint32_t[FEAT_COUNT]){9, 3});
    Error error;
    require(logbook_save(&logbook, path.text, &error) && logbook_load(&logbook, path.text, &error));
    BestNews news = bests_add_round(&logbook.bests, MODE_TEAMS, (const uint32_t[FEAT_COUNT]){5, 4});
    assert_true(news.feat == FEAT_STREAK && news.amount == 4 && news.before == 3);
    news = bests_add_round(&logbook.bests, MODE_TEAMS, (const uint32_t[FEAT_COUNT]){9, 1});
    assert_true(news.feat == FEAT_SCORE && news.amount == 9 && news.before == 9);
    news = bests_add_round(&logbook.bests, MODE_COOP, (const uint32_t[FEAT_COUNT]){2});
    assert_true(news.amount == 2 && news.before == 0);
}

TEST(a_panel_fades_over_a_shot_and_comes_back_slowly) {
    Scene *scene = memory_alloc(1, sizeof *scene);
    scene->camera = rect_at(1000, 1000, CANVAS_WIDTH, CANVAS_HEIGHT);
    scene->shots[scene->shot_count++].position = (Vec2){1100, 1050};
    const Rect panel = rect_at(16, 16, 236, 76);
    Cover cover = {0};
    cover_update(&cover, scene, 0.1F);
    assert_near(cover_under(&cover.shots, panel), 1, 0);
    assert_near(cover_under(&cover.shots, rect_at(1100, 16, 160, 120)), 0, 0);
    assert_near(cover_under(&cover.vehicles, panel), 0, 0);
    scene->shot_count = 0;
    cover_update(&cover, scene, 0.2F);
    assert_near(cover_under(&cover.shots, panel), 1, 0);
    cover_update(&cover, scene, 1);
    assert_near(cover_under(&cover.shots, panel), 0, 0);
    free(scene);
}

TEST(equal_scores_share_a_rank) {
    const Scoreboard board = {.row_count = 3, .rows = {{.score = 7}, {.score = 7}, {.score = 2}}};
    assert_int_equal(hud_shared_rank(&board, 2, 7), 1);
    assert_int_equal(hud_shared_rank(&board, 3, 2), 3);
    assert_int_equal(hud_shared_rank(&board, 30, 2), 3);
    assert_int_equal(hud_shared_rank(&board, 31, 1), 31);
}

int main(void) {
    sandbox_enter();
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_newcomer_is_asked_once_and_a_bot_gives_up_their_colour),
        RIG_TEST(the_owner_of_a_settings_file_is_not_asked),
        RIG_TEST(every_row_fits_a_thumb_on_a_phone),
        RIG_TEST(a_host_starts_the_match_and_every_device_picks_a_card),
        RIG_TEST(a_tap_on_the_banner_votes_yes),
        RIG_TEST(one_key_votes_no),
        RIG_TEST(personal_bests_are_kept_by_mode),
        cmocka_unit_test(a_panel_fades_over_a_shot_and_comes_back_slowly),
        cmocka_unit_test(equal_scores_share_a_rank),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
