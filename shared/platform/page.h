// page.h: in a browser only, what the client asks of its page. client/web/page has these.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A datagram for the page's server. False if it was dropped.
bool page_send(const uint8_t *bytes, size_t size);
// The next datagram's size: 0 if it is too large, and -1 if none is waiting.
int32_t page_receive(uint8_t *bytes, size_t capacity);
void page_close_socket(void);

// For the page to offer on the next visit.
void page_keep_name(const char *name);

int32_t page_text_width(const char *text, int32_t size_px, bool bold, bool right_to_left);
// Clears the one picture that text is painted on.
void page_begin_picture(int32_t width, int32_t height);
void page_paint_text(const char *text, int32_t size_px, bool bold, bool right_to_left, int32_t x,
                     int32_t baseline);
// White on clear, in ARGB8888, with no gap between rows.
void page_read_picture(uint32_t *pixels, int32_t width, int32_t height);

typedef enum { PAGE_TYPING, PAGE_DONE, PAGE_CANCELLED } PageAnswer;

// Shows a text field that starts with `text`, unless it shows already, and copies back what it has.
PageAnswer page_ask(const char *title, char *text, size_t capacity, size_t max_characters,
                    bool secret);
void page_stop_asking(void);

// The browser may refuse, and the player may undo it.
void page_set_fullscreen(bool fullscreen);
// Gives `expected` until the browser has answered.
bool page_is_fullscreen(bool expected);
// Covers the game with a sentence, and a button that reloads.
void page_show_trouble(const char *sentence);
