// exports.h: how the page drives the client, in place of main(). Call web_start first, and once.
#pragma once

#include <stdbool.h>

// Starts joining `server`, the page's own HOST:PORT. False, with the cause on stderr, on failure.
bool web_start(const char *server, const char *name, bool has_touch_screen, bool autopilot);
// False when the client has ended.
bool web_frame(void);
// Into the field that has focus, if one does.
void web_paste(const char *text);
// Tells the server at once that the player has gone, and saves the settings.
void web_leave(void);
// To stdout, as `sortie --duration` does.
void web_print_scores(void);
