// What a moderator does from the menu: choose a player and deal with them, or change the map.
#include <string.h>

#include "base/text.h"
#include "client/core/moderation.h"
#include "client/ui/menu/screens.h"

enum { USUAL_TERM = 1 };

static const struct {
    const char *title;
    uint32_t seconds;
} terms[] = {{"10 minutes", 600},
             {"1 hour", 3600},
             {"1 day", 86400},
             {"1 week", 7 * 86400},
             {"For ever", 0}};

// The host may take it away while one of these screens is open.
static bool still_moderates(Menu *menu) {
    const bool moderates = client_is_moderator(menu->session->client);
    if (!moderates) {
        menu_close_all(menu);
    }
    return moderates;
}

static bool has_teams(const Menu *menu) {
    const Arena *arena = client_arena(menu->session->client);
    return arena != NULL && mode_has_teams(arena->traits);
}

typedef struct {
    char text[64];
} Standing;

static Standing standing_of(const Menu *menu, const RosterEntry *player) {
    const char *place = "Playing";
    if (!player->present) {
        place = "Has left";
    } else if (player->spectator) {
        place = "Spectator";
    } else if (has_teams(menu) && player->team != TEAM_NONE) {
        place = player->team == TEAM_BLUE ? "Blue" : "Red";
    }
    Standing standing;
    snprintf(standing.text, sizeof standing.text, "%s%s%s%s", place, player->bot ? ", bot" : "",
             player->moderator ? ", moderator" : "",
             player->muted && player->present ? ", muted" : "");
    return standing;
}

// ---- The list ----

typedef struct {
    uint32_t count;
    const RosterEntry *entries[MAX_PLAYERS + LEAVERS_KEPT];
} Listing;

// People, then those who have left, then bots. Rows keep their order, so that none moves from
// under a click because someone spoke.
static void fill_listing(const Menu *menu, Listing *listing) {
    const Client *client = menu->session->client;
    listing->count = 0;
    for (int32_t bots = 0; bots < 2; bots++) {
        for (uint32_t i = 0; i < COUNT_OF(listing->entries); i++) {
            const RosterEntry *player = i < MAX_PLAYERS ? client_player(client, (PlayerSlot)i)
                                                        : client_leaver(client, i - MAX_PLAYERS);
            if (player != NULL && player->id != 0 && player->bot == bots &&
                text_contains(player->name, menu->search.text)) {
                listing->entries[listing->count++] = player;
            }
        }
    }
}

static void list_player(Menu *menu, Rect row, const RosterEntry *player) {
    Gui *gui = menu->gui;
    char name[WIDGET_NAME_BYTES];
    snprintf(name, sizeof name, "#%u %s", player->id, player->name);
    const bool is_chosen = gui_named_button(gui, row, name, "");
    const bool focused = strcmp(gui->focus.name, name) == 0;
    const Color ink = player->present ? THEME_INK : THEME_MUTED;
    const float half = rect_size(row).x / 2;
    gui_text(
        gui, rect_left(row, 16),
        style_within(style_plain(gui_text_size(row, 19), focused ? THEME_NIGHT : ink, ALIGN_LEFT),
                     half),
        player->name);
    gui_text(gui, (Vec2){row.max.x - 16, rect_centre(row).y},
             style_plain(gui_text_size(row, 17), focused ? THEME_NIGHT : THEME_MUTED, ALIGN_RIGHT),
             standing_of(menu, player).text);
    if (is_chosen) {
        menu->subject = *player;
        menu->term = USUAL_TERM;
        menu_open(menu, SCREEN_MODERATE_PLAYER);
    }
}

void screen_moderate(Menu *menu) {
    Gui *gui = menu->gui;
    if (!still_moderates(menu)) {
        return;
    }
    Rect area = page_begin(menu, "Moderate", 760, 548);
    const Rect footer = page_take_footer(menu, &area);
    Listing listing;
    fill_listing(menu, &listing);
    const uint32_t end = players_begin_list(menu, &area, listing.count);
    for (uint32_t i = menu->first_row; i < end; i++) {
        list_player(menu, players_take_row(menu, &area), listing.entries[i]);
    }
    page_back_button(menu, footer);
    if (gui_button(gui, page_main_slot(footer), "Change map")) {
        menu_open(menu, SCREEN_MODERATE_MAP);
    }
}

// ---- One player ----

static void follow_subject(Menu *menu) {
    const RosterEntry *now = client_player(menu->session->client, menu->subject.slot);
    if (now != NULL && now->id == menu->subject.id) {
        menu->subject = *now;
    } else {
        menu->subject.present = false;
    }
}

static void order_for_subject(Menu *menu, OrderKind kind, Role role) {
    client_order(menu->session->client, &(Order){.kind = kind,
                                                 .player_id = menu->subject.id,
                                                 .term_s = terms[menu->term].seconds,
                                                 .role = role});
    // The server's answer comes in chat, which the menu would hide. Teams are set several at a
    // time.
    if (kind == ORDER_TEAM) {
        menu_close(menu);
    } else {
        menu_close_all(menu);
    }
}

static void list_teams(Menu *menu, Rect row) {
    static const char *const labels[ROLE_COUNT] = {[ROLE_PLAYER] = "To players",
                                                   [ROLE_BLUE] = "To blue",
                                                   [ROLE_RED] = "To red",
                                                   [ROLE_SPECTATOR] = "To spectators"};
    const Role first = has_teams(menu) ? ROLE_BLUE : ROLE_PLAYER;
    const uint32_t sides = has_teams(menu) ? 2 : 1;
    const uint32_t columns = sides + !menu->subject.server_bot;
    for (uint32_t column = 0; column < columns; column++) {
        const Role role = column < sides ? (Role)(first + column) : ROLE_SPECTATOR;
        if (gui_button(menu->gui, rect_column(row, column, columns, ROW_GAP), labels[role])) {
            order_for_subject(menu, ORDER_TEAM, role);
        }
    }
}

static void list_penalties(Menu *menu, Rect *area) {
    static const struct {
        const char *label;
        OrderKind kind;
    } penalties[] = {{"Mute", ORDER_MUTE}, {"Ban", ORDER_BAN}, {"Kick", ORDER_KICK}};
    const RosterEntry *player = &menu->subject;
    const int32_t step =
        gui_stepper(menu->gui, page_row(menu, area), "Mute or ban for", terms[menu->term].title);
    menu->term = step_choice(menu->term, step, COUNT_OF(terms));
    const Rect row = page_row(menu, area);
    const uint32_t columns = player->present ? 3 : 2;
    for (uint32_t i = 0; i < columns; i++) {
        const bool unmutes = penalties[i].kind == ORDER_MUTE && player->muted && player->present;
        if (gui_named_button(menu->gui, rect_column(row, i, columns, ROW_GAP), penalties[i].label,
                             unmutes ? "Unmute" : penalties[i].label)) {
            order_for_subject(menu, unmutes ? ORDER_UNMUTE : penalties[i].kind, ROLE_PLAYER);
        }
    }
}

static const char *advice_on(const RosterEntry *player) {
    if (player->server_bot) {
        return "The server's own bots make room for people by themselves.";
    }
    return player->moderator
               ? "Only the host can mute, ban or kick a moderator, or move another."
               : "A ban keeps out their key and their address. The server logs what you do.";
}

void screen_moderate_player(Menu *menu) {
    if (!still_moderates(menu)) {
        return;
    }
    follow_subject(menu);
    const RosterEntry *player = &menu->subject;
    const bool is_self = player->present && player->slot == client_slot(menu->session->client);
    Rect area = page_begin(menu, player->name, 760, 410);
    const Rect footer = page_take_footer(menu, &area);
    page_note(menu, &area, standing_of(menu, player).text, advice_on(player));
    const bool can_move = player->server_bot ? has_teams(menu) : is_self || !player->moderator;
    if (player->present && can_move) {
        list_teams(menu, page_row(menu, &area));
    }
    if (!player->moderator && !player->server_bot) {
        list_penalties(menu, &area);
    }
    page_back_button(menu, footer);
}

// ---- The map ----

void moderate_map_opened(Menu *menu) {
    change_match_opened(menu);
    menu->wanted.preset = PRESET_NONE;
    client_order(menu->session->client, &(Order){.kind = ORDER_LIST_MAPS});
}

// Steps through the offers that suit the mode. With a step of 0, only leaves one that does not.
static void step_offer(const Client *client, MatchForm *form, int32_t step) {
    const char *choices[MAP_OFFERS_MAX];
    uint32_t count = 0;
    uint32_t current = 0;
    for (uint32_t i = 0; client_map_offer(client, i) != NULL; i++) {
        const MapOffer *offer = client_map_offer(client, i);
        if (offer->suits[form->mode]) {
            current = strcmp(offer->name, form->map) == 0 ? count : current;
            choices[count++] = offer->name;
        }
    }
    if (count > 0) {
        text_copy(form->map, sizeof form->map, choices[step_choice(current, step, count)]);
    }
}

void screen_moderate_map(Menu *menu) {
    Gui *gui = menu->gui;
    Client *client = menu->session->client;
    MatchForm *form = &menu->wanted;
    if (!still_moderates(menu)) {
        return;
    }
    Rect area = page_begin(menu, "Change map", 1000, 400);
    const Rect footer = page_take_footer(menu, &area);
    Rect aside = page_split_off_aside(menu, &area, FORM_WIDTH);
    const int32_t mode_step =
        gui_stepper(gui, page_row(menu, &area), "Mode", mode_specs[form->mode].title);
    form->mode = step_choice(form->mode, mode_step, MODE_COUNT);
    step_offer(client, form,
               gui_stepper(gui, page_row(menu, &area), "Map", theme_map_title(form->map).text));
    if (gui_button(gui, page_row(menu, &area), "Skip to the next map")) {
        client_order(client, &(Order){.kind = ORDER_NEXT_MAP});
        menu_close_all(menu);
        return;
    }
    match_form_describe(menu, &aside, form);
    page_note(menu, &aside, "For one round",
              "This round ends at once, with no winner. The rotation goes on afterwards.");
    page_back_button(menu, footer);
    if (gui_main_button(gui, page_main_slot(footer), "Play now")) {
        Order order = {.kind = ORDER_PLAY_MAP, .mode = form->mode};
        text_copy(order.map, sizeof order.map, form->map);
        client_order(client, &order);
        menu_close_all(menu);
    }
}
