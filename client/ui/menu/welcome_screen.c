// The first run's two questions, a name and a colour, and the row that Settings shares with it.
#include "base/text.h"
#include "client/ui/menu/screens.h"

void page_color_row(Menu *menu, Rect row) {
    Color colors[PLAYER_COLORS];
    for (uint32_t i = 0; i < PLAYER_COLORS; i++) {
        colors[i] = palette_color(i);
    }
    ColorWish *wish = &menu->profile->settings.color;
    uint32_t chosen = *wish != ANY_COLOR ? (uint32_t)*wish - 1 : PLAYER_COLORS;
    if (gui_swatches(menu->gui, row, "Colour", colors, PLAYER_COLORS, &chosen)) {
        *wish = (ColorWish)(chosen + 1);
    }
}

void welcome_opened(Menu *menu) {
    menu->name.all_selected = true;
    // Friends who all just press Enter should still look different.
    if (menu->profile->settings.color == ANY_COLOR) {
        menu->profile->settings.color =
            (ColorWish)(1 + menu->gui->now_us / US_PER_MS % PLAYER_COLORS);
    }
}

// The settings file is what tells the next run not to ask.
static void finish(Menu *menu) {
    Profile *profile = menu->profile;
    text_copy(profile->settings.name, sizeof profile->settings.name, menu->name.text);
    const PlayerName name = profile_player_name(profile);
    text_copy(profile->settings.name, sizeof profile->settings.name, name.text);
    menu->name = text_edit_make(name.text, NAME_BYTES, NAME_MAX_CHARACTERS);
    menu_close(menu);
}

static void paint_preview(const Menu *menu, Rect area) {
    Canvas *canvas = menu->gui->canvas;
    const Color color = palette_color((uint32_t)menu->profile->settings.color - 1);
    const Vec2 centre = rect_centre(area);
    const Vec2 plane = {centre.x - 90, centre.y + 18};
    const Vec2 tank = {centre.x + 90, centre.y + 18};
    const float sway_rad =
        0.3F * sinf((float)(menu->gui->now_us % (4 * US_PER_S)) / (4 * US_PER_S) * ANGLE_TAU);
    canvas_panel(canvas, area, THEME_RADIUS, THEME_ROW);
    canvas_sprite(canvas, SPRITE_PLANE, plane, sway_rad, 1.6F, color);
    canvas_sprite(canvas, SPRITE_PLANE_TRIM, plane, sway_rad, 1.6F, COLOR_WHITE);
    canvas_sprite(canvas, SPRITE_HULL_ROUND, tank, 0, 1.6F, color);
    canvas_sprite(canvas, SPRITE_TURRET_ROUND, tank, -sway_rad, 1.6F, color);
    canvas_text(canvas, (Vec2){centre.x, centre.y - 56},
                style_within(style_bold(26, color, ALIGN_CENTRE), rect_size(area).x - 40),
                menu->name.text);
}

void screen_welcome(Menu *menu) {
    Gui *gui = menu->gui;
    Rect area = page_begin(menu, "Welcome to Sortie", 760, 500);
    const Rect footer = page_take_footer(menu, &area);
    gui_text(gui, rect_left(rect_take_row(&area, 30, 10), 0),
             style_plain(page_text_size(menu, 19), THEME_MUTED, ALIGN_LEFT),
             "How should other players know you? Settings can change it later.");
    const bool entered =
        gui_text_field(gui, page_row(menu, &area), "Name", &menu->name, "Your name");
    page_color_row(menu, page_row(menu, &area));
    if (gui->painting) {
        paint_preview(menu, area);
    }
    if (entered) {
        gui_set_focus(gui, "Colour");
    }
    const bool accepts_color =
        SDL_strcmp(gui->focus.name, "Colour") == 0 && gui_take(gui, COMMAND_ACCEPT);
    if (gui_main_button(gui, page_main_slot(footer), "Continue") || accepts_color ||
        gui_take(gui, COMMAND_BACK)) {
        finish(menu);
    }
}
