#include "protocol/protocol.h"

typedef struct {
    const char *name, *sentence;
} ReasonText;

static const ReasonText reason_texts[REASON_COUNT] = {
    [REASON_NONE] = {"closed", "The server closed the connection."},
    [REASON_LEFT] = {"left", "You left the game."},
    [REASON_NO_ANSWER] = {"no_answer",
                          "No server answered; check the address, and that its UDP port is open."},
    [REASON_TIMED_OUT] = {"timed_out", "The server stopped responding."},
    [REASON_WRONG_VERSION] = {"wrong_version", "The server runs another version of Sortie."},
    [REASON_FULL] = {"full", "The server is full."},
    [REASON_ADDRESS_FULL] =
        {"address_full",
         "Too many players share your address; the host can raise --max-per-address."},
    [REASON_PASSWORD_NEEDED] = {"password_needed", "The server needs a password."},
    [REASON_WRONG_PASSWORD] = {"wrong_password", "The password is wrong."},
    [REASON_TOO_MANY_GUESSES] =
        {"too_many_guesses",
         "Too many wrong passwords came from your address; try again in a minute."},
    [REASON_BAD_KEY] = {"bad_key", "The server did not accept your player key."},
    [REASON_BANNED] = {"banned", "You are banned from this server."},
    [REASON_KICKED] = {"kicked", "You were removed from the server."},
    [REASON_SHUTDOWN] = {"shutdown", "The server shut down."},
    [REASON_DRAINING] = {"draining", "The server is closing after this round."},
    [REASON_BAD_MESSAGE] = {"bad_message", "The server could not understand this client."},
    [REASON_FLOODING] = {"flooding", "This client sent more messages than the server allows."},
    [REASON_BACKLOG] = {"backlog", "The connection could not keep up with the server."},
    [REASON_JOIN_TOO_SLOW] = {"join_too_slow", "Joining took too long."},
    [REASON_BAD_SERVER] = {"bad_server", "The server sent something that this client cannot read."},
    [REASON_HOST_ENDED] = {"host_ended", "The host ended the game."},
    [REASON_WRONG_KEY] = {"wrong_key", "The server's key is not the one that was expected."},
    [REASON_LARGE_DATAGRAMS_LOST] =
        {"large_datagrams_lost",
         "The network between you and the server drops large datagrams, though small ones pass. "
         "Sortie needs an MTU of 1,280 bytes; check any VPN or tunnel on the way."},
    [REASON_NO_DIRECTORY] = {"no_directory",
                             "The invite's directory does not answer, or runs another version of "
                             "Sortie. Games on your network and typed addresses still work."},
    [REASON_DIRECTORY_FULL] = {"directory_full",
                               "The directory takes no more connections from your address."},
    [REASON_UNKNOWN_INVITE] =
        {"unknown_invite", "No game has this invite now. Check it, and that the host is running."},
    [REASON_RELAY_FULL] = {"relay_full",
                           "No direct path to the server opened, and the directory's relay has no "
                           "room. The host can forward the game's UDP port."},
    [REASON_RELAY_LOST] = {"relay_lost",
                           "The directory that relayed your game stopped responding."},
    [REASON_NOT_ALLOWED] = {"not_allowed",
                            "The server lets in only players whom its host has listed."},
};

static const ReasonText *text_of(Reason reason) {
    return &reason_texts[reason < REASON_COUNT ? reason : REASON_NONE];
}

const char *reason_name(Reason reason) {
    return text_of(reason)->name;
}

const char *reason_sentence(Reason reason) {
    return text_of(reason)->sentence;
}
