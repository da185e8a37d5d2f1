// session.h: a stay on one server, from starting or finding it to leaving, reconnections included.
#pragma once

#include "client/core/client.h"
#include "client/ui/session/lookup.h"
#include "client/ui/session/own_server.h"
#include "directory/rendezvous.h"

typedef enum { GAME_JOINED, GAME_SOLO, GAME_HOSTED } GameKind;

// What to do about a server whose key is not the expected one.
typedef enum {
    OTHER_KEY_ASK,    // fail before anything is sent, so that the player can decide
    OTHER_KEY_REFUSE, // fail likewise, for good
    OTHER_KEY_WARN    // go on, since there is nobody to ask
} OtherKeyPolicy;

typedef struct {
    GameKind kind;
    Endpoint server;   // GAME_JOINED
    MatchChoice match; // this and the next: the other two
    char game_name[SERVER_NAME_BYTES];
    char name[NAME_BYTES];
    char password[PASSWORD_BYTES];
    Identity identity;
    bool serves_browsers; // these four: GAME_HOSTED
    char directory[sizeof(EndpointText)];
    bool is_listed, asks_router;
    bool spectate;
    ColorWish color_wish;
    Impairment impairment;
    bool reconnects;
    Fingerprint expected_key; // GAME_JOINED; if it is zeroed, the first key met takes its place
    OtherKeyPolicy other_key;
} SessionSetup;

typedef enum {
    SESSION_STARTING_SERVER,
    SESSION_LOOKING_UP,
    SESSION_CONNECTING,
    SESSION_LOADING,
    SESSION_PLAYING,
    SESSION_WAITING, // to reconnect
    SESSION_FAILED
} SessionPhase;

enum { MAX_RECONNECTS = 20 };

typedef struct {
    SessionSetup setup;
    SessionPhase phase;
    OwnServer server;
    Lookup *lookup;
    Client *client;           // may be NULL outside SESSION_LOADING and SESSION_PLAYING
    const Transport *invited; // the client's, if it goes by an invite
    uint32_t connections;     // how many have reached play
    bool counted;             // this one is among them
    uint32_t reconnects;      // tries since it last played
    int64_t deadline_us;      // of the wait, or of the server's start
    Fingerprint key;          // the last that the server proved; zeroed before that
    Reason reason;            // these three: why it failed, or why it is reconnecting
    Error failure;
    ExitCode exit_code;
} Session;

Session *session_start(const SessionSetup *setup, int64_t now_us);
// Leaves, and ends a server of our own. Safe on NULL.
void session_end(Session *session);
// How many other people would be dropped if we left: none, unless we are the host.
uint32_t session_guest_count(const Session *session);
// How an invite led to the server. WAY_NONE for an address, and until one is found.
Way session_way(const Session *session);
// Whether the server proved a key, and not the expected one.
bool session_met_other_key(const Session *session);
// Never blocks. `source` is asked as in client_update.
void session_update(Session *session, int64_t now_us, InputSource source, void *context);
