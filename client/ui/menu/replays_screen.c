// The player's recent and kept rounds.
#include "client/ui/menu/screens.h"
#include "client/ui/replay/own_rounds.h"

void replays_opened(Menu *menu) {
    const Shelf shelf = own_rounds_shelf(menu->profile->settings.replay_mb);
    replay_list_load(&menu->replays, &shelf);
}

void replays_closed(Menu *menu) {
    replay_list_destroy(&menu->replays);
}

static void list_keep_button(Menu *menu, Rect rect, uint32_t index) {
    if (replay_list_at(&menu->replays, index)->is_kept) {
        gui_text(menu->gui, rect_centre(rect),
                 style_bold(page_text_size(menu, 19), THEME_GOOD, ALIGN_CENTRE), "Kept");
        return;
    }
    char name[WIDGET_NAME_BYTES];
    snprintf(name, sizeof name, "Keep %u", index + 1);
    Error error;
    if (gui_named_button(menu->gui, rect, name, "Keep") &&
        !replay_list_keep(&menu->replays, index, &error)) {
        notices_add(menu->notices, NOTICE_PROBLEM, "The replay was not kept: %s.", error.message);
    }
}

static void list_replay(Menu *menu, Rect row, uint32_t index) {
    Gui *gui = menu->gui;
    const ListedReplay *replay = replay_list_at(&menu->replays, index);
    const Rect keep = {{row.max.x - page_text_size(menu, 110), row.min.y}, row.max};
    row.max.x = keep.min.x - ROW_GAP;
    char name[WIDGET_NAME_BYTES];
    snprintf(name, sizeof name, "Replay %u", index + 1);
    const WidgetState state = gui_widget(gui, name, row);
    gui_paint_row(gui, row, state.focused);
    const float size = page_text_size(menu, 19);
    gui_text(gui, rect_left(row, 16),
             style_within(style_bold(size, THEME_INK, ALIGN_LEFT), rect_size(row).x - 17 * size),
             replay->title);
    gui_text(gui, rect_right(row, 5.5F * size), style_plain(size, THEME_MUTED, ALIGN_RIGHT),
             replay->date);
    gui_text(gui, rect_right(row, 16), style_plain(size, THEME_INK, ALIGN_RIGHT), replay->length);
    if (state.activated) {
        menu->replay_path = replay_list_path(&menu->replays, index);
        menu->request = REQUEST_WATCH;
    }
    list_keep_button(menu, keep, index);
}

static void explain_list(Menu *menu, Rect footer) {
    const int32_t budget_mb = menu->profile->settings.replay_mb;
    char text[128] = "Your rounds are not recorded, since replay-size is 0.";
    if (budget_mb > 0) {
        snprintf(text, sizeof text, "Past %d MB, the oldest that you have not kept are deleted.",
                 budget_mb);
    }
    const TextStyle style = style_within(style_plain(16, THEME_MUTED, ALIGN_RIGHT), 690);
    gui_text(menu->gui, (Vec2){footer.max.x, footer.min.y + 12}, style, text);
    gui_text(menu->gui, (Vec2){footer.max.x, footer.min.y + 34}, style,
             menu->replays.shelf.folder.text);
}

void screen_replays(Menu *menu) {
    enum { VISIBLE = 7 };
    const uint32_t count = menu->replays.count;
    Rect area = page_begin(menu, "Replays", 980, 548);
    const Rect footer = page_take_footer(menu, &area);
    area = gui_scroller(menu->gui, area, count, VISIBLE, &menu->first_row);
    if (count == 0) {
        gui_text(menu->gui, rect_centre(page_aside(menu, area)),
                 style_plain(page_text_size(menu, 19), THEME_MUTED, ALIGN_CENTRE),
                 "The rounds that you play will be here.");
    }
    for (uint32_t i = menu->first_row; i < min_uint(count, menu->first_row + VISIBLE); i++) {
        list_replay(menu, page_row(menu, &area), i);
    }
    if (!gui_is_compact(menu->gui)) {
        explain_list(menu, footer);
    }
    page_back_button(menu, footer);
}
