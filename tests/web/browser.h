// browser.h: as much of a browser as the server can see: HTTP requests, and a WebSocket as a path.
#pragma once

#include "net/path.h"
#include "tests/host/rig.h"

#define PAGE_SCRIPT "page.0123abcd.js"
#define PAGE_TEXT "<script src=\"" PAGE_SCRIPT "\"></script>"
#define FROM(address) "X-Forwarded-For: " address "\r\n"

// Makes the folder `web` in this one, with a small page.
TestPath page_write(const TestPath *folder);
// The address in the server's `status`.
Address rig_web_address(const Rig *rig);

// Reads on it give up after a minute.
int browser_connect(Address server);
// `headers` are whole lines. The text is the whole answer, with its head.
Output browser_ask(Address server, const char *method, const char *path, const char *headers);
// Reads on until the server ends the connection, and closes it. False if it does not end.
bool browser_await_end(int fd);

// Returns the status of the answer, which is 101 if `fd` has become a WebSocket.
int browser_upgrade(int fd, const char *host, const char *headers);
int browser_open_socket(Address server, const char *headers);

enum { FRAME_MORE = 0, FRAME_TEXT = 1, FRAME_BINARY = 2, FRAME_FINAL = 0x80 };
bool browser_send_frame(int fd, uint8_t kind, const void *bytes, size_t size);

// Takes over the WebSocket.
NetPath *browser_path(int fd, Address server);
// Closes its socket without a word, and goes on with this one, or with none if it is -1.
void browser_path_replace(NetPath *path, int fd);
// Through this path, and as rig_join otherwise.
Player *browser_join(Rig *rig, NetPath *path, const char *name, uint8_t identity);
