// The link to a hosted game, large enough for phones across the room to scan.
#include "client/ui/menu/screens.h"

enum { QR_MARGIN = 4, CODE_WIDTH = 430 }; // scanners need that many light squares around a code

static void paint_code(Canvas *canvas, Rect area, const QrCode *code) {
    const float square = rect_size(area).x / (float)(code->size + 2 * QR_MARGIN);
    canvas_panel(canvas, area, THEME_RADIUS, COLOR_WHITE);
    for (uint32_t y = 0; y < code->size; y++) {
        for (uint32_t x = 0; x < code->size; x++) {
            if (code->rows[y][x] == QR_DARK) {
                const Vec2 corner = {(float)(QR_MARGIN + x), (float)(QR_MARGIN + y)};
                const Vec2 next = {corner.x + 1, corner.y + 1};
                canvas_rect(canvas,
                            (Rect){vec2_add(area.min, vec2_scale(corner, square)),
                                   vec2_add(area.min, vec2_scale(next, square))},
                            COLOR_BLACK);
            }
        }
    }
}

void screen_invite(Menu *menu) {
    const OwnServer *server = &menu->session->server;
    Rect area = page_begin(menu, "Invite friends", 900, CODE_WIDTH + 170);
    const Rect footer = page_take_footer(menu, &area);
    Rect aside = page_split_off_aside(menu, &area, CODE_WIDTH);
    if (menu->gui->painting) {
        paint_code(menu->gui->canvas, area, &server->web_code);
    }
    page_note(menu, &aside, "On your network",
              "Friends scan the code with a phone, or open this in any browser:");
    aside.min.y -= 10;
    gui_text(menu->gui, rect_left(rect_take_row(&aside, 30, 12), 0),
             style_within(style_bold(22, THEME_INK, ALIGN_LEFT), rect_size(aside).x),
             server->web_link);
    char text[256];
    snprintf(text, sizeof text,
             "Have your router forward TCP port %u to this computer. Friends then open the same "
             "link with your public IP address in it.",
             server->web_port);
    page_note(menu, &aside, "Over the internet", text);
    if (networks_home(&menu->networks) == NULL) {
        page_note(menu, &aside, "No network",
                  "The link works only on this computer. Connect it to a network, and host again.");
    }
    page_back_button(menu, footer);
}
