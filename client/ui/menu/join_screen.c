// The server list and the address box.
#include "base/text.h"
#include "client/ui/menu/screens.h"

enum { VISIBLE_SERVERS = 6, SERVER_ROW_HEIGHT = 52, SERVER_ROW_GAP = 6 };
// From the left of a row, and for the ping from its right.
enum { NAME_X = 16, MODE_X = 420, MAP_X = 570, PLAYERS_X = 730, PING_INSET = 16 };

void join_opened(Menu *menu) {
    Error error;
    menu->servers.count = 0;
    menu->browser =
        browser_start(&menu->profile->logbook, !menu->profile->settings.no_discovery, &error);
    if (menu->browser == NULL) {
        notices_add(menu->notices, NOTICE_PROBLEM, "Sortie %s.", error.message);
    }
}

void join_closed(Menu *menu) {
    browser_stop(menu->browser);
    menu->browser = NULL;
}

void join_submit(Menu *menu) {
    char typed[HOST_NAME_BYTES];
    text_clean(typed, sizeof typed, menu->address.text, sizeof typed);
    Endpoint server;
    Error error;
    if (typed[0] == '\0') {
        notices_add(menu->notices, NOTICE_PROBLEM, "Pick a game, or type its address.");
    } else if (!endpoint_parse(typed, DEFAULT_PORT, &server, &error)) {
        notices_add(menu->notices, NOTICE_PROBLEM, "Cannot join: %s.", error.message);
    } else {
        menu_request_join(menu, &server, menu->profile->settings.password);
        return;
    }
    audio_play(menu->gui->audio, SOUND_MENU_ERROR);
}

static void paint_details(Canvas *canvas, Rect row, const FoundServer *server) {
    const ServerInfo *info = &server->info;
    const TextStyle style = style_within(style_plain(18, THEME_INK, ALIGN_LEFT), 145);
    canvas_text(canvas, rect_left(row, MODE_X), style, mode_specs[info->mode].title);
    canvas_text(canvas, rect_left(row, MAP_X), style, theme_map_title(info->map).text);
    const Color fullness = info->players >= info->max_players ? THEME_DANGER : THEME_INK;
    const float width =
        canvas_textf(canvas, rect_left(row, PLAYERS_X), style_plain(18, fullness, ALIGN_LEFT),
                     "%u/%u", info->players, info->max_players);
    if (info->bots > 0) {
        canvas_textf(canvas, rect_left(row, PLAYERS_X + width + 8),
                     style_plain(15, THEME_MUTED, ALIGN_LEFT), "+%u bot%s", info->bots,
                     info->bots == 1 ? "" : "s");
    }
    if (info->needs_password) {
        canvas_icon(canvas, SPRITE_PADLOCK, rect_left(row, MODE_X - 26), 20, THEME_ACCENT);
    }
}

static void paint_server(Canvas *canvas, Rect row, const ServerRow *server) {
    const EndpointText address = endpoint_text(&server->endpoint);
    const bool joinable = server->answers && server->found.same_version;
    const char *place = "On your network";
    if (!server->nearby) {
        place = "Recent";
    } else if (address_is_loopback(server->found.address)) {
        place = "On this computer";
    }
    const float width = MODE_X - NAME_X - 44;
    canvas_text(canvas, (Vec2){row.min.x + NAME_X, rect_centre(row).y - gui_text_size(row, 9)},
                style_within(style_bold(gui_text_size(row, 18), joinable ? THEME_INK : THEME_MUTED,
                                        ALIGN_LEFT),
                             width),
                joinable ? server->found.info.name : address.text);
    canvas_textf(canvas, (Vec2){row.min.x + NAME_X, rect_centre(row).y + gui_text_size(row, 12)},
                 style_within(style_plain(gui_text_size(row, 14), THEME_MUTED, ALIGN_LEFT), width),
                 "%s%s%s", place, joinable ? " \u00B7 " : "", joinable ? address.text : "");
    if (joinable) {
        paint_details(canvas, row, &server->found);
    } else {
        canvas_text(canvas, rect_left(row, MODE_X), style_plain(18, THEME_FAINT, ALIGN_LEFT),
                    server->answers ? "Runs another version of Sortie" : "No answer");
    }
    if (server->answers) {
        const float ping_ms = server->found.ping_ms;
        canvas_textf(canvas, rect_right(row, PING_INSET),
                     style_bold(18, theme_ping_color(ping_ms), ALIGN_RIGHT), "%.0f ms",
                     (double)ceilf(ping_ms));
    }
}

static void paint_titles(const Gui *gui, Rect row) {
    const TextStyle style = style_bold(15, THEME_FAINT, ALIGN_LEFT);
    gui_text(gui, rect_left(row, NAME_X), style, "Game");
    gui_text(gui, rect_left(row, MODE_X), style, "Mode");
    gui_text(gui, rect_left(row, MAP_X), style, "Map");
    gui_text(gui, rect_left(row, PLAYERS_X), style, "Players");
    gui_text(gui, rect_right(row, PING_INSET), style_bold(15, THEME_FAINT, ALIGN_RIGHT), "Ping");
}

static void paint_empty_list(Menu *menu, Rect area) {
    const Vec2 centre = rect_centre(page_aside(menu, area));
    gui_text(menu->gui, (Vec2){centre.x, centre.y - 18}, style_bold(22, THEME_INK, ALIGN_CENTRE),
             menu->profile->settings.no_discovery ? "Looking for games is switched off"
                                                  : "Looking for games on your network\u2026");
    gui_text(menu->gui, (Vec2){centre.x, centre.y + 18}, style_plain(17, THEME_MUTED, ALIGN_CENTRE),
             "Ask a friend to choose Host, or type their address above.");
}

static void list_servers(Menu *menu, Rect area) {
    Gui *gui = menu->gui;
    const ServerList *list = &menu->servers;
    const Rect titles = rect_take_row(&area, 26, 0);
    const bool compact = gui_is_compact(gui);
    const uint32_t visible = VISIBLE_SERVERS - compact;
    area = gui_scroller(gui, area, list->count, visible, &menu->first_row);
    paint_titles(gui, (Rect){titles.min, {area.max.x, titles.max.y}});
    if (list->count == 0) {
        paint_empty_list(menu, area);
    }
    for (uint32_t i = menu->first_row; i < min_uint(list->count, menu->first_row + visible); i++) {
        const ServerRow *server = &list->rows[i];
        const Rect row = compact ? page_row(menu, &area)
                                 : rect_take_row(&area, SERVER_ROW_HEIGHT, SERVER_ROW_GAP);
        const WidgetState state = gui_widget(gui, endpoint_text(&server->endpoint).text, row);
        gui_paint_row(gui, row, state.focused);
        if (gui->painting) {
            paint_server(gui->canvas, row, server);
        }
        if (state.activated) {
            audio_play(gui->audio, SOUND_MENU_ACCEPT);
            menu_request_join(menu, &server->endpoint, menu->profile->settings.password);
        }
    }
}

void screen_join(Menu *menu) {
    Rect area = page_begin(menu, "Join a game", 1060, 600);
    const Rect footer = page_take_footer(menu, &area);
    Rect box = page_row(menu, &area);
    area.min.y += ROW_GAP;
    const Rect slot = page_main_slot(box);
    box.max.x = slot.min.x - ROW_GAP;
    const bool entered = gui_text_field(menu->gui, box, "Address", &menu->address,
                                        "Type or paste one, such as 192.168.1.20");
    if (gui_main_button(menu->gui, slot, "Connect") || entered) {
        join_submit(menu);
    }
    list_servers(menu, area);
    page_back_button(menu, footer);
}
