// The server list, its filters and the address box.
#include "base/text.h"
#include "client/ui/menu/screens.h"

enum { VISIBLE_SERVERS = 6, SERVER_ROW_HEIGHT = 52, SERVER_ROW_GAP = 6, FILTER_HEIGHT = 40 };
// From the left of a row, and for the ping from its right.
enum { NAME_X = 16, MODE_X = 372, MAP_X = 544, PLAYERS_X = 684, PING_INSET = 16 };
enum { STAR_WIDTH = 44, LIST_EVERY_US = 200 * US_PER_MS };

static bool has_directory(const Menu *menu) {
    return menu->profile->settings.directory[0] != '\0';
}

void join_opened(Menu *menu) {
    const Settings *settings = &menu->profile->settings;
    Error error;
    menu->servers = (ServerList){0};
    menu->listed_us = 0;
    menu->search =
        text_edit_make(menu->filter.search, SERVER_NAME_BYTES, SERVER_NAME_MAX_CHARACTERS);
    menu->browser = browser_start(&menu->profile->logbook, !settings->no_discovery,
                                  settings->directory, &error);
    if (menu->browser == NULL) {
        notices_add(menu->notices, NOTICE_PROBLEM, "Sortie %s.", error.message);
    }
}

void join_closed(Menu *menu) {
    browser_stop(menu->browser);
    menu->browser = NULL;
    menu->servers = (ServerList){0};
}

// Thousands of rows are too many to sort for every frame.
void join_update(Menu *menu) {
    if (menu->browser != NULL && menu->gui->now_us - menu->listed_us >= LIST_EVERY_US) {
        menu->listed_us = menu->gui->now_us;
        const ServerFilter none = {.order = ORDER_ARRIVAL};
        browser_list(menu->browser, &menu->profile->logbook,
                     has_directory(menu) ? &menu->filter : &none, &menu->servers);
    }
}

void join_submit(Menu *menu) {
    char typed[sizeof(EndpointText)];
    text_clean(typed, sizeof typed, menu->address.text, sizeof typed);
    Endpoint server;
    Error error;
    if (typed[0] == '\0') {
        notices_add(menu->notices, NOTICE_PROBLEM, "Pick a game, or type its address.");
    } else if (!endpoint_parse_server(typed, &server, &error)) {
        notices_add(menu->notices, NOTICE_PROBLEM, "Cannot join: %s.", error.message);
    } else {
        menu_request_join(menu, &server, menu->profile->settings.password);
        return;
    }
    audio_play(menu->gui->audio, SOUND_MENU_ERROR);
}

static void paint_details(Canvas *canvas, Rect row, const FoundServer *server) {
    const ServerInfo *info = &server->info;
    const TextStyle style = style_plain(18, THEME_INK, ALIGN_LEFT);
    canvas_text(canvas, rect_left(row, MODE_X), style_within(style, MAP_X - MODE_X - 8),
                mode_specs[info->mode].title);
    canvas_text(canvas, rect_left(row, MAP_X), style_within(style, PLAYERS_X - MAP_X - 8),
                theme_map_title(info->map).text);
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

static const char *place_of(const ServerRow *server) {
    if (server->nearby) {
        return address_is_loopback(server->found.address) ? "On this computer" : "On your network";
    }
    if (server->is_listed) {
        return "Internet";
    }
    return server->is_favourite ? "Favourite" : "Recent";
}

static const char *state_of(const ServerRow *server) {
    if (server->answers) {
        return "Runs another version of Sortie";
    }
    return endpoint_is_invite(&server->endpoint) ? "An invite: choose it to try" : "No answer";
}

static void paint_server(Canvas *canvas, Rect row, const ServerRow *server) {
    const Endpoint shown =
        server->is_listed ? endpoint_of(server->found.address) : server->endpoint;
    const EndpointText address = endpoint_text(&shown);
    const bool joinable = server->answers && server->found.same_version;
    const float width = MODE_X - NAME_X - 44;
    canvas_text(canvas, (Vec2){row.min.x + NAME_X, rect_centre(row).y - gui_text_size(row, 9)},
                style_within(style_bold(gui_text_size(row, 18), joinable ? THEME_INK : THEME_MUTED,
                                        ALIGN_LEFT),
                             width),
                joinable ? server->found.info.name : address.text);
    canvas_textf(canvas, (Vec2){row.min.x + NAME_X, rect_centre(row).y + gui_text_size(row, 12)},
                 style_within(style_plain(gui_text_size(row, 14), THEME_MUTED, ALIGN_LEFT), width),
                 "%s%s%s", place_of(server), joinable ? " \u00B7 " : "",
                 joinable ? address.text : "");
    if (joinable) {
        paint_details(canvas, row, &server->found);
    } else {
        canvas_text(canvas, rect_left(row, MODE_X), style_plain(18, THEME_FAINT, ALIGN_LEFT),
                    state_of(server));
    }
    if (server->answers) {
        const float ping_ms = server->found.ping_ms;
        canvas_textf(canvas, rect_right(row, PING_INSET),
                     style_bold(18, theme_ping_color(ping_ms), ALIGN_RIGHT), "%s%.0f ms",
                     server->ping_is_estimate ? "~" : "", (double)ceilf(ping_ms));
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
    const char *heading = menu->profile->settings.no_discovery
                              ? "Looking for games is switched off"
                              : "Looking for games on your network\u2026";
    const char *advice = "Ask a friend to choose Host, or paste their invite or address above.";
    if (menu->servers.hidden_count > 0) {
        heading = "No game passes the filters";
        advice = "Change them above.";
    } else if (has_directory(menu)) {
        heading = "Looking for games\u2026";
    }
    const Vec2 centre = rect_centre(page_aside(menu, area));
    gui_text(menu->gui, (Vec2){centre.x, centre.y - 18}, style_bold(22, THEME_INK, ALIGN_CENTRE),
             heading);
    gui_text(menu->gui, (Vec2){centre.x, centre.y + 18}, style_plain(17, THEME_MUTED, ALIGN_CENTRE),
             advice);
}

static void star_button(Menu *menu, Rect rect, const ServerRow *server) {
    Gui *gui = menu->gui;
    char name[sizeof "Star " + sizeof(EndpointText)];
    snprintf(name, sizeof name, "Star %s", endpoint_text(&server->endpoint).text);
    const WidgetState state = gui_widget(gui, name, rect);
    gui_paint_row(gui, rect, state.focused);
    if (gui->painting) {
        canvas_icon(gui->canvas, SPRITE_STAR, rect_centre(rect), 24,
                    server->is_favourite ? THEME_ACCENT : color_fade(THEME_FAINT, 0.6F));
    }
    if (!state.activated) {
        return;
    }
    audio_play(gui->audio, SOUND_MENU_ACCEPT);
    menu->listed_us = 0;
    Error error;
    if (!logbook_toggle_favourite(&menu->profile->logbook, &server->endpoint)) {
        notices_add(menu->notices, NOTICE_PROBLEM, "You can have %d favourites.", MAX_FAVOURITES);
    } else if (!profile_save_logbook(menu->profile, &error)) {
        notices_add(menu->notices, NOTICE_PROBLEM, "%s.", error.message);
    }
}

static void list_servers(Menu *menu, Rect area) {
    Gui *gui = menu->gui;
    const ServerList *list = &menu->servers;
    const Rect titles = rect_take_row(&area, 26, 0);
    const bool compact = gui_is_compact(gui);
    const uint32_t visible = compact ? VISIBLE_SERVERS - 1U - has_directory(menu) : VISIBLE_SERVERS;
    area = gui_scroller(gui, area, list->count, visible, &menu->first_row);
    const float row_end =
        area.max.x - (float)(compact ? THUMB_ROW_HEIGHT : STAR_WIDTH) - SERVER_ROW_GAP;
    paint_titles(gui, (Rect){titles.min, {row_end, titles.max.y}});
    if (list->count == 0) {
        paint_empty_list(menu, area);
    }
    for (uint32_t i = menu->first_row; i < min_uint(list->count, menu->first_row + visible); i++) {
        const ServerRow *server = &list->rows[i];
        const Rect whole = compact ? page_row(menu, &area)
                                   : rect_take_row(&area, SERVER_ROW_HEIGHT, SERVER_ROW_GAP);
        const Rect row = {whole.min, {row_end, whole.max.y}};
        const WidgetState state = gui_widget(gui, endpoint_text(&server->endpoint).text, row);
        gui_paint_row(gui, row, state.focused);
        if (gui->painting) {
            paint_server(gui->canvas, row, server);
        }
        if (state.activated) {
            audio_play(gui->audio, SOUND_MENU_ACCEPT);
            menu_request_join(menu, &server->endpoint, menu->profile->settings.password);
        }
        star_button(menu, (Rect){{row_end + SERVER_ROW_GAP, whole.min.y}, whole.max}, server);
    }
}

// Each button steps to its next choice.
static void list_filters(Menu *menu, Rect row) {
    static const char *const shown_labels[SHOW_COUNT] = {"All games", "With people", "Open to join",
                                                         "Favourites"};
    static const char *const order_labels[] = {"Most people first", "Lowest ping first", "By name"};
    Gui *gui = menu->gui;
    ServerFilter *filter = &menu->filter;
    Rect box = row;
    box.max.x = rect_column(row, 1, 5, ROW_GAP).max.x;
    gui_text_field(gui, box, "Search", &menu->search, "A name or a map");
    bool has_changed = strcmp(filter->search, menu->search.text) != 0;
    text_copy(filter->search, sizeof filter->search, menu->search.text);
    if (gui_named_button(gui, rect_column(row, 2, 5, ROW_GAP), "Mode",
                         filter->has_mode ? mode_specs[filter->mode].title : "Any mode")) {
        const uint32_t next = filter->has_mode ? filter->mode + 1 : 0;
        filter->has_mode = next < MODE_COUNT;
        filter->mode = (Mode)(next % MODE_COUNT);
        has_changed = true;
    }
    if (gui_named_button(gui, rect_column(row, 3, 5, ROW_GAP), "Show",
                         shown_labels[filter->shown])) {
        filter->shown = (ServersShown)step_choice(filter->shown, 1, SHOW_COUNT);
        has_changed = true;
    }
    if (gui_named_button(gui, rect_column(row, 4, 5, ROW_GAP), "Order",
                         order_labels[filter->order])) {
        filter->order = (ServerOrder)step_choice(filter->order, 1, SDL_arraysize(order_labels));
        has_changed = true;
    }
    if (has_changed) {
        menu->listed_us = 0;
        menu->first_row = 0;
    }
}

static void paint_summary(const Menu *menu, Rect footer) {
    const ServerList *list = &menu->servers;
    const bool has_trouble = list->directory_trouble.message[0] != '\0';
    char text[sizeof(Error) + 64];
    if (!has_directory(menu)) {
        snprintf(text, sizeof text,
                 "For internet games, name a community's directory in Settings.");
    } else if (has_trouble) {
        snprintf(text, sizeof text, "%s LAN games and addresses still work.",
                 list->directory_trouble.message);
    } else if (list->is_fetching) {
        snprintf(text, sizeof text, "Asking the directory\u2026");
    } else if (list->hidden_count > 0) {
        snprintf(text, sizeof text, "%u of %u games", list->count,
                 list->count + list->hidden_count);
    } else {
        snprintf(text, sizeof text, "%u game%s", list->count, list->count == 1 ? "" : "s");
    }
    gui_text(menu->gui, rect_right(footer, 4),
             style_within(style_plain(17, has_trouble ? THEME_DANGER : THEME_MUTED, ALIGN_RIGHT),
                          rect_size(footer).x - 224),
             text);
}

void screen_join(Menu *menu) {
    Rect area =
        page_begin(menu, "Join a game", 1060, has_directory(menu) ? 600.0F + FILTER_HEIGHT : 600);
    const Rect footer = page_take_footer(menu, &area);
    const bool compact = gui_is_compact(menu->gui);
    Rect box = page_row(menu, &area);
    const Rect slot = page_main_slot(box);
    box.max.x = slot.min.x - ROW_GAP;
    const bool entered = gui_text_field(menu->gui, box, "Address", &menu->address,
                                        "Paste an invite, or type an address such as 192.168.1.20");
    if (gui_main_button(menu->gui, slot, "Connect") || entered) {
        join_submit(menu);
    }
    if (has_directory(menu)) {
        list_filters(menu, compact ? page_row(menu, &area)
                                   : rect_take_row(&area, FILTER_HEIGHT, ROW_GAP));
    } else {
        area.min.y += ROW_GAP;
    }
    const Rect last_line = {{area.min.x, area.max.y - FILTER_HEIGHT}, area.max};
    area.max.y -= compact ? FILTER_HEIGHT + ROW_GAP : 0;
    list_servers(menu, area);
    paint_summary(menu, compact ? last_line : footer);
    page_back_button(menu, footer);
}
