#include "client/ui/menu/menu.h"

#include "base/text.h"
#include "client/ui/gfx/bidi.h"
#include "client/ui/menu/screens.h"

static const struct {
    void (*pass)(Menu *menu);
    void (*opened)(Menu *menu);
    void (*closed)(Menu *menu);
    const char *first_focus; // NULL for the first widget
} screens[SCREEN_COUNT] = {
    [SCREEN_MAIN] = {.pass = screen_main},
    [SCREEN_WELCOME] = {.pass = screen_welcome,
                        .opened = welcome_opened,
                        .closed = menu_save_settings},
    [SCREEN_SOLO] = {.pass = screen_solo, .first_focus = "Start"},
    [SCREEN_HOST] = {.pass = screen_host,
                     .opened = host_opened,
                     .closed = menu_save_settings,
                     .first_focus = "Start"},
    [SCREEN_JOIN] = {.pass = screen_join, .opened = join_opened, .closed = join_closed},
    [SCREEN_REPLAYS] = {.pass = screen_replays, .opened = replays_opened, .closed = replays_closed},
    [SCREEN_SETTINGS] = {.pass = screen_settings,
                         .opened = settings_opened,
                         .closed = settings_closed},
    [SCREEN_REBIND] = {.pass = screen_rebind},
    [SCREEN_KEYBOARD] = {.pass = screen_keyboard},
    [SCREEN_CONNECTION] = {.pass = screen_connection, .opened = connection_opened},
    [SCREEN_PAUSE] = {.pass = screen_pause, .opened = pause_opened, .first_focus = "Resume"},
    [SCREEN_CHANGE_MATCH] = {.pass = screen_change_match, .opened = change_match_opened},
    [SCREEN_INVITE] = {.pass = screen_invite, .opened = invite_opened},
    [SCREEN_PLAYERS] = {.pass = screen_players, .opened = players_opened},
    [SCREEN_MODERATE] = {.pass = screen_moderate, .opened = players_opened},
    [SCREEN_MODERATE_PLAYER] = {.pass = screen_moderate_player},
    [SCREEN_MODERATE_MAP] = {.pass = screen_moderate_map, .opened = moderate_map_opened},
    [SCREEN_CHAT] = {.pass = screen_chat},
    [SCREEN_END_GAME] = {.pass = screen_end_game},
};

void menu_start(Menu *menu, Gui *gui, Profile *profile, Notices *notices) {
    *menu = (Menu){
        .gui = gui,
        .profile = profile,
        .notices = notices,
        .origin = SCREEN_MAIN,
        .welcomes_browsers = true,
        .form = match_form_of(&profile->settings.match),
        .name = text_edit_make(profile_player_name(profile).text, NAME_BYTES, NAME_MAX_CHARACTERS),
        .address = text_edit_make("", sizeof(EndpointText), sizeof(EndpointText)),
        .host_password = text_edit_make_exact(profile->settings.password, PASSWORD_BYTES)};
    map_list_start(&menu->maps);
    menu_open(menu, SCREEN_MAIN);
}

void menu_greet_newcomer(Menu *menu) {
    const Profile *profile = menu->profile;
    if (profile->settings.name[0] == '\0' && !file_may_exist(profile->settings_path.text)) {
        menu_open(menu, SCREEN_WELCOME);
    }
}

void menu_stop(Menu *menu) {
    menu_close_all(menu);
    map_list_stop(&menu->maps);
}

Screen menu_screen(const Menu *menu) {
    return menu->depth > 0 ? menu->levels[menu->depth - 1].screen : SCREEN_NONE;
}

bool menu_has_open(const Menu *menu, Screen screen) {
    for (uint32_t i = 0; i < menu->depth; i++) {
        if (menu->levels[i].screen == screen) {
            return true;
        }
    }
    return false;
}

bool menu_covers_match(const Menu *menu) {
    const bool chats_in_page = menu->page != NULL && menu_has_open(menu, SCREEN_CHAT);
    return menu->depth > 0 && menu_screen(menu) != SCREEN_CHAT && !chats_in_page;
}

void menu_open(Menu *menu, Screen screen) {
    SDL_assert_release(menu->depth < MENU_MAX_DEPTH);
    menu->levels[menu->depth++] = (MenuLevel){.screen = screen};
    menu->first_row = 0;
    if (screens[screen].opened != NULL) {
        screens[screen].opened(menu);
    }
}

void menu_close(Menu *menu) {
    const Screen screen = menu_screen(menu);
    menu->depth--;
    if (screens[screen].closed != NULL) {
        screens[screen].closed(menu);
    }
}

void menu_close_all(Menu *menu) {
    while (menu->depth > 0) {
        menu_close(menu);
    }
}

void menu_open_chat(Menu *menu, ChatScope scope) {
    menu->chat_scope = scope;
    menu->message = text_edit_make("", CHAT_BYTES, CHAT_MAX_CHARACTERS);
    menu_open(menu, SCREEN_CHAT);
}

static SessionSetup *request_start(Menu *menu, GameKind kind, const char *password) {
    const Settings *settings = &menu->profile->settings;
    SessionSetup *setup = &menu->start;
    *setup = (SessionSetup){.kind = kind,
                            .identity = menu->profile->identity,
                            .spectate = settings->spectate,
                            .color_wish = settings->color,
                            .impairment = settings->impairment,
                            .reconnects = settings->duration_s == 0};
    text_copy(setup->name, sizeof setup->name, profile_player_name(menu->profile).text);
    text_copy(setup->password, sizeof setup->password, password);
    menu->request = REQUEST_START;
    if (menu->session == NULL) {
        menu->origin = menu->levels[menu->depth > 1].screen;
    }
    return setup;
}

void menu_request_join(Menu *menu, const Endpoint *server, const char *password) {
    SessionSetup *setup = request_start(menu, GAME_JOINED, password);
    setup->server = *server;
    setup->expected_key = menu->profile->settings.fingerprint;
    setup->other_key = OTHER_KEY_REFUSE;
    if (setup->expected_key.text[0] == '\0') {
        setup->expected_key = profile_known_key(server);
        setup->other_key = menu->is_unattended ? OTHER_KEY_WARN : OTHER_KEY_ASK;
    }
}

void menu_request_own_game(Menu *menu, GameKind kind, const MatchChoice *match,
                           const char *password) {
    SessionSetup *setup = request_start(menu, kind, password);
    setup->match = *match;
    setup->serves_browsers = kind == GAME_HOSTED && menu->maps.has_page && menu->welcomes_browsers;
    if (kind == GAME_HOSTED) {
        text_copy(setup->directory, sizeof setup->directory, menu->profile->settings.directory);
        setup->is_listed = menu->lists_game;
        setup->asks_router = menu->profile->settings.upnp;
    }
    // The server drops isolates, and a right-to-left name at the front would turn the rest round.
    snprintf(setup->game_name, sizeof setup->game_name,
             bidi_has_right_to_left(setup->name) ? "Game of %s" : "%s's game", setup->name);
}

// A new map is loaded without leaving the match, so that whatever is open over it stays open.
static bool is_in_match(const Session *session) {
    return session->phase == SESSION_PLAYING ||
           (session->phase == SESSION_LOADING && session->counted);
}

// A host who asked a directory or the router is shown what came of it.
static void show_new_invite(Menu *menu) {
    const Session *session = menu->session;
    if (session->connections == 1 &&
        (session->setup.directory[0] != '\0' || session->setup.asks_router)) {
        menu_open(menu, SCREEN_INVITE);
    }
}

// Keeps the bottom of the stack right for how the session stands.
static void follow_session(Menu *menu) {
    const Screen bottom = menu->depth > 0 ? menu->levels[0].screen : SCREEN_NONE;
    if (menu->session == NULL && bottom != SCREEN_MAIN) {
        menu_close_all(menu);
        menu_open(menu, SCREEN_MAIN);
        if (bottom == SCREEN_CONNECTION && menu->origin != SCREEN_MAIN) {
            menu_open(menu, menu->origin);
        }
    } else if (menu->session != NULL && is_in_match(menu->session)) {
        if (bottom == SCREEN_CONNECTION || bottom == SCREEN_MAIN) {
            menu_close_all(menu);
            show_new_invite(menu);
        }
    } else if (menu->session != NULL && bottom != SCREEN_CONNECTION) {
        menu_close_all(menu);
        menu_open(menu, SCREEN_CONNECTION);
    }
}

// The screen may change in mid-pass, so each level keeps its own focus, and lends it to the gui.
static void run_pass(Menu *menu, Command command, bool painting) {
    Gui *gui = menu->gui;
    gui_begin(gui, command, painting);
    const Screen screen = menu_screen(menu);
    if (screen == SCREEN_NONE) {
        return;
    }
    MenuLevel *level = &menu->levels[menu->depth - 1];
    gui->focus = level->focus;
    if (gui->focus.name[0] == '\0' && screens[screen].first_focus != NULL) {
        gui_set_focus(gui, screens[screen].first_focus);
    }
    screens[screen].pass(menu);
    gui_end(gui);
    if (level->screen == screen) {
        level->focus = gui->focus;
    }
    if (gui->wants_keyboard && menu_screen(menu) == screen) {
        menu->keyboard_target = gui->editing;
        menu->keyboard_shifted = false;
        menu_open(menu, SCREEN_KEYBOARD);
    }
    gui->wants_keyboard = false;
}

// Lays the screen out, ready for the next event. That takes two passes, since the first may open
// another screen, or find that the widget with focus has gone.
static void settle(Menu *menu) {
    run_pass(menu, COMMAND_NONE, false);
    run_pass(menu, COMMAND_NONE, false);
}

static void run_command(Menu *menu, Command command) {
    if (command != COMMAND_NONE) {
        run_pass(menu, command, false);
        settle(menu);
    }
}

void menu_handle(Menu *menu, const SDL_Event *event) {
    if (menu_screen(menu) == SCREEN_REBIND) {
        rebind_handle(menu, event);
    } else {
        run_command(menu, gui_command_of(menu->gui, event));
    }
}

void menu_update(Menu *menu) {
    follow_session(menu);
    map_list_poll(&menu->maps);
    join_update(menu);
    settle(menu);
    run_command(menu, gui_repeat(menu->gui));
}

void menu_draw(Menu *menu) {
    run_pass(menu, COMMAND_NONE, true);
}
