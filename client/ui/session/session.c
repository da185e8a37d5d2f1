#include "client/ui/session/session.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "directory/invite_transport.h"
#include "platform/clock.h"

enum { SERVER_START_LIMIT_S = 30, LONGEST_WAIT_S = 5 };

static void disconnect(Session *session) {
    client_destroy(session->client);
    lookup_release(session->lookup);
    session->client = NULL;
    session->invited = NULL;
    session->lookup = NULL;
    session->counted = false;
}

// Errors are written to follow a prefix; here one stands alone.
static void set_failure(Session *session, const char *cause) {
    const size_t length = strlen(cause);
    error_set(&session->failure, "%s%s", cause, length > 0 && cause[length - 1] == '.' ? "" : ".");
    char *message = session->failure.message;
    const bool starts_with_word = message[strspn(message, "abcdefghijklmnopqrstuvwxyz")] == ' ';
    message[0] = (char)(starts_with_word ? toupper((unsigned char)message[0]) : message[0]);
}

static void fail(Session *session, Reason reason, const char *cause) {
    set_failure(session, cause);
    session->reason = reason;
    session->phase = SESSION_FAILED;
    disconnect(session);
    own_server_stop(&session->server);
}

static bool may_pass(Reason reason) {
    return reason == REASON_NONE || reason == REASON_NO_ANSWER || reason == REASON_TIMED_OUT ||
           reason == REASON_SHUTDOWN || reason == REASON_DRAINING || reason == REASON_BACKLOG ||
           reason == REASON_JOIN_TOO_SLOW || reason == REASON_FULL ||
           reason == REASON_NO_DIRECTORY || reason == REASON_UNKNOWN_INVITE ||
           reason == REASON_RELAY_LOST || reason == REASON_RELAY_FULL;
}

static void retry_or_fail(Session *session, Reason reason, const char *cause, int64_t now_us) {
    if (!session->setup.reconnects || session->connections == 0 || !may_pass(reason) ||
        session->reconnects == MAX_RECONNECTS) {
        fail(session, reason, cause);
        return;
    }
    // What dropped the player says more than the silence that met later tries.
    if (session->reconnects == 0 || reason != REASON_NO_ANSWER) {
        set_failure(session, cause);
        session->reason = reason;
    }
    disconnect(session);
    session->reconnects++;
    session->deadline_us =
        now_us + (int64_t)min_uint(session->reconnects, LONGEST_WAIT_S) * US_PER_S;
    session->phase = SESSION_WAITING;
}

static void look_up(Session *session) {
    session->lookup = lookup_start(&session->setup.server);
    session->phase = SESSION_LOOKING_UP;
}

static bool connect_to(Session *session, const AddressList *servers, int64_t now_us, Error *error) {
    const SessionSetup *setup = &session->setup;
    const DialSetup dial = {.servers = *servers,
                            .required = setup->other_key == OTHER_KEY_WARN ? (Fingerprint){""}
                                                                           : setup->expected_key,
                            .impairment = setup->impairment,
                            .seed = (uint64_t)now_us};
    const bool is_invited = endpoint_is_invite(&setup->server);
    Transport *transport = is_invited
                               ? invite_transport_dial(&dial, &setup->server.invite, now_us, error)
                               : enet_transport_dial(&dial, now_us, error);
    if (transport == NULL) {
        return false;
    }
    const ClientSetup client = {.name = setup->name,
                                .password = setup->password[0] != '\0' ? setup->password : NULL,
                                .identity = setup->identity,
                                .color_wish = (uint32_t)setup->color_wish,
                                .spectate = setup->spectate};
    session->client = client_create(&client, transport, now_us);
    session->invited = is_invited ? transport : NULL;
    session->phase = SESSION_CONNECTING;
    return true;
}

Session *session_start(const SessionSetup *setup, int64_t now_us) {
    Session *session = memory_alloc(1, sizeof *session);
    session->setup = *setup;
    session->exit_code = EXIT_FAILED;
    if (setup->kind == GAME_JOINED) {
        look_up(session);
        return session;
    }
    const OwnServerSetup server = {.open_to_others = setup->kind == GAME_HOSTED,
                                   .serves_browsers = setup->serves_browsers,
                                   .directory = setup->directory,
                                   .is_listed = setup->is_listed,
                                   .asks_router = setup->asks_router,
                                   .name = setup->game_name,
                                   .password = setup->password,
                                   .match = &setup->match};
    session->phase = SESSION_STARTING_SERVER;
    session->deadline_us = now_us + (int64_t)SERVER_START_LIMIT_S * US_PER_S;
    Error error;
    if (!own_server_start(&session->server, &server, &error)) {
        fail(session, REASON_NONE, error.message);
    }
    return session;
}

void session_end(Session *session) {
    if (session != NULL) {
        disconnect(session);
        own_server_stop(&session->server);
        free(session);
    }
}

uint32_t session_guest_count(const Session *session) {
    if (session == NULL || session->setup.kind != GAME_HOSTED || session->client == NULL) {
        return 0;
    }
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < MAX_PLAYERS; slot++) {
        const RosterEntry *player = client_player(session->client, (PlayerSlot)slot);
        count += player != NULL && !player->bot && slot != client_slot(session->client);
    }
    return count;
}

Way session_way(const Session *session) {
    return session->invited != NULL ? invite_transport_way(session->invited) : WAY_NONE;
}

static void follow_own_server(Session *session, int64_t now_us) {
    OwnServer *server = &session->server;
    own_server_poll(server);
    const bool starting = session->phase == SESSION_STARTING_SERVER;
    Error error;
    if (server->ended && starting) {
        session->exit_code = server->exit_code == EXIT_BAD_USAGE ? EXIT_BAD_USAGE : EXIT_FAILED;
        const Error *cause =
            server->failure.message[0] != '\0' ? &server->failure : &server->last_printed;
        error_set(&error, "The server could not start: %s",
                  cause->message[0] != '\0' ? cause->message : "it gave no reason");
        fail(session, REASON_NONE, error.message);
    } else if (server->ended) {
        error_set(&error, "Your server stopped, with exit code %d%s%s", server->exit_code,
                  server->failure.message[0] != '\0' ? ": " : "", server->failure.message);
        fail(session, REASON_SHUTDOWN, error.message);
    } else if (starting && server->port != 0) {
        session->setup.server = endpoint_of(address_ipv4(ADDRESS_LOOPBACK, server->port));
        look_up(session);
    } else if (starting && now_us >= session->deadline_us) {
        fail(session, REASON_NONE, "The server took too long to start.");
    }
}

static void follow_lookup(Session *session, int64_t now_us) {
    AddressList servers;
    Error error;
    const LookupState state = lookup_poll(session->lookup, &servers, &error);
    if (state == LOOKUP_FAILED ||
        (state == LOOKUP_FOUND && !connect_to(session, &servers, now_us, &error))) {
        retry_or_fail(session, REASON_NO_ANSWER, error.message, now_us);
    }
}

bool session_met_other_key(const Session *session) {
    return session->setup.kind == GAME_JOINED && session->key.text[0] != '\0' &&
           !fingerprint_equal(&session->key, &session->setup.expected_key);
}

static void note_key(Session *session) {
    const Fingerprint key = client_server_fingerprint(session->client);
    if (key.text[0] == '\0') {
        return;
    }
    session->key = key;
    if (session->setup.kind == GAME_JOINED && session->setup.expected_key.text[0] == '\0') {
        session->setup.expected_key = key;
    }
}

static void follow_close(Session *session, int64_t now_us) {
    const Reason reason = client_close_reason(session->client);
    Error cause;
    if (reason == REASON_WRONG_KEY && session_met_other_key(session)) {
        error_set(&cause, "The server's fingerprint is %s, not %s as %s", session->key.text,
                  session->setup.expected_key.text,
                  session->setup.other_key == OTHER_KEY_REFUSE ? "--fingerprint requires"
                                                               : "it was before");
    } else {
        error_set(&cause, "%s", client_close_sentence(session->client));
    }
    retry_or_fail(session, reason, cause.message, now_us);
}

static void follow_client(Session *session, int64_t now_us) {
    if (session->phase == SESSION_CONNECTING) {
        note_key(session);
    }
    switch (client_state(session->client)) {
    case CLIENT_JOINING:
        break;
    case CLIENT_LOADING:
        session->phase = SESSION_LOADING;
        break;
    case CLIENT_PLAYING:
        session->phase = SESSION_PLAYING;
        session->connections += !session->counted;
        session->counted = true;
        session->reconnects = 0;
        break;
    case CLIENT_CLOSED:
        follow_close(session, now_us);
        break;
    }
}

void session_update(Session *session, int64_t now_us, InputSource source, void *context) {
    follow_own_server(session, now_us);
    if (session->phase == SESSION_WAITING && now_us >= session->deadline_us) {
        look_up(session);
    }
    if (session->phase == SESSION_LOOKING_UP) {
        follow_lookup(session, now_us);
    }
    if (session->client != NULL) {
        client_update(session->client, now_us, source, context);
        follow_client(session, now_us);
    }
}
