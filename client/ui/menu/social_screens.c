// Chat, the list of people to mute or remove, and the on-screen keyboard.
#include "base/text.h"
#include "client/ui/menu/screens.h"

enum { VISIBLE_PLAYERS = 7, PLAYER_ROW_HEIGHT = 40, PLAYER_ROW_GAP = 6 };

static const char *chat_label(const Menu *menu) {
    return menu->chat_scope == CHAT_TEAM ? "Team" : "All";
}

static void chat_submit(Menu *menu) {
    if (menu->message.text[0] != '\0') {
        client_say(menu->session->client, menu->chat_scope, menu->message.text);
    }
    menu_close_all(menu);
}

void screen_chat(Menu *menu) {
    Gui *gui = menu->gui;
    if (gui_take(gui, COMMAND_NEXT) || gui_take(gui, COMMAND_PREVIOUS)) {
        menu->chat_scope = menu->chat_scope == CHAT_TEAM ? CHAT_ALL : CHAT_TEAM;
    }
    gui_set_focus(gui, chat_label(menu));
    if (gui_text_field(gui, rect_at(HUD_MARGIN, CHAT_BOTTOM + 8, 720, ROW_HEIGHT), chat_label(menu),
                       &menu->message, "Enter sends. Tab switches between all and team.")) {
        chat_submit(menu);
    } else if (gui_take(gui, COMMAND_BACK)) {
        menu_close_all(menu);
    }
    // A canvas cannot take text from an input method, so a page lends its field to keyboards too.
    gui->wants_keyboard |=
        gui->in_use == USING_GAMEPAD || gui->in_use == USING_TOUCH || menu->page != NULL;
}

static KeyboardResult run_keyboard(Menu *menu, const char *title) {
    if (menu->page != NULL && menu->gui->in_use != USING_GAMEPAD) {
        const bool left = gui_take(menu->gui, COMMAND_CLICK) || gui_take(menu->gui, COMMAND_BACK);
        return left ? KEYBOARD_CLOSED : menu->page->keyboard(title, menu->keyboard_target);
    }
    if (menu->gui->painting) {
        canvas_rect(menu->gui->canvas, CANVAS_RECT, color_fade(THEME_NIGHT, 0.5F));
    }
    page_paint_keys(menu, (Vec2){CANVAS_WIDTH / 2.0F, 614});
    return gui_screen_keyboard(menu->gui, title, menu->keyboard_target, &menu->keyboard_shifted);
}

void screen_keyboard(Menu *menu) {
    static void (*const submitters[SCREEN_COUNT])(Menu *) = {[SCREEN_JOIN] = join_submit,
                                                             [SCREEN_CONNECTION] =
                                                                 connection_submit,
                                                             [SCREEN_CHAT] = chat_submit};
    const MenuLevel *below = &menu->levels[menu->depth - 2];
    const Screen owner = below->screen;
    const char *chat_title = menu->chat_scope == CHAT_TEAM ? "Team chat" : "Chat";
    const KeyboardResult result =
        run_keyboard(menu, owner == SCREEN_CHAT ? chat_title : below->focus.name);
    if (result == KEYBOARD_OPEN) {
        return;
    }
    menu_close(menu);
    if (result == KEYBOARD_DONE && submitters[owner] != NULL &&
        menu->keyboard_target != &menu->search) {
        submitters[owner](menu);
    } else if (owner == SCREEN_CHAT) {
        menu_close_all(menu);
    }
}

void players_opened(Menu *menu) {
    menu->search = text_edit_make("", NAME_BYTES, NAME_MAX_CHARACTERS);
}

uint32_t players_begin_list(Menu *menu, Rect *area, uint32_t count) {
    Gui *gui = menu->gui;
    gui_text_field(gui, page_row(menu, area), "Find", &menu->search, "Part of a name");
    const uint32_t visible = VISIBLE_PLAYERS - gui_is_compact(gui);
    *area = gui_scroller(gui, *area, count, visible, &menu->first_row);
    if (count == 0) {
        gui_text(
            gui, rect_centre(page_aside(menu, *area)), style_plain(19, THEME_MUTED, ALIGN_CENTRE),
            menu->search.text[0] != '\0' ? "Nobody has such a name." : "No other people are here.");
    }
    return min_uint(count, menu->first_row + visible);
}

Rect players_take_row(const Menu *menu, Rect *area) {
    return gui_is_compact(menu->gui) ? page_row(menu, area)
                                     : rect_take_row(area, PLAYER_ROW_HEIGHT, PLAYER_ROW_GAP);
}

typedef struct {
    uint32_t count;
    PlayerSlot slots[MAX_PLAYERS];
    bool listed[MAX_PLAYERS];
} People;

static void consider(const Menu *menu, People *people, PlayerSlot slot, bool takes_bots) {
    const Client *client = menu->session->client;
    const RosterEntry *player = slot < MAX_PLAYERS ? client_player(client, slot) : NULL;
    if (player != NULL && !people->listed[slot] && !player->server_bot &&
        (takes_bots || !player->bot) && slot != client_slot(client) &&
        text_contains(player->name, menu->search.text)) {
        people->listed[slot] = true;
        people->slots[people->count++] = slot;
    }
}

typedef struct {
    char text[2 * NAME_BYTES];
} EscapedName;

// For between the quotes of a server command.
static EscapedName escape(const char *name) {
    EscapedName out = {""};
    for (size_t length = 0; *name != '\0'; name++) {
        if (*name == '"' || *name == '\\') {
            out.text[length++] = '\\';
        }
        out.text[length++] = *name;
    }
    return out;
}

static void list_person(Menu *menu, Rect row, const RosterEntry *player) {
    Gui *gui = menu->gui;
    const bool muted = chat_log_is_muted(menu->chat, player->name);
    const bool decides = menu->session->setup.kind == GAME_HOSTED;
    gui_text(gui, rect_left(row, 4),
             style_within(
                 style_plain(gui_text_size(row, 19), muted ? THEME_FAINT : THEME_INK, ALIGN_LEFT),
                 gui_text_size(row, 370)),
             player->name);
    row.min.x = row.max.x - gui_text_size(row, 300);
    char name[WIDGET_NAME_BYTES];
    snprintf(name, sizeof name, "Mute %s", player->name);
    if (gui_named_button(gui, rect_column(row, 0, 2, 6), name, muted ? "Unmute" : "Mute")) {
        chat_log_toggle_mute(menu->chat, player->name);
    }
    snprintf(name, sizeof name, "Kick %s", player->name);
    if (!gui_named_button(gui, rect_column(row, 1, 2, 6), name,
                          decides ? "Kick" : "Vote to kick")) {
        return;
    }
    if (decides) {
        own_server_command(&menu->session->server, "kick \"%s\"", escape(player->name).text);
    } else {
        client_call_vote(menu->session->client, MOTION_KICK, player->name);
        menu_close_all(menu);
    }
}

void screen_players(Menu *menu) {
    // Whoever spoke last comes first, since among a thousand they are the one being looked for.
    People people = {0};
    for (uint32_t age = 0; chat_log_recent(menu->chat, age) != NULL; age++) {
        consider(menu, &people, chat_log_recent(menu->chat, age)->line.speaker, true);
    }
    // Any client may call itself a bot, so those are listed too, but last.
    for (int32_t takes_bots = 0; takes_bots < 2; takes_bots++) {
        for (uint32_t slot = 0; slot < MAX_PLAYERS; slot++) {
            consider(menu, &people, (PlayerSlot)slot, takes_bots);
        }
    }
    Rect area = page_begin(menu, "Players", 760, 548);
    const Rect footer = page_take_footer(menu, &area);
    const uint32_t end = players_begin_list(menu, &area, people.count);
    for (uint32_t i = menu->first_row; i < end; i++) {
        list_person(menu, players_take_row(menu, &area),
                    client_player(menu->session->client, people.slots[i]));
    }
    page_back_button(menu, footer);
}
