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
    const float lift = gui_is_compact(menu->gui) && menu->page == NULL ? 64 : 0; // for six rows
    canvas_icon(canvas, SPRITE_LOGO, (Vec2){middle, 138 - lift}, 400, COLOR_WHITE);
    canvas_text(canvas, (Vec2){middle, 212 - lift}, style_plain(18, THEME_MUTED, ALIGN_CENTRE),
                "Fly together. Fight each other.");
    canvas_textf(canvas, (Vec2){middle, gui_is_compact(menu->gui) ? 702 : 620},
                 style_within(style_plain(page_text_size(menu, 16), THEME_MUTED, ALIGN_CENTRE),
                              COLUMN_WIDTH),
                 "Playing as " BIDI_ISOLATED("%s"), profile_player_name(menu->profile).text);
    canvas_text(canvas, (Vec2){CANVAS_WIDTH - 16, CANVAS_HEIGHT - 18},
                style_shadowed(style_plain(14, THEME_INK, ALIGN_RIGHT)), "v" SORTIE_VERSION);
}

static Rect take_entry(const Menu *menu, Rect *area) {
    return gui_is_compact(menu->gui) ? page_row(menu, area) : rect_take_row(area, 50, 8);
}

static void list_desktop_entries(Menu *menu, Rect area) {
    static const struct {
        const char *label;
        Screen screen;
    } entries[] = {{"Play solo", SCREEN_SOLO},
                   {"Host", SCREEN_HOST},
                   {"Join", SCREEN_JOIN},
                   {"Replays", SCREEN_REPLAYS},
                   {"Settings", SCREEN_SETTINGS}};
    Gui *gui = menu->gui;
    for (size_t i = 0; i < SDL_arraysize(entries); i++) {
        if (gui_button(gui, take_entry(menu, &area), entries[i].label)) {
            menu_open(menu, entries[i].screen);
        }
    }
    if (gui_button(gui, take_entry(menu, &area), "Quit")) {
        menu->request = REQUEST_QUIT;
    }
    // One press too many on the way out of a screen must not end the game.
    if (gui_take(gui, COMMAND_BACK)) {
        gui_set_focus(gui, "Quit");
    }
}

static void list_page_entries(Menu *menu, Rect area) {
    if (gui_button(menu->gui, take_entry(menu, &area), "Play")) {
        const SessionSetup last = menu->start;
        menu_request_join(menu, &menu->page->server, last.password);
    }
    if (gui_button(menu->gui, take_entry(menu, &area), "Settings")) {
        menu_open(menu, SCREEN_SETTINGS);
    }
}

void screen_main(Menu *menu) {
    if (menu->gui->painting) {
        paint_title(menu);
    }
    page_paint_keys(menu, (Vec2){COLUMN_LEFT + COLUMN_WIDTH / 2.0F, 670});
    const float compact_top = menu->page != NULL ? 244 : 172;
    const Rect area =
        rect_at(COLUMN_LEFT, gui_is_compact(menu->gui) ? compact_top : 252, COLUMN_WIDTH, 400);
    if (menu->page != NULL) {
        list_page_entries(menu, area);
    } else {
        list_desktop_entries(menu, area);
    }
}

// In front, so that a flag wins over it.
static void suggest_rule(RuleOverrides *rules, const char *assignment) {
    if (rules->count < MAX_RULE_OVERRIDES) {
        memmove(rules->assignments[1], rules->assignments[0],
                (size_t)rules->count++ * RULE_OVERRIDE_BYTES);
        text_copy(rules->assignments[0], RULE_OVERRIDE_BYTES, assignment);
    }
}

static void impose_rule(RuleOverrides *rules, const char *name, const char *value) {
    rules->count = min_uint(rules->count + 1, MAX_RULE_OVERRIDES);
    snprintf(rules->assignments[rules->count - 1], RULE_OVERRIDE_BYTES, "%s=%s", name, value);
}

// The form, over the rules that were set by flag.
static void start_own_game(Menu *menu, GameKind kind, const char *password) {
    const MatchForm *form = &menu->form;
    MatchChoice match = menu->profile->settings.match;
    const MatchForm by_flag = match_form_of(&match);
    if (form->difficulty != by_flag.difficulty) {
        impose_rule(&match.rules, "difficulty", difficulty_names[form->difficulty]);
    }
    if (form->preset != by_flag.preset) {
        impose_rule(&match.rules, "preset", preset_names[form->preset]);
    }
    if (kind == GAME_HOSTED) {
        suggest_rule(&match.rules, "results-time=15"); // friends talk, and pick a card
    }
    match.mode = form->mode;
    match.bots = match_form_fill(form);
    match.bot_skill = form->bot_skill;
    text_copy(match.map, sizeof match.map, form->map);
    menu_request_own_game(menu, kind, &match, password);
}

static void list_match_rows(Menu *menu, Rect *area) {
    match_form_preset(menu, area, &menu->form);
    match_form_mode_and_map(menu, area, &menu->form);
    match_form_opponents(menu, area, &menu->form);
}

void screen_solo(Menu *menu) {
    Rect area = page_begin(menu, "Play solo", 1000, 560);
    const Rect footer = page_take_footer(menu, &area);
    Rect aside = page_split_off_aside(menu, &area, FORM_WIDTH);
    list_match_rows(menu, &area);
    match_form_show_map(menu, rect_take_row(&aside, page_text_size(menu, 190), 14), &menu->form);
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

static void list_reach(Menu *menu, Rect router_row, Rect list_row) {
    Settings *settings = &menu->profile->settings;
    gui_toggle(menu->gui, router_row, "Ask the router", &settings->upnp);
    if (settings->directory[0] != '\0') {
        gui_toggle(menu->gui, list_row, "List publicly", &menu->lists_game);
    }
}

// Returns true when Enter is pressed in the password.
static bool list_host_rows(Menu *menu, Rect *area) {
    const bool entered = gui_text_field(menu->gui, page_row(menu, area), "Password",
                                        &menu->host_password, "None: anyone can join");
    if (menu->maps.has_page) {
        gui_toggle(menu->gui, page_row(menu, area), "Browsers and phones",
                   &menu->welcomes_browsers);
    }
    return entered;
}

// A compact page has the host's rows under the map, in place of the address.
void screen_host(Menu *menu) {
    enum { PICTURE_WIDTH = 230, PICTURE_HEIGHT = 150, COMPACT_ASIDE_HEIGHT = 250 };
    const bool compact = gui_is_compact(menu->gui);
    Rect area = page_begin(menu, "Host a game", 1160, 610);
    const Rect footer = page_take_footer(menu, &area);
    Rect side = {{area.min.x + (compact ? 590.0F : FORM_WIDTH) + 20, area.min.y}, area.max};
    area.max.x = side.min.x - 20;
    const Rect reach = {{side.min.x, side.max.y - ROW_HEIGHT}, side.max};
    side.max.y -= compact ? 0 : ROW_HEIGHT + ROW_GAP;
    Rect aside =
        page_aside(menu, compact ? rect_take_row(&side, COMPACT_ASIDE_HEIGHT, ROW_GAP) : side);
    list_match_rows(menu, &area);
    const bool entered = list_host_rows(menu, compact ? &side : &area);
    Rect about = compact ? aside : rect_take_row(&aside, PICTURE_HEIGHT, 20);
    match_form_show_map(menu, (Rect){about.min, {about.min.x + PICTURE_WIDTH, about.max.y}},
                        &menu->form);
    about.min.x += PICTURE_WIDTH + 18;
    match_form_describe(menu, &about, &menu->form);
    if (compact) {
        const Rect first = page_row(menu, &side);
        list_reach(menu, first, page_row(menu, &side));
    } else {
        invitation_preview(menu, &aside);
        list_reach(menu, rect_column(reach, 0, 2, ROW_GAP), rect_column(reach, 1, 2, ROW_GAP));
        gui_text(menu->gui, rect_centre(footer), style_plain(16, THEME_MUTED, ALIGN_CENTRE),
                 "The game warms up until you start it. Bots give way as friends join.");
    }
    page_back_button(menu, footer);
    if (gui_main_button(menu->gui, page_main_slot(footer), "Start") || entered) {
        start_own_game(menu, GAME_HOSTED, menu->host_password.text);
    }
}
