// The frame that most screens stand in.
#include "client/ui/menu/screens.h"

enum { PAGE_PADDING = 28, TITLE_HEIGHT = 36, FOOTER_BUTTON_WIDTH = 200 };
// A compact page has its title and buttons in one row, and room for seven more.
enum { COMPACT_MARGIN = 14 };

void page_paint_keys(Menu *menu, Vec2 centre) {
    static const char *const meanings[] = {"Move", "Select", "Back"};
    static const char *const keys[DEVICE_COUNT][SDL_arraysize(meanings)] = {
        {"Arrows", "Enter", "Esc"}, {"D-pad", "A", "B"}};
    const Gui *gui = menu->gui;
    if (!gui->painting || gui_is_compact(gui) || gui->in_use == USING_MOUSE ||
        gui->in_use == USING_TOUCH || menu_screen(menu) == SCREEN_REBIND) {
        return;
    }
    const char *const *labels = keys[gui->in_use == USING_GAMEPAD];
    const size_t count = SDL_arraysize(meanings) - (menu_screen(menu) == SCREEN_MAIN);
    const TextStyle style = style_shadowed(style_plain(16, THEME_INK, ALIGN_LEFT));
    Vec2 at = {centre.x + 12, centre.y};
    for (size_t i = 0; i < count; i++) {
        at.x -= (theme_keycap_width(gui->canvas, labels[i]) + 32 +
                 canvas_text_width(gui->canvas, style, meanings[i])) /
                2;
    }
    for (size_t i = 0; i < count; i++) {
        at.x += theme_keycap(gui->canvas, at, labels[i]) + 8;
        at.x += canvas_text(gui->canvas, at, style, meanings[i]) + 24;
    }
}

static Rect compact_header(void) {
    return rect_at(COMPACT_MARGIN, COMPACT_MARGIN, CANVAS_WIDTH - 2 * COMPACT_MARGIN,
                   THUMB_ROW_HEIGHT);
}

static Rect begin_compact(const Gui *gui, const char *title) {
    const Rect header = compact_header();
    if (gui->painting) {
        canvas_rect(gui->canvas, CANVAS_RECT, color_fade(THEME_PANEL, 0.96F));
        canvas_text(gui->canvas, rect_centre(header),
                    style_within(style_bold(36, THEME_INK, ALIGN_CENTRE), 660), title);
    }
    return (Rect){{header.min.x, header.max.y + 12},
                  {header.max.x, CANVAS_HEIGHT - COMPACT_MARGIN}};
}

Rect page_begin(Menu *menu, const char *title, float width, float height) {
    const Gui *gui = menu->gui;
    if (gui_is_compact(gui)) {
        return begin_compact(gui, title);
    }
    const Rect card =
        rect_around((Vec2){CANVAS_WIDTH / 2.0F, CANVAS_HEIGHT / 2.0F - 14}, width / 2, height / 2);
    Rect area = rect_grow(card, -PAGE_PADDING);
    const Rect heading = rect_take_row(&area, TITLE_HEIGHT, 16);
    if (gui->painting) {
        canvas_rect(gui->canvas, CANVAS_RECT, color_fade(THEME_NIGHT, 0.5F));
        theme_card(gui->canvas, card);
        canvas_panel(gui->canvas, rect_around(rect_left(heading, 3), 3, 13), 3, THEME_ACCENT);
        canvas_text(gui->canvas, rect_left(heading, 18),
                    style_within(style_bold(28, THEME_INK, ALIGN_LEFT), rect_size(heading).x - 18),
                    title);
    }
    page_paint_keys(menu, (Vec2){CANVAS_WIDTH / 2.0F, card.max.y + 26});
    return area;
}

Rect page_row(const Menu *menu, Rect *area) {
    return gui_is_compact(menu->gui) ? rect_take_row(area, THUMB_ROW_HEIGHT, THUMB_ROW_GAP)
                                     : rect_take_row(area, ROW_HEIGHT, ROW_GAP);
}

float page_text_size(const Menu *menu, float usual) {
    return gui_is_compact(menu->gui) ? usual * 1.4F : usual;
}

Rect page_take_footer(const Menu *menu, Rect *area) {
    if (gui_is_compact(menu->gui)) {
        return compact_header();
    }
    const Rect footer = {{area->min.x, area->max.y - ROW_HEIGHT}, area->max};
    area->max.y = footer.min.y - 16;
    return footer;
}

void page_back_button(Menu *menu, Rect footer) {
    footer.max.x = footer.min.x + gui_text_size(footer, FOOTER_BUTTON_WIDTH);
    if (gui_button(menu->gui, footer, "Back")) {
        menu_close(menu);
    } else if (gui_take(menu->gui, COMMAND_BACK)) {
        audio_play(menu->gui->audio, SOUND_MENU_BACK);
        menu_close(menu);
    }
}

Rect page_main_slot(Rect footer) {
    footer.min.x = footer.max.x - gui_text_size(footer, FOOTER_BUTTON_WIDTH);
    return footer;
}

Rect page_aside(Menu *menu, Rect area) {
    if (menu->gui->painting) {
        canvas_panel(menu->gui->canvas, area, THEME_RADIUS, THEME_NIGHT);
    }
    return rect_grow(area, -18);
}

Rect page_split_off_aside(Menu *menu, Rect *area, float kept_width) {
    kept_width *= gui_is_compact(menu->gui) ? 1.38F : 1;
    const Rect aside = {{area->min.x + kept_width + 20, area->min.y}, area->max};
    area->max.x = area->min.x + kept_width;
    return page_aside(menu, aside);
}

void page_note(Menu *menu, Rect *area, const char *heading, const char *text) {
    const float width = rect_size(*area).x;
    gui_text(menu->gui, rect_left(rect_take_row(area, page_text_size(menu, 22), 4), 0),
             style_within(style_bold(page_text_size(menu, 18), THEME_ACCENT, ALIGN_LEFT), width),
             heading);
    const TextStyle style =
        style_within(style_plain(page_text_size(menu, 16), THEME_MUTED, ALIGN_LEFT), width);
    const Vec2 first_line = {area->min.x, area->min.y + text_line_height(style) / 2};
    area->min.y += gui_paragraph(menu->gui, first_line, style, text) + 14;
}
