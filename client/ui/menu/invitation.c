// What a host sends to friends, and how far it reaches.
#include "base/text.h"
#include "client/ui/menu/screens.h"

enum { COPY_WIDTH = 76, SHARE_HEIGHT = 38 };

// Invites and IPv6 addresses are long, so the letters shrink until it fits.
static void show_whole(Menu *menu, Rect row, const char *text, float size) {
    TextStyle style = style_bold(page_text_size(menu, size), THEME_INK, ALIGN_LEFT);
    while (style.size > 10 &&
           canvas_text_width(menu->gui->canvas, style, text) > rect_size(row).x) {
        style.size--;
    }
    gui_text(menu->gui, rect_left(row, 0), style_within(style, rect_size(row).x), text);
}

void invitation_offer_copy(Menu *menu, Rect *area, const char *button_name, const char *text) {
    area->min.y -= 8;
    const float scale = gui_is_compact(menu->gui) ? (float)THUMB_ROW_HEIGHT / SHARE_HEIGHT : 1;
    Rect row = rect_take_row(area, SHARE_HEIGHT * scale, 14);
    const Rect slot = {{row.max.x - COPY_WIDTH * scale, row.min.y}, row.max};
    row.max.x = slot.min.x - ROW_GAP;
    const char *at = strchr(text, '@');
    if (at != NULL) {
        char code[sizeof(InviteCodeText)];
        snprintf(code, sizeof code, "%.*s", (int)(at - text), text);
        show_whole(menu, rect_take_row(&row, 20 * scale, 0), code, 20);
    }
    show_whole(menu, row, at != NULL ? at : text, at != NULL ? 16 : 24);
    if (!gui_named_button(menu->gui, slot, button_name, "Copy")) {
        return;
    }
    if (SDL_SetClipboardText(text) == 0) {
        notices_add(menu->notices, NOTICE_NEWS, "Copied. Paste it to your friends.");
    } else {
        notices_add(menu->notices, NOTICE_PROBLEM, "Nothing was copied: %s.", SDL_GetError());
    }
}

static void share(Menu *menu, Rect *area, const char *heading, const char *advice,
                  const char *text) {
    page_note(menu, area, heading, advice);
    invitation_offer_copy(menu, area, "Copy", text);
}

// False if there is no address to give.
static bool share_own_address(Menu *menu, Rect *area, uint16_t port) {
    const Network *network = networks_home(&menu->networks);
    if (network == NULL) {
        page_note(menu, area, "No network", "Connect this computer to one, so friends can join.");
    } else if (port == 0) {
        page_note(menu, area, "Your address", "Once the game has started, the menu shows it.");
    } else {
        share(menu, area, "On your network", "Friends find your game under Join, or type:",
              address_text(address_with_port(network->own, port)).text);
    }
    return network != NULL && port != 0;
}

static void explain_forwarding(Menu *menu, Rect *area, uint16_t port) {
    char text[256];
    snprintf(text, sizeof text,
             address_is_ipv4(networks_home(&menu->networks)->own)
                 ? "Have your router forward UDP port %u to this computer. Friends then type your "
                   "public IP address and that port."
                 : "Have your router's firewall let UDP port %u through to this computer. Friends "
                   "need IPv6 too.",
             port);
    page_note(menu, area, "Over the internet", text);
}

void invitation_preview(Menu *menu, Rect *area) {
    const Settings *settings = &menu->profile->settings;
    if (settings->directory[0] != '\0') {
        page_note(menu, area, "Your invite",
                  "It shows when the game starts. Friends paste it under Join, from anywhere.");
    } else if (share_own_address(menu, area, menu->host_port) && !settings->upnp) {
        explain_forwarding(menu, area, menu->host_port);
    }
    if (settings->upnp) {
        page_note(menu, area, "Your router",
                  "Sortie asks it, by UPnP, to open the game's port until the game ends.");
    }
}

static void note_trouble(Menu *menu, Rect *area, const char *heading, const Error *trouble,
                         const char *while_waiting) {
    char text[sizeof *trouble + 1];
    snprintf(text, sizeof text, "%s.", trouble->message);
    text[0] = (char)SDL_toupper((unsigned char)text[0]);
    const bool is_waiting = trouble->message[0] == '\0';
    page_note(menu, area, is_waiting ? "Please wait" : heading, is_waiting ? while_waiting : text);
}

void invitation_show(Menu *menu, Rect *area, bool has_room) {
    const SessionSetup *setup = &menu->session->setup;
    const OwnServer *server = &menu->session->server;
    const bool has_invite = server->invite.text[0] != '\0';
    const bool is_forwarded = server->forwarded.text[0] != '\0';
    const bool wants_invite = setup->directory[0] != '\0';
    if (has_invite) {
        share(menu, area, "Your invite",
              "Friends paste it under Join, from anywhere:", server->invite.text);
    } else if (is_forwarded) {
        share(menu, area, "Your address",
              "Your router forwards it. Friends type:", server->forwarded.text);
    } else if (share_own_address(menu, area, server->port) && !wants_invite &&
               !setup->asks_router) {
        explain_forwarding(menu, area, server->port);
    }
    if (wants_invite && !has_invite) {
        note_trouble(menu, area, "No invite", &server->no_invite,
                     "Asking the directory for your invite\u2026");
    }
    if (!setup->asks_router || (wants_invite && !has_room)) {
        return;
    }
    if (!is_forwarded) {
        note_trouble(menu, area, "Your router did not open the port", &server->not_forwarded,
                     "Asking your router to open the port\u2026");
        if (has_invite && server->not_forwarded.message[0] != '\0') {
            page_note(menu, area, "That is no problem", "Your invite works without it.");
        }
    } else if (has_invite) {
        page_note(menu, area, "Your router opened the port",
                  "So friends connect directly. It closes when the game ends.");
    }
}
