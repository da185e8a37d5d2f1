// How to reach a hosted game, with its link large enough for phones across the room to scan.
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

static void show_web_link(Menu *menu, Rect *area) {
    const OwnServer *server = &menu->session->server;
    page_note(menu, area, "In a browser",
              networks_home(&menu->networks) != NULL
                  ? "On your network, friends scan the code or open:"
                  : "With no network, it works only on this computer:");
    invitation_offer_copy(menu, area, "Copy link", server->web_link);
    if (!menu->session->setup.asks_router && menu->session->setup.directory[0] == '\0') {
        char text[128];
        snprintf(text, sizeof text,
                 "Forward TCP port %u too, and give the link with your public IP address.",
                 server->web_port);
        page_note(menu, area, "Browsers over the internet", text);
    }
}

void invite_opened(Menu *menu) {
    menu->networks = ip_networks();
}

void screen_invite(Menu *menu) {
    const OwnServer *server = &menu->session->server;
    const bool has_link = server->web_port != 0;
    Rect area = page_begin(menu, "Invite friends", has_link ? 1000 : 620,
                           has_link ? CODE_WIDTH + 170 : 480);
    const Rect footer = page_take_footer(menu, &area);
    Rect aside = has_link ? page_split_off_aside(menu, &area, CODE_WIDTH) : page_aside(menu, area);
    invitation_show(menu, &aside, true);
    if (has_link) {
        show_web_link(menu, &aside);
    }
    if (has_link && menu->gui->painting) {
        paint_code(menu->gui->canvas, area, &server->web_code);
    }
    page_back_button(menu, footer);
}
