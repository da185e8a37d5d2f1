#include "client/web/exports.h"

#include <string.h>

#include "base/text.h"
#include "client/ui/app/app.h"
#include "platform/page.h"

// The page calls in with no context of ours.
static struct {
    App *app;
    WebPage page;
    bool fullscreen;
    PlayerName kept_name;
} state;

static KeyboardResult type_in_page(const char *title, TextEdit *edit) {
    char text[TEXT_EDIT_BYTES];
    text_copy(text, sizeof text, edit->text);
    const PageAnswer answer =
        page_ask(title, text, edit->max_bytes + 1, edit->max_characters, edit->secret);
    if (answer == PAGE_TYPING) {
        return KEYBOARD_OPEN;
    }
    page_stop_asking();
    if (answer == PAGE_CANCELLED) {
        return KEYBOARD_CLOSED;
    }
    edit->all_selected = true;
    text_edit_insert(edit, text);
    return KEYBOARD_DONE;
}

bool web_start(const char *server, const char *name, bool has_touch_screen, bool autopilot) {
    Error error;
    state.page.keyboard = type_in_page;
    if (!endpoint_parse(server, DEFAULT_PORT, &state.page.server, &error)) {
        fprintf(stderr, "sortie: %s.\n", error.message);
        return false;
    }
    char program[] = "sortie";
    char name_flag[sizeof "--name=" + NAME_BYTES] = "--name=";
    text_clean(name_flag + strlen(name_flag), NAME_BYTES, name, NAME_MAX_CHARACTERS);
    char autopilot_flag[] = "--autopilot";
    char *const arguments[] = {program, name_flag, autopilot_flag};
    ExitCode exit_code = EXIT_OK;
    state.app = app_start_in_page(&state.page, autopilot ? 3 : 2, arguments, &exit_code);
    if (state.app != NULL && has_touch_screen) {
        state.app->gui.in_use = USING_TOUCH;
    }
    return state.app != NULL;
}

// The setting asks the browser, and then follows it.
static void agree_on_fullscreen(Settings *settings) {
    if (settings->fullscreen != state.fullscreen) {
        page_set_fullscreen(settings->fullscreen);
    }
    state.fullscreen = settings->fullscreen = page_is_fullscreen(settings->fullscreen);
}

static void keep_name(const Profile *profile) {
    if (strcmp(profile->settings.name, state.kept_name.text) != 0) {
        text_copy(state.kept_name.text, sizeof state.kept_name.text, profile->settings.name);
        page_keep_name(state.kept_name.text);
    }
}

bool web_frame(void) {
    App *app = state.app;
    const bool goes_on = app_frame(app);
    agree_on_fullscreen(&app->profile.settings);
    keep_name(&app->profile);
    if (menu_screen(&app->menu) != SCREEN_KEYBOARD) {
        page_stop_asking();
    }
    const Session *session = app->menu.session;
    if (session != NULL && session->reason == REASON_WRONG_VERSION) {
        page_show_trouble("The server has changed to another version of Sortie. Reload to get it.");
    }
    return goes_on;
}

void web_paste(const char *text) {
    if (state.app->gui.editing != NULL) {
        text_edit_insert(state.app->gui.editing, text);
    }
}

// The client stays, since a browser may keep the page and come back to it.
void web_leave(void) {
    App *app = state.app;
    if (app->play != NULL) {
        app->menu.request = REQUEST_LEAVE;
        app_frame(app);
    }
    Error error;
    if (!profile_save_settings(&app->profile, &error)) {
        fprintf(stderr, "sortie: %s.\n", error.message);
    }
}

void web_print_scores(void) {
    const Play *play = state.app->play;
    if (play != NULL && play->session->counted) {
        play_print_scores(play, stdout);
    }
}
