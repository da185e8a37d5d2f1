// protocol.h: the version and limits of the wire protocol, and why a connection may end.
#pragma once

#include <stdint.h>

enum {
    PROTOCOL_VERSION = 2,
    DEFAULT_PORT = 7460,
    DEFAULT_DIRECTORY_PORT = 7470,

    NAME_MAX_CHARACTERS = 20,
    NAME_BYTES = 64,
    SERVER_NAME_MAX_CHARACTERS = 48,
    SERVER_NAME_BYTES = 128,
    CHAT_MAX_CHARACTERS = 200,
    CHAT_BYTES = 608,
    PASSWORD_BYTES = 256,

    MESSAGE_MAX_BYTES = 1200,
    SILENCE_TIMEOUT_MS = 5000,
};

// These travel in ENet's disconnect word. Add new ones at the end.
typedef enum {
    REASON_NONE,
    REASON_LEFT,
    REASON_NO_ANSWER,
    REASON_TIMED_OUT,
    REASON_WRONG_VERSION,
    REASON_FULL,
    REASON_ADDRESS_FULL,
    REASON_PASSWORD_NEEDED,
    REASON_WRONG_PASSWORD,
    REASON_TOO_MANY_GUESSES,
    REASON_BAD_KEY,
    REASON_BANNED,
    REASON_KICKED,
    REASON_SHUTDOWN,
    REASON_DRAINING,
    REASON_BAD_MESSAGE,
    REASON_FLOODING,
    REASON_BACKLOG,
    REASON_JOIN_TOO_SLOW,
    REASON_BAD_SERVER,
    REASON_HOST_ENDED,
    REASON_WRONG_KEY,
    REASON_LARGE_DATAGRAMS_LOST,
    REASON_NO_DIRECTORY,
    REASON_DIRECTORY_FULL,
    REASON_UNKNOWN_INVITE,
    REASON_RELAY_FULL,
    REASON_RELAY_LOST,
    REASON_NOT_ALLOWED,
    REASON_COUNT
} Reason;

// A stable word for reports and metrics, such as "wrong_password".
const char *reason_name(Reason reason);
// A whole sentence for the player.
const char *reason_sentence(Reason reason);
