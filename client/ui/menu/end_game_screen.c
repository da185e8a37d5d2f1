// Asks a host before they end the game for everyone.
#include "client/ui/menu/screens.h"

void menu_request_end(Menu *menu, MenuRequest request) {
    if (session_guest_count(menu->session) == 0 || menu_has_open(menu, SCREEN_END_GAME)) {
        menu->request = request;
        return;
    }
    menu->unconfirmed = request;
    menu_open(menu, SCREEN_END_GAME);
}

void screen_end_game(Menu *menu) {
    Rect area = page_begin(menu, "End the game for everyone?", 700, 214);
    const Rect footer = page_take_footer(menu, &area);
    const uint32_t guests = session_guest_count(menu->session);
    char sentence[96];
    snprintf(sentence, sizeof sentence, "The game runs on this computer, and %u other %s in it.",
             guests, guests == 1 ? "person is" : "people are");
    gui_text(menu->gui, rect_left(rect_take_row(&area, 36, 0), 0),
             style_plain(page_text_size(menu, 19), THEME_INK, ALIGN_LEFT), sentence);
    // Back comes first and has the focus, so that one press too many ends nothing.
    page_back_button(menu, footer);
    if (gui_named_button(menu->gui, page_main_slot(footer), "End game",
                         menu->unconfirmed == REQUEST_QUIT ? "End and quit" : "End game")) {
        menu->request = menu->unconfirmed;
    }
}
