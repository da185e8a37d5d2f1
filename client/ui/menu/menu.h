// menu.h: every screen outside the match, and those that open over it, as a stack.
#pragma once

#include "client/ui/hud/chat_log.h"
#include "client/ui/menu/web_page.h"
#include "client/ui/profile/profile.h"
#include "client/ui/replay/replay_list.h"
#include "client/ui/session/browser.h"
#include "client/ui/session/session.h"
#include "client/ui/widgets/notices.h"
#include "client/ui/widgets/widgets.h"

typedef enum {
    SCREEN_NONE, // input goes to the match
    SCREEN_MAIN,
    SCREEN_WELCOME,
    SCREEN_SOLO,
    SCREEN_HOST,
    SCREEN_JOIN,
    SCREEN_REPLAYS,
    SCREEN_SETTINGS,
    SCREEN_REBIND,
    SCREEN_KEYBOARD,
    SCREEN_CONNECTION,
    SCREEN_PAUSE,
    SCREEN_CHANGE_MATCH,
    SCREEN_INVITE,
    SCREEN_PLAYERS,
    SCREEN_MODERATE,
    SCREEN_MODERATE_PLAYER,
    SCREEN_MODERATE_MAP,
    SCREEN_CHAT,
    SCREEN_END_GAME,
    SCREEN_COUNT
} Screen;

typedef enum {
    REQUEST_NONE,
    REQUEST_START,
    REQUEST_WATCH,
    REQUEST_LEAVE,
    REQUEST_QUIT
} MenuRequest;

typedef struct {
    Preset preset;
    Mode mode;
    char map[PATH_BYTES]; // empty for all that suit the mode
    Difficulty difficulty;
    int32_t bots; // besides the player
    BotSkill bot_skill;
} MatchForm;

typedef struct {
    Action action;
    Device device;
    uint32_t slot;
    int64_t deadline_us;
} Rebinding;

typedef struct {
    Screen screen;
    Widget focus;
} MenuLevel;

enum { MENU_MAX_DEPTH = 5 };

typedef struct {
    // Lent by the app. The last two are NULL with no session.
    const WebPage *page; // NULL outside a browser
    Gui *gui;
    Profile *profile;
    Notices *notices;
    Session *session;
    ChatLog *chat;
    bool is_unattended; // there is nobody to answer a question

    // For the app to carry out and clear.
    MenuRequest request;
    SessionSetup start;
    Path replay_path;

    MenuRequest unconfirmed; // what SCREEN_END_GAME asks about

    uint32_t depth;
    MenuLevel levels[MENU_MAX_DEPTH];
    Screen origin; // the screen that started the session

    MatchForm form;    // Solo and Host
    MatchForm running; // the match in play, when Change match opened
    MatchForm wanted;
    MapList maps;
    Networks networks;
    uint16_t host_port;
    bool welcomes_browsers, lists_game;
    Browser *browser;
    ServerList servers;
    ServerFilter filter;
    int64_t listed_us; // when `servers` was last made
    ReplayList replays;
    uint32_t first_row;
    uint32_t settings_tab;
    Rebinding rebinding;
    TextEdit name, directory, address, host_password, password, message, search;
    ChatScope chat_scope;
    RosterEntry subject; // whom a moderator has chosen
    uint32_t term;       // and the place of the term among those on offer
    TextEdit *keyboard_target;
    bool keyboard_shifted;
} Menu;

// Opens on the main screen.
void menu_start(Menu *menu, Gui *gui, Profile *profile, Notices *notices);
// Asks for a name and a colour, of a player who has neither settings nor a name.
void menu_greet_newcomer(Menu *menu);
void menu_stop(Menu *menu);

Screen menu_screen(const Menu *menu);
bool menu_has_open(const Menu *menu, Screen screen);
// A menu hides the match; chat does not.
bool menu_covers_match(const Menu *menu);
void menu_open(Menu *menu, Screen screen);
void menu_open_chat(Menu *menu, ChatScope scope);

// Asks the app to start a game, with the player's name, key and flags filled in.
void menu_request_join(Menu *menu, const Endpoint *server, const char *password);
void menu_request_own_game(Menu *menu, GameKind kind, const MatchChoice *match,
                           const char *password);

// Asks the app to leave or quit. A host with guests is asked first, unless they ask twice.
void menu_request_end(Menu *menu, MenuRequest request);

// For every event while a screen is open.
void menu_handle(Menu *menu, const SDL_Event *event);
// Every frame: follows the session, and repeats held directions.
void menu_update(Menu *menu);
void menu_draw(Menu *menu);
