// web_page.h: what the menus need from the page, when the client runs in one. A page joins only the
// server that it came from, cannot host or quit, and sets its own pace and size.
#pragma once

#include "client/ui/widgets/widgets.h"
#include "net/address.h"

typedef struct {
    Endpoint server;
    // In place of gui_screen_keyboard, for all but gamepads.
    KeyboardResult (*keyboard)(const char *title, TextEdit *edit);
} WebPage;
