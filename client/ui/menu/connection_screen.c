// From asking to play until playing, and whenever the connection is lost.
#include "base/text.h"
#include "client/ui/menu/screens.h"

enum { PAGE_WIDTH = 700 };

void connection_opened(Menu *menu) {
    menu->password = text_edit_make_exact("", PASSWORD_BYTES);
    menu->password.secret = true;
}

static SessionSetup *request_again(Menu *menu) {
    menu->start = menu->session->setup;
    menu->request = REQUEST_START;
    return &menu->start;
}

void connection_submit(Menu *menu) {
    SessionSetup *setup = request_again(menu);
    text_copy(setup->password, sizeof setup->password, menu->password.text);
    connection_opened(menu);
}

static void leave_button(Menu *menu, Rect footer, const char *label) {
    footer.max.x = footer.min.x + rect_size(page_main_slot(footer)).x;
    if (gui_button(menu->gui, footer, label) || gui_take(menu->gui, COMMAND_BACK)) {
        menu->request = REQUEST_LEAVE;
    }
}

static TextStyle sentence_style(const Menu *menu, Color color) {
    return style_within(style_plain(page_text_size(menu, 19), color, ALIGN_LEFT),
                        page_text_size(menu, PAGE_WIDTH - 56));
}

// A page as tall as the failure's sentence, with this much room under it.
static Rect begin_with_failure(Menu *menu, const char *title, float room) {
    const char *sentence = menu->session->failure.message;
    const float height =
        canvas_paragraph_height(menu->gui->canvas, sentence_style(menu, THEME_INK), sentence);
    Rect area = page_begin(menu, title, PAGE_WIDTH, 180 + height + room);
    gui_paragraph(menu->gui, (Vec2){area.min.x, area.min.y + 12}, sentence_style(menu, THEME_INK),
                  sentence);
    area.min.y += height + 12;
    return area;
}

static void ask_password(Menu *menu) {
    Rect area = begin_with_failure(menu, "Password needed", ROW_HEIGHT + 8);
    const Rect footer = page_take_footer(menu, &area);
    const bool entered = gui_text_field(menu->gui, page_row(menu, &area), "Password",
                                        &menu->password, "Ask the host");
    leave_button(menu, footer, "Back");
    if (gui_main_button(menu->gui, page_main_slot(footer), "Join") || entered) {
        connection_submit(menu);
    }
}

static void show_key(Menu *menu, Rect row, const char *label, const Fingerprint *key, Color color) {
    gui_text(menu->gui, rect_left(row, 0), style_plain(19, THEME_MUTED, ALIGN_LEFT), label);
    gui_text(menu->gui, rect_left(row, 90), style_bold(20, color, ALIGN_LEFT), key->text);
}

static void ask_about_key(Menu *menu) {
    const Session *session = menu->session;
    char text[sizeof(EndpointText) + 256];
    snprintf(text, sizeof text,
             "Another computer may have the address %s now, or its host has made a new key, or "
             "someone is posing as it. Ask the host for the fingerprint. Your name and password "
             "have not been sent.",
             endpoint_text(&session->setup.server).text);
    const TextStyle style = sentence_style(menu, THEME_INK);
    const float height = canvas_paragraph_height(menu->gui->canvas, style, text);
    Rect area = page_begin(menu, "This server's key has changed", PAGE_WIDTH, 280 + height);
    const Rect footer = page_take_footer(menu, &area);
    gui_paragraph(menu->gui, (Vec2){area.min.x, area.min.y + 12}, style, text);
    area.min.y += height + 12;
    Rect keys = page_aside(menu, area);
    const float row_height = rect_size(keys).y / 2;
    show_key(menu, rect_take_row(&keys, row_height, 0), "Before", &session->setup.expected_key,
             THEME_INK);
    show_key(menu, keys, "Now", &session->key, THEME_ACCENT);
    // Cancel comes first and has the focus, so that one press too many trusts nothing.
    leave_button(menu, footer, "Cancel");
    Rect slot = page_main_slot(footer);
    slot.min.x -= 40;
    if (gui_button(menu->gui, slot, "Trust the new key")) {
        request_again(menu)->expected_key = session->key;
    }
}

static void show_failure(Menu *menu) {
    const Session *session = menu->session;
    const char *title = session->setup.kind == GAME_JOINED ? "Could not join" : "Could not start";
    if (session->connections > 0) {
        title = session->reason == REASON_HOST_ENDED ? "Game ended" : "Disconnected";
    }
    Rect area = begin_with_failure(menu, title, 0);
    const Rect footer = page_take_footer(menu, &area);
    leave_button(menu, footer, "Back");
    if (gui_main_button(menu->gui, page_main_slot(footer), "Try again")) {
        request_again(menu);
    }
}

static void describe_progress(const Menu *menu, char *text, size_t capacity) {
    const Session *session = menu->session;
    const EndpointText server = endpoint_text(&session->setup.server);
    if (session->phase == SESSION_WAITING) {
        snprintf(text, capacity, "Reconnecting in %.0f s (try %u of %d)",
                 (double)ceilf(seconds_between(menu->gui->now_us, session->deadline_us)),
                 session->reconnects, MAX_RECONNECTS);
    } else if (session->phase == SESSION_LOADING) {
        snprintf(text, capacity, "Loading the map\u2026");
    } else if (session->setup.kind != GAME_JOINED) {
        snprintf(text, capacity, "Starting your server\u2026");
    } else {
        snprintf(text, capacity, "%s %s\u2026",
                 session->phase == SESSION_LOOKING_UP ? "Looking up" : "Connecting to",
                 server.text);
    }
}

static void show_progress(Menu *menu) {
    const Gui *gui = menu->gui;
    Rect area = menu->session->reconnects > 0 ? begin_with_failure(menu, "Connection lost", 44)
                                              : page_begin(menu, "Joining", PAGE_WIDTH, 214);
    const Rect footer = page_take_footer(menu, &area);
    const Rect row = rect_take_row(&area, 36, 0);
    if (gui->painting) {
        const float turn = (float)(gui->now_us % US_PER_S) / US_PER_S;
        canvas_ring(gui->canvas, rect_left(row, 14), 12, 4, THEME_ROW);
        canvas_arc(gui->canvas, rect_left(row, 14), 12, 4, ANGLE_TAU * turn, 1.8F, THEME_ACCENT);
        char text[HOST_NAME_BYTES + 64];
        describe_progress(menu, text, sizeof text);
        canvas_text(gui->canvas, rect_left(row, 44),
                    style_within(sentence_style(menu, THEME_MUTED), rect_size(row).x - 44), text);
    }
    leave_button(menu, footer, "Cancel");
}

void screen_connection(Menu *menu) {
    const Session *session = menu->session;
    if (session->phase != SESSION_FAILED) {
        show_progress(menu);
    } else if (session->reason == REASON_PASSWORD_NEEDED ||
               session->reason == REASON_WRONG_PASSWORD) {
        ask_password(menu);
    } else if (session_met_other_key(session) && session->setup.other_key == OTHER_KEY_ASK) {
        ask_about_key(menu);
    } else {
        show_failure(menu);
    }
}
