#include "client/ui/app/app.h"

#include <stdlib.h>
#include <time.h>

#include "base/command_line.h"
#include "base/memory.h"
#include "client/ui/app/events.h"
#include "client/ui/app/watching.h"
#include "platform/signals.h"

enum {
    BACKGROUND_HZ = 30, // in a match, without focus
    IDLE_HZ = 10,       // in the menus, unseen or left alone
    IDLE_AFTER_US = 60 * US_PER_S,
    // A new map usually arrives within this, so the last picture stays up instead of a blank.
    HOLD_PICTURE_US = 400 * US_PER_MS,
    // Vsync should be what waits; our own limit is a little quicker, for when there is none.
    VSYNC_SLACK_US = 700,
};

#define LONGEST_FRAME_S 0.25F

static void report_problem(App *app, const char *sentence) {
    fprintf(stderr, "sortie: %s\n", sentence);
    notices_add(&app->notices, NOTICE_PROBLEM, "%s", sentence);
}

static void end_play(App *app) {
    play_end(app->play);
    app->play = NULL;
    app->menu.session = NULL;
    app->menu.chat = NULL;
    app->solo_paused = false;
    app->reported_connections = 0;
    app->reported_key = (Fingerprint){0};
    app->reported_phase = SESSION_CONNECTING;
}

static void carry_out_request(App *app) {
    const MenuRequest request = app->menu.request;
    if (request == REQUEST_NONE) {
        return;
    }
    app->menu.request = REQUEST_NONE;
    if (request == REQUEST_QUIT) {
        app->quitting = true;
        return;
    }
    end_play(app);
    if (request == REQUEST_WATCH) {
        watching_start_chosen(app);
    }
    if (request == REQUEST_START) {
        if (app->rounds == NULL && app->menu.page == NULL) {
            app->rounds = own_rounds_start(app->profile.settings.replay_mb, app->log);
        }
        app->play = play_start(&app->menu.start, &app->profile, &app->gui, &app->menu);
        app->play->rounds = app->rounds;
        app->menu.session = app->play->session;
        app->menu.chat = &app->play->hud.chat;
    }
    menu_update(&app->menu);
}

static bool is_unattended(const Settings *settings) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return settings->duration_s > 0 || settings->autopilot ||
           settings->screenshot.text[0] != '\0' || SDL_strcmp(driver, "dummy") == 0 ||
           SDL_strcmp(driver, "offscreen") == 0;
}

App *app_start_in_page(const WebPage *page, int argc, char *const *argv, ExitCode *exit_code) {
    signals_survive_failed_writes(); // to a hosted server that has died
    App *app = memory_alloc(1, sizeof *app);
    Replay *replay = NULL;
    if (!profile_open(&app->profile, argc, argv, exit_code) ||
        !watching_open_given(&app->profile.settings, &replay, exit_code)) {
        free(app);
        return NULL;
    }
    const Settings *settings = &app->profile.settings;
    Error error;
    if (!window_open(&app->window, &app->profile, page != NULL, &error)) {
        command_line_complain("sortie", &error);
        window_close(&app->window);
        replay_close(replay);
        free(app);
        *exit_code = EXIT_FAILED;
        return NULL;
    }
    for (uint32_t i = 0; i < app->profile.problem_count; i++) {
        report_problem(app, app->profile.problems[i].message);
    }
    app->log = log_to_stderr(LOG_INFO);
    app->gui = (Gui){.canvas = app->window.canvas, .audio = audio_create(&app->log)};
    app->started_us = app->last_input_us = app->gui.now_us = clock_now_us();
    menu_start(&app->menu, &app->gui, &app->profile, &app->notices);
    app->menu.is_unattended = is_unattended(settings);
    app->menu.page = page;
    if (replay != NULL) {
        app->viewer =
            viewer_start(replay, (double)settings->at_s, &app->gui, &app->profile, &app->notices);
    } else if (page != NULL) {
        menu_request_join(&app->menu, &page->server, "");
    } else if (settings->server.host[0] != '\0') {
        menu_request_join(&app->menu, &settings->server, settings->password);
    } else if (settings->solo) {
        menu_request_own_game(&app->menu, GAME_SOLO, &settings->match, "");
    } else if (!app->menu.is_unattended) {
        menu_greet_newcomer(&app->menu);
    }
    carry_out_request(app);
    return app;
}

App *app_start(int argc, char *const *argv, ExitCode *exit_code) {
    return app_start_in_page(NULL, argc, argv, exit_code);
}

static void take_events(App *app) {
    SDL_Event event;
    while (!app->quitting && SDL_PollEvent(&event)) {
        app_handle_event(app, &event);
        carry_out_request(app);
        if (app->play != NULL && menu_screen(&app->menu) != SCREEN_NONE) {
            controls_release_all(&app->play->controls);
        }
#if SDL_VERSION_ATLEAST(2, 0, 22)
        if (event.type == SDL_TEXTEDITING_EXT) {
            SDL_free(event.editExt.text);
        }
#endif
    }
}

// A key that nobody agreed to is never remembered, so each unattended run warns of it.
static void follow_server_key(App *app) {
    const Session *session = app->play->session;
    const SessionSetup *setup = &session->setup;
    if (setup->kind != GAME_JOINED || fingerprint_equal(&session->key, &app->reported_key)) {
        return;
    }
    app->reported_key = session->key;
    Error error;
    if (!session_met_other_key(session)) {
        if (!profile_remember_key(&setup->server, &session->key, &error)) {
            log_write(&app->log, LOG_WARNING, "%s", error.message);
        }
    } else if (setup->other_key == OTHER_KEY_WARN) {
        log_write(&app->log, LOG_WARNING,
                  "the key of %s has changed: its fingerprint is %s, and was %s. An unattended "
                  "run goes on, unless given --fingerprint",
                  endpoint_text(&setup->server).text, session->key.text, setup->expected_key.text);
    }
}

// Scripts wait for these to end. A player who chose the server in the menu stays there.
static bool failure_ends_program(const App *app) {
    const Settings *settings = &app->profile.settings;
    const Session *session = app->play->session;
    return settings->duration_s > 0 ||
           (settings->server.host[0] != '\0' && session->setup.other_key == OTHER_KEY_REFUSE &&
            session_met_other_key(session));
}

static void report_session(App *app) {
    Session *session = app->play->session;
    if (session->connections != app->reported_connections) {
        app->reported_connections = session->connections;
        const Way way = session_way(session);
        log_write(&app->log, LOG_INFO, "joined %s at %s%s%s", client_server_name(session->client),
                  endpoint_text(&session->setup.server).text, way != WAY_NONE ? ", " : "",
                  way_phrase(way));
        if (way != WAY_NONE) {
            notices_add(&app->notices, NOTICE_NEWS, "Connected %s.", way_phrase(way));
        }
    }
    const bool changed = session->phase != app->reported_phase;
    app->reported_phase = session->phase;
    if (changed && session->phase == SESSION_WAITING && session->reconnects == 1) {
        fprintf(stderr, "sortie: %s Reconnecting.\n", session->failure.message);
    }
    if (changed && session->phase == SESSION_FAILED) {
        fprintf(stderr, "sortie: %s\n", session->failure.message);
        audio_play(app->gui.audio, SOUND_MENU_ERROR);
        if (failure_ends_program(app)) {
            app->exit_code = session->exit_code;
            app->quitting = true;
        }
    }
    Error *refusal = &session->server.refusal;
    if (refusal->message[0] != '\0') {
        notices_add(&app->notices, NOTICE_PROBLEM, "%s", refusal->message);
        *refusal = (Error){""};
    }
}

static void update_play(App *app, float frame_s) {
    Play *play = app->play;
    Error error;
    if (play_update(play, frame_s) && !profile_save_logbook(&app->profile, &error)) {
        log_write(&app->log, LOG_WARNING, "%s", error.message);
    }
    follow_server_key(app);
    report_session(app);
    app->last_scene_us = play->has_scene ? app->gui.now_us : app->last_scene_us;
    const bool pauses =
        play->session->setup.kind == GAME_SOLO && menu_has_open(&app->menu, SCREEN_PAUSE);
    if (pauses != app->solo_paused) {
        app->solo_paused = pauses;
        own_server_command(&play->session->server, "pause %s", pauses ? "on" : "off");
    }
}

static void apply_settings(App *app) {
    const Settings *settings = &app->profile.settings;
    audio_set_volume(app->gui.audio, (float)settings->volume_percent / 100);
    const float tension = app->viewer != NULL ? viewer_tension(app->viewer) : 0;
    audio_set_music(app->gui.audio, (float)settings->music_percent / 100,
                    app->play != NULL ? play_tension(app->play) : tension);
    window_set_fullscreen(&app->window, settings->fullscreen);
    window_set_typing(&app->window, app->gui.editing != NULL ? &app->gui.caret : NULL);
    window_capture_pointer(&app->window,
                           menu_screen(&app->menu) == SCREEN_NONE && !settings->autopilot);
}

static bool is_between_maps(const App *app) {
    return app->play != NULL && !app->play->has_scene && app->play->session->counted;
}

static void paint(App *app) {
    Canvas *canvas = app->window.canvas;
    const float since_s = seconds_between(app->last_drawn_us, app->gui.now_us);
    app->last_drawn_us = app->gui.now_us;
    canvas_begin(canvas);
    if (app->viewer != NULL) {
        watching_draw(app);
    } else if (app->play != NULL && app->play->has_scene) {
        backdrop_destroy(app->backdrop);
        app->backdrop = NULL;
        play_draw(app->play);
    } else if (is_between_maps(app)) {
        canvas_rect(canvas, CANVAS_RECT, THEME_NIGHT);
        canvas_text(canvas, rect_centre(CANVAS_RECT), style_bold(26, THEME_MUTED, ALIGN_CENTRE),
                    "Loading the map\u2026");
    } else {
        app->backdrop = app->backdrop ? app->backdrop : backdrop_create((uint64_t)app->gui.now_us);
        backdrop_advance(app->backdrop, min_float(since_s, LONGEST_FRAME_S));
        backdrop_draw(app->backdrop, canvas);
    }
    if (app->viewer == NULL) {
        menu_draw(&app->menu);
    }
    notices_draw(&app->notices, canvas);
    canvas_end(canvas);
}

static Path new_screenshot_path(void) {
    const time_t now = time(NULL);
    char stamp[32];
    strftime(stamp, sizeof stamp, "%Y-%m-%d-%H%M%S", localtime(&now));
    char name[64];
    snprintf(name, sizeof name, "%s.png", stamp);
    for (int number = 2;
         file_may_exist(folder_user_file(FOLDER_PICTURES, name).text) && number < 100; number++) {
        snprintf(name, sizeof name, "%s-%d.png", stamp, number);
    }
    return folder_user_file(FOLDER_PICTURES, name);
}

static void save_screenshot(App *app) {
    const Path path = new_screenshot_path();
    Error error;
    if (folder_create_for(path.text, &error) &&
        canvas_save_png(app->window.canvas, path.text, &error)) {
        notices_add(&app->notices, NOTICE_NEWS, "Saved %s", path.text);
        audio_play(app->gui.audio, SOUND_SCREENSHOT);
    } else {
        notices_add(&app->notices, NOTICE_PROBLEM, "No screenshot was saved: %s.", error.message);
    }
    app->wants_screenshot = false;
}

// How often a picture is worth its cost; 0 for never.
static int32_t draws_per_s(const App *app) {
    if (!window_is_visible(&app->window)) {
        return 0;
    }
    const bool resting = app->viewer != NULL ? app->viewer->is_paused
                                             : app->play == NULL || app->solo_paused ||
                                                   app->play->session->phase == SESSION_FAILED;
    const bool focused = window_has_focus(&app->window);
    if (resting && (!focused || app->gui.now_us - app->last_input_us > IDLE_AFTER_US)) {
        return IDLE_HZ;
    }
    return focused ? window_refresh_hz(&app->window) : BACKGROUND_HZ;
}

static void draw_if_due(App *app, int32_t draws_hz) {
    const int64_t now_us = app->gui.now_us;
    const bool due = draws_hz >= TICKS_PER_S ||
                     (draws_hz > 0 && now_us - app->last_drawn_us >
                                          US_PER_S / draws_hz - US_PER_S / TICKS_PER_S / 2);
    const bool holds = is_between_maps(app) && now_us - app->last_scene_us < HOLD_PICTURE_US;
    if (!app->wants_screenshot && (!due || holds)) {
        return;
    }
    paint(app);
    if (app->wants_screenshot) {
        save_screenshot(app);
    }
    SDL_RenderPresent(app->window.renderer);
}

// The loop keeps the tick rate even when it draws less, for the connection's sake and for input's.
static void sleep_until_next_frame(App *app, int32_t draws_hz) {
    const int64_t period_us =
        draws_hz >= TICKS_PER_S ? US_PER_S / draws_hz - VSYNC_SLACK_US : US_PER_S / TICKS_PER_S;
    const int64_t now_us = clock_now_us();
    app->next_frame_us = SDL_max(app->next_frame_us + period_us, now_us - period_us);
    if (app->next_frame_us > now_us) {
        SDL_Delay((uint32_t)((app->next_frame_us - now_us) / US_PER_MS));
    }
}

bool app_frame(App *app) {
    const int64_t now_us = clock_now_us();
    const float frame_s = min_float(seconds_between(app->gui.now_us, now_us), LONGEST_FRAME_S);
    app->gui.now_us = now_us;
    take_events(app);
    if (app->play != NULL) {
        update_play(app, frame_s);
    }
    if (app->viewer != NULL) {
        watching_update(app, frame_s);
    } else {
        menu_update(&app->menu);
    }
    carry_out_request(app);
    apply_settings(app);
    notices_advance(&app->notices, frame_s);
    audio_advance(app->gui.audio, frame_s);

    const float duration_s = app->profile.settings.duration_s;
    app->quitting |= duration_s > 0 && seconds_between(app->started_us, now_us) >= duration_s;
    if (!app->quitting) {
        const int32_t draws_hz = draws_per_s(app);
        draw_if_due(app, draws_hz);
        if (!app->window.in_page) {
            sleep_until_next_frame(app, draws_hz);
        }
    }
    return !app->quitting;
}

static void report_results(App *app) {
    const Settings *settings = &app->profile.settings;
    if (app->play != NULL && app->play->session->counted) {
        if (settings->duration_s > 0 || settings->autopilot) {
            play_print_scores(app->play, stdout);
        }
    } else if (app->play != NULL && settings->duration_s > 0 && app->exit_code == EXIT_OK) {
        fprintf(stderr, "sortie: %s\n",
                app->play->session->phase == SESSION_CONNECTING
                    ? reason_sentence(REASON_NO_ANSWER)
                    : "The run ended before the join was complete.");
        app->exit_code = EXIT_FAILED;
    }
    Error error;
    if (settings->screenshot.text[0] != '\0') {
        paint(app);
        if (!canvas_save_png(app->window.canvas, settings->screenshot.text, &error)) {
            command_line_complain("sortie", &error);
            app->exit_code = EXIT_FAILED;
        }
    }
    if (!profile_save_settings(&app->profile, &error)) {
        command_line_complain("sortie", &error);
    }
}

ExitCode app_finish(App *app) {
    report_results(app);
    const ExitCode exit_code = app->exit_code;
    menu_stop(&app->menu);
    end_play(app);
    own_rounds_stop(app->rounds);
    viewer_end(app->viewer);
    backdrop_destroy(app->backdrop);
    audio_destroy(app->gui.audio);
    gamepads_close(&app->gamepads);
    window_close(&app->window);
    free(app);
    return exit_code;
}
