// The menu over a match, and the screen that changes the match or calls a vote.
#include <string.h>

#include "base/text.h"
#include "client/core/moderation.h"
#include "client/ui/hud/prompt.h"
#include "client/ui/menu/screens.h"

enum { FINGERPRINT_HEIGHT = 32 };

static bool owns_server(const Menu *menu) {
    return menu->session->setup.kind != GAME_JOINED;
}

static bool is_paused(const Menu *menu) {
    const View *view = client_view(menu->session->client);
    return view != NULL && view->match.paused;
}

void pause_opened(Menu *menu) {
    menu->networks = ip_networks();
}

static void role_button(Menu *menu, Rect rect, const char *label, Role role) {
    if (gui_button(menu->gui, rect, label)) {
        client_request_role(menu->session->client, role);
        menu->session->setup.spectate = role == ROLE_SPECTATOR;
        menu_close_all(menu);
    }
}

// The two things that the player is not, or the one where there are no teams.
static void list_roles(Menu *menu, Rect row) {
    const Client *client = menu->session->client;
    const Arena *arena = client_arena(client);
    const View *view = client_view(client);
    const bool spectates = view != NULL && view->self == NO_INDEX;
    if (view == NULL || arena == NULL || !mode_has_teams(arena->traits)) {
        role_button(menu, row, spectates ? "Join the game" : "Spectate",
                    spectates ? ROLE_PLAYER : ROLE_SPECTATOR);
        return;
    }
    uint32_t column = 0;
    if (spectates || view->own.team != TEAM_BLUE) {
        role_button(menu, rect_column(row, column++, 2, ROW_GAP), "Join blue", ROLE_BLUE);
    }
    if (spectates || view->own.team == TEAM_BLUE) {
        role_button(menu, rect_column(row, column++, 2, ROW_GAP), "Join red", ROLE_RED);
    }
    if (!spectates) {
        role_button(menu, rect_column(row, column, 2, ROW_GAP), "Spectate", ROLE_SPECTATOR);
    }
}

static void list_match_buttons(Menu *menu, Rect row) {
    const bool hosted = menu->session->setup.kind == GAME_HOSTED;
    const bool moderates = !owns_server(menu) && client_is_moderator(menu->session->client);
    const bool has_two = hosted || moderates;
    if (gui_button(menu->gui, has_two ? rect_column(row, 0, 2, ROW_GAP) : row,
                   owns_server(menu) ? "Change match" : "Call a vote")) {
        menu_open(menu, SCREEN_CHANGE_MATCH);
    }
    if (has_two &&
        gui_button(menu->gui, rect_column(row, 1, 2, ROW_GAP), hosted ? "Invite" : "Moderate")) {
        menu_open(menu, hosted ? SCREEN_INVITE : SCREEN_MODERATE);
    }
}

static void list_host_controls(Menu *menu, Rect row) {
    OwnServer *server = &menu->session->server;
    const bool hosted = menu->session->setup.kind == GAME_HOSTED;
    if (gui_button(menu->gui, hosted ? rect_column(row, 0, 2, ROW_GAP) : row, "Restart")) {
        own_server_command(server, "restart");
        menu_close_all(menu);
    }
    const bool paused = is_paused(menu);
    if (hosted && gui_named_button(menu->gui, rect_column(row, 1, 2, ROW_GAP), "Pause",
                                   paused ? "Unpause" : "Pause")) {
        own_server_command(server, "pause %s", paused ? "off" : "on");
    }
}

static void list_answers(Menu *menu, Rect row) {
    for (uint32_t column = 0; column < 2; column++) {
        const bool yes = column == 0;
        if (gui_button(menu->gui, rect_column(row, column, 2, ROW_GAP),
                       yes ? "Vote yes" : "Vote no")) {
            client_cast_vote(menu->session->client, yes);
            menu_close_all(menu);
        }
    }
}

static void describe_vote(Menu *menu, Rect aside, const Vote *vote) {
    const VoteText text = vote_text(vote);
    page_note(menu, &aside, text.question, text.progress);
    page_note(menu, &aside, "Called by", vote->caller);
    if (vote->own_answer != ANSWER_NONE) {
        page_note(menu, &aside, "You voted", vote->own_answer == ANSWER_YES ? "Yes" : "No");
    }
}

static void describe_game(Menu *menu, Rect aside) {
    const Session *session = menu->session;
    const Arena *arena = client_arena(session->client);
    if (arena != NULL) {
        match_form_describe(menu, &aside,
                            &(MatchForm){.preset = arena->rules.preset,
                                         .mode = arena->mode,
                                         .difficulty = arena->rules.difficulty});
    }
    if (session->setup.kind == GAME_HOSTED) {
        invitation_show(menu, &aside, false);
        return;
    }
    if (arena != NULL) {
        page_note(menu, &aside, "Map", theme_map_title(arena->map.name).text);
    }
    if (session->setup.kind == GAME_JOINED) {
        char heading[64] = "Address";
        if (session_way(session) != WAY_NONE) {
            snprintf(heading, sizeof heading, "Connected %s", way_phrase(session_way(session)));
        }
        page_note(menu, &aside, heading, endpoint_text(&session->setup.server).text);
        page_note(menu, &aside, is_paused(menu) ? "Paused" : "Not paused",
                  is_paused(menu) ? "Only the host can resume the match."
                                  : "The match goes on while this menu is open.");
    }
}

// Esc only closes the menu, so that a host can chat during a pause.
static void resume_button(Menu *menu, Rect row) {
    const bool can_resume = owns_server(menu) || !is_paused(menu);
    const bool pressed =
        gui_named_button(menu->gui, row, "Resume", can_resume ? "Resume" : "Close");
    // Even if no pause shows, since one may be on its way. A solo match follows its menu.
    if (pressed && menu->session->setup.kind == GAME_HOSTED) {
        own_server_command(&menu->session->server, "pause off");
    }
    if (pressed || gui_take(menu->gui, COMMAND_BACK)) {
        menu_close_all(menu);
    }
}

static void list_first_buttons(Menu *menu, Rect row) {
    const bool can_start = owns_server(menu) && client_is_warming_up(menu->session->client);
    resume_button(menu, can_start ? rect_column(row, 0, 2, ROW_GAP) : row);
    if (can_start && gui_main_button(menu->gui, rect_column(row, 1, 2, ROW_GAP), "Start match")) {
        own_server_command(&menu->session->server, "start");
        menu_close_all(menu);
    }
}

// Under the whole page, so that a vote does not hide it.
static void show_fingerprint(Menu *menu, Rect *area) {
    const bool compact = gui_is_compact(menu->gui); // its rows need the whole height
    area->max.y -= compact ? 0 : FINGERPRINT_HEIGHT;
    char text[sizeof(Fingerprint) + 32];
    snprintf(text, sizeof text, "Server's fingerprint: %s", menu->session->key.text);
    gui_text(menu->gui,
             (Vec2){rect_centre(*area).x,
                    compact ? area->min.y - 14 : area->max.y + FINGERPRINT_HEIGHT - 4},
             style_plain(17, THEME_MUTED, ALIGN_CENTRE), text);
}

void screen_pause(Menu *menu) {
    Gui *gui = menu->gui;
    const GameKind kind = menu->session->setup.kind;
    const bool with_people = kind != GAME_SOLO;
    const int32_t rows = 6 + (kind == GAME_HOSTED);
    const int32_t height =
        100 + rows * (ROW_HEIGHT + ROW_GAP) + (with_people ? FINGERPRINT_HEIGHT : 0);
    Rect area = page_begin(menu, with_people ? client_server_name(menu->session->client) : "Paused",
                           900, (float)height);
    if (with_people) {
        show_fingerprint(menu, &area);
    }
    const Vote vote = client_vote(menu->session->client);
    const Rect aside = page_split_off_aside(menu, &area, 380);
    if (vote.is_open) {
        describe_vote(menu, aside, &vote);
    } else {
        describe_game(menu, aside);
    }

    list_first_buttons(menu, page_row(menu, &area));
    list_roles(menu, page_row(menu, &area));
    list_match_buttons(menu, page_row(menu, &area));
    if (owns_server(menu)) {
        list_host_controls(menu, page_row(menu, &area));
    }
    if (vote.is_open && vote.own_answer == ANSWER_NONE) {
        list_answers(menu, page_row(menu, &area));
    }
    Rect row = page_row(menu, &area);
    if (with_people && gui_button(gui, rect_column(row, 0, 2, ROW_GAP), "Players")) {
        menu_open(menu, SCREEN_PLAYERS);
    }
    if (gui_button(gui, with_people ? rect_column(row, 1, 2, ROW_GAP) : row, "Settings")) {
        menu_open(menu, SCREEN_SETTINGS);
    }
    row = (Rect){{area.min.x, area.max.y - rect_size(row).y}, area.max};
    const bool can_quit = menu->page == NULL;
    if (gui_named_button(gui, can_quit ? rect_column(row, 0, 2, ROW_GAP) : row, "Leave",
                         kind == GAME_HOSTED ? "End game" : "Leave")) {
        menu_request_end(menu, REQUEST_LEAVE);
    }
    if (can_quit && gui_button(gui, rect_column(row, 1, 2, ROW_GAP), "Quit")) {
        menu_request_end(menu, REQUEST_QUIT);
    }
}

void change_match_opened(Menu *menu) {
    menu->running = match_form_of(&menu->session->setup.match);
    const Arena *arena = client_arena(menu->session->client);
    if (arena != NULL) {
        menu->running.preset = arena->rules.preset;
        menu->running.mode = arena->mode;
        menu->running.difficulty = arena->rules.difficulty;
        text_copy(menu->running.map, sizeof menu->running.map, arena->map.name);
    }
    menu->wanted = menu->running;
}

static void apply_changes(Menu *menu) {
    Session *session = menu->session;
    const MatchForm *running = &menu->running;
    const MatchForm *wanted = &menu->wanted;
    if (wanted->preset != running->preset) {
        own_server_command(&session->server, "set preset=%s", preset_names[wanted->preset]);
    }
    if (wanted->difficulty != running->difficulty) {
        own_server_command(&session->server, "set difficulty=%s",
                           difficulty_names[wanted->difficulty]);
    }
    if (wanted->bots != running->bots || wanted->bot_skill != running->bot_skill) {
        session->setup.match.bots = match_form_fill(wanted);
        session->setup.match.bot_skill = wanted->bot_skill;
        own_server_command(&session->server, "bots %d %s", session->setup.match.bots,
                           bot_skill_names[wanted->bot_skill]);
    }
    const bool new_mode = wanted->mode != running->mode;
    if (wanted->map[0] == '\0') {
        own_server_command(&session->server, "mode %s", mode_names[wanted->mode]);
    } else if (new_mode || strcmp(wanted->map, running->map) != 0) {
        own_server_command(&session->server, "map %s:%s", mode_names[wanted->mode], wanted->map);
    }
}

// A vote is on one thing: the mode if that differs, else the map.
static void call_vote(Menu *menu) {
    const MatchForm *wanted = &menu->wanted;
    const bool on_mode = wanted->mode != menu->running.mode || wanted->map[0] == '\0';
    if (on_mode) {
        client_call_mode_vote(menu->session->client, wanted->mode);
    } else {
        client_call_vote(menu->session->client, MOTION_MAP, wanted->map);
    }
}

void screen_change_match(Menu *menu) {
    const bool decides = owns_server(menu);
    Rect area = page_begin(menu, decides ? "Change match" : "Call a vote", 1000, 520);
    const Rect footer = page_take_footer(menu, &area);
    Rect aside = page_split_off_aside(menu, &area, FORM_WIDTH);
    if (decides) {
        match_form_preset(menu, &area, &menu->wanted);
    }
    match_form_mode_and_map(menu, &area, &menu->wanted);
    if (decides) {
        match_form_opponents(menu, &area, &menu->wanted);
    } else {
        gui_text(menu->gui, rect_left(rect_take_row(&area, 34, 0), 4),
                 style_plain(page_text_size(menu, 16), THEME_MUTED, ALIGN_LEFT),
                 "A vote is on the mode if you change that, else on the map.");
    }
    match_form_show_map(menu, rect_take_row(&aside, page_text_size(menu, 190), 14), &menu->wanted);
    match_form_describe(menu, &aside, &menu->wanted);
    page_back_button(menu, footer);
    if (gui_main_button(menu->gui, page_main_slot(footer), decides ? "Apply" : "Call vote")) {
        (decides ? apply_changes : call_vote)(menu);
        menu_close_all(menu);
    }
}
