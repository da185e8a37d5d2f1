// child_message.h: what `sortie-server --child` tells the program that started it. Each message is
// one line of JSON on standard output, so that any system's pipes can carry it.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

// Room for a line, even if all of its text needs escaping.
enum { CHILD_TEXT_BYTES = sizeof(Error), CHILD_MESSAGE_BYTES = 2 * CHILD_TEXT_BYTES + 128 };

typedef enum {
    CHILD_LISTENING,     // port
    CHILD_REFUSED,       // text: why a console command was not carried out
    CHILD_FAILED,        // text: why the server is ending
    CHILD_MAP,           // text, modes and side_view: one built-in map
    CHILD_MAP_ROW,       // text: the next row of that map's sketch, with # for a wall
    CHILD_HAS_PAGE,      // follows the maps if it could serve browsers
    CHILD_WEB_LINK,      // text and port: where browsers can play
    CHILD_QR_ROW,        // text: the next row of that link's QR code
    CHILD_INVITE,        // text: the directory has registered it
    CHILD_NO_INVITE,     // text: why it has not, or no longer has
    CHILD_FORWARDED,     // text: the public address that the router forwards
    CHILD_NOT_FORWARDED, // text: why it does not
    CHILD_MESSAGE_KIND_COUNT
} ChildMessageKind;

typedef struct {
    ChildMessageKind kind;
    uint16_t port;
    uint32_t modes; // a bit for each mode that the map suits
    bool side_view;
    char text[CHILD_TEXT_BYTES];
} ChildMessage;

// Returns the size of the line, newline included. Control characters in the text are masked.
size_t child_message_encode(const ChildMessage *message, char line[CHILD_MESSAGE_BYTES]);
// False for any other line.
bool child_message_decode(const char *line, ChildMessage *message);
