#include "base/child_message.h"

#include <string.h>

#include <jansson.h>

#include "base/text.h"

static const char *const kind_names[CHILD_MESSAGE_KIND_COUNT] = {
    [CHILD_LISTENING] = "listening", [CHILD_REFUSED] = "refused",
    [CHILD_FAILED] = "failed",       [CHILD_MAP] = "map",
    [CHILD_HAS_PAGE] = "has_page",   [CHILD_WEB_LINK] = "web_link",
    [CHILD_QR_ROW] = "qr_row",       [CHILD_MAP_ROW] = "map_row",
    [CHILD_INVITE] = "invite",       [CHILD_NO_INVITE] = "no_invite",
    [CHILD_FORWARDED] = "forwarded", [CHILD_NOT_FORWARDED] = "not_forwarded"};

size_t child_message_encode(const ChildMessage *message, char line[CHILD_MESSAGE_BYTES]) {
    char text[CHILD_TEXT_BYTES];
    text_copy(text, sizeof text, message->text);
    text_mask_controls(text);
    json_t *object = json_pack("{s:s, s:i, s:I, s:b, s:s}", "kind", kind_names[message->kind],
                               "port", message->port, "modes", (json_int_t)message->modes,
                               "side_view", message->side_view, "text", text);
    const size_t size = json_dumpb(object, line, CHILD_MESSAGE_BYTES - 2, JSON_COMPACT);
    json_decref(object);
    line[size] = '\n';
    line[size + 1] = '\0';
    return size + 1;
}

static ChildMessageKind find_kind(const char *name) {
    ChildMessageKind kind = 0;
    while (kind < CHILD_MESSAGE_KIND_COUNT && strcmp(kind_names[kind], name) != 0) {
        kind++;
    }
    return kind;
}

bool child_message_decode(const char *line, ChildMessage *message) {
    const char *kind = "";
    const char *text = "";
    json_int_t port = 0;
    json_int_t modes = 0;
    int side_view = 0;
    json_t *object = json_loads(line, 0, NULL);
    const bool valid =
        json_unpack(object, "{s:s, s:I, s:I, s:b, s:s}", "kind", &kind, "port", &port, "modes",
                    &modes, "side_view", &side_view, "text", &text) == 0 &&
        find_kind(kind) < CHILD_MESSAGE_KIND_COUNT && port >= 0 && port <= UINT16_MAX &&
        modes >= 0 && modes <= UINT32_MAX;
    if (valid) {
        *message =
            (ChildMessage){find_kind(kind), (uint16_t)port, (uint32_t)modes, side_view != 0, ""};
        text_copy(message->text, sizeof message->text, text);
    }
    json_decref(object);
    return valid;
}
