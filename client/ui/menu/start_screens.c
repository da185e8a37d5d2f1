// The main screen, and the two that start a server of our own.
#include <string.h>

#include "base/text.h"
#include "client/ui/gfx/bidi.h"
#include "client/ui/menu/screens.h"

enum { COLUMN_LEFT = 84, COLUMN_WIDTH = 320 };

static void paint_title(const Menu *menu) {
    Canvas *canvas = menu->gui->canvas;
    const Color shade = color_fade(THEME_NIGHT, 0.86F);
    const float middle = COLUMN_LEFT + COLUMN_WIDTH / 2.0F;
    canvas_rect(canvas, rect_at(0, 0, 400, CANVAS_HEIGHT), shade);
    canvas_gradient_across(canvas, rect_at(400, 0, 300, CANVAS_HEIGHT), shade,
                           color_fade(shade, 0));
    canvas_icon(canvas, SPRITE_LOGO, (Vec2){middle, 138}, 400, COLOR_WHITE);
    canvas_text(canvas, (Vec2){middle, 212}, style_plain(18, THEME_MUTED, ALIGN_CENTRE),
                "Fly together. Fight each other.");
    canvas_textf(canvas, (Vec2){middle, 618},
                 style_within(style_plain(16, THEME_MUTED, ALIGN_CENTRE), COLUMN_WIDTH),
                 "Playing as " BIDI_ISOLATED("%s"), profile_player_name(menu->profile).text);
    canvas_text(canvas, (Vec2){CANVAS_WIDTH - 16, CANVAS_HEIGHT - 18},
                style_shadowed(style_plain(14, THEME_INK, ALIGN_RIGHT)), "v" SORTIE_VERSION);
}

static void list_desktop_entries(Menu *menu, Rect area) {
    static const struct {
        const char *label;
        Screen screen;
    } entries[] = {{"Play solo", SCREEN_SOLO},
                   {"Host", SCREEN_HOST},
                   {"Join", SCREEN_JOIN},
                   {"Settings", SCREEN_SETTINGS}};
    Gui *gui = menu->gui;
    for (size_t i = 0; i < SDL_arraysize(entries); i++) {
        if (gui_button(gui, rect_take_row(&area, 54, 10), entries[i].label)) {
            menu_open(menu, entries[i].screen);
        }
    }
    if (gui_button(gui, rect_take_row(&area, 54, 10), "Quit")) {
        menu->request = REQUEST_QUIT;
    }
    // One press too many on the way out of a screen must not end the game.
    if (gui_take(gui, COMMAND_BACK)) {
        gui_set_focus(gui, "Quit");
    }
}

static void list_page_entries(Menu *menu, Rect area) {
    if (gui_button(menu->gui, rect_take_row(&area, 72, 12), "Play")) {
        const SessionSetup last = menu->start;
        menu_request_join(menu, &menu->page->server, last.password);
    }
    if (gui_button(menu->gui, rect_take_row(&area, 72, 12), "Settings")) {
        menu_open(menu, SCREEN_SETTINGS);
    }
}

void screen_main(Menu *menu) {
    if (menu->gui->painting) {
        paint_title(menu);
    }
    page_paint_keys(menu, (Vec2){COLUMN_LEFT + COLUMN_WIDTH / 2.0F, 670});
    const Rect area = rect_at(COLUMN_LEFT, 268, COLUMN_WIDTH, 400);
    if (menu->page != NULL) {
        list_page_entries(menu, area);
    } else {
        list_desktop_entries(menu, area);
    }
}

// The form, over the rules that were set by flag.
static void start_own_game(Menu *menu, GameKind kind, const char *password) {
    const MatchForm *form = &menu->form;
    MatchChoice match = menu->profile->settings.match;
    RuleOverrides *rules = &match.rules;
    if (form->difficulty != match_form_of(&match).difficulty) {
        rules->count = min_uint(rules->count + 1, MAX_RULE_OVERRIDES);
        snprintf(rules->assignments[rules->count - 1], RULE_OVERRIDE_BYTES, "difficulty=%s",
                 difficulty_names[form->difficulty]);
    }
    match.mode = form->mode;
    match.bots = match_form_fill(form);
    match.bot_skill = form->bot_skill;
    text_copy(match.map, sizeof match.map, form->map);
    menu_request_own_game(menu, kind, &match, password);
}

void screen_solo(Menu *menu) {
    Rect area = page_begin(menu, "Play solo", 900, 432);
    const Rect footer = page_take_footer(&area);
    Rect aside = page_split_off_aside(menu, &area, FORM_WIDTH);
    match_form_mode_and_map(menu, &area, &menu->form);
    match_form_opponents(menu, &area, &menu->form);
    match_form_describe(menu, &aside, &menu->form);
    page_note(menu, &aside, "Bots",
              mode_has_rivals(&mode_specs[menu->form.mode]) ? "They drive the other tanks."
                                                            : "They fly on your side.");
    page_back_button(menu, footer);
    if (gui_main_button(menu->gui, page_main_slot(footer), "Start")) {
        start_own_game(menu, GAME_SOLO, "");
    }
}

void host_opened(Menu *menu) {
    menu->networks = ip_networks();
    menu->host_port = own_server_discoverable_port();
}

void screen_host(Menu *menu) {
    Rect area =
        page_begin(menu, "Host a game", 1000, menu->maps.has_page ? 540.0F + ROW_HEIGHT : 540);
    const Rect footer = page_take_footer(&area);
    Rect aside = page_split_off_aside(menu, &area, FORM_WIDTH);
    match_form_mode_and_map(menu, &area, &menu->form);
    match_form_opponents(menu, &area, &menu->form);
    const bool entered = gui_text_field(menu->gui, rect_take_row(&area, ROW_HEIGHT, ROW_GAP),
                                        "Password", &menu->host_password, "None: anyone can join");
    if (menu->maps.has_page) {
        gui_toggle(menu->gui, rect_take_row(&area, ROW_HEIGHT, ROW_GAP), "Browsers and phones",
                   &menu->welcomes_browsers);
    }
    gui_text(menu->gui, rect_left(rect_take_row(&area, 34, 0), 4),
             style_plain(16, THEME_MUTED, ALIGN_LEFT),
             menu->maps.has_page && menu->welcomes_browsers
                 ? "In the game's menu, Invite shows their link and QR code."
                 : "Bots give way as friends join.");
    match_form_describe(menu, &aside, &menu->form);
    page_invitation(menu, &aside, menu->host_port);
    page_back_button(menu, footer);
    if (gui_main_button(menu->gui, page_main_slot(footer), "Start") || entered) {
        start_own_game(menu, GAME_HOSTED, menu->host_password.text);
    }
}
