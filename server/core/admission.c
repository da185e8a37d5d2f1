#include "server/core/admission.h"

#include <string.h>

#include "base/hash.h"
#include "base/text.h"
#include "platform/clock.h"
#include "server/core/bots.h"
#include "server/core/connections.h"
#include "server/core/seats.h"
#include "server/core/teams.h"

static const Rate guess_rate = {5, 12 * US_PER_S};
// A client that has been silent this long is not live, and its key may take over.
enum { STALE_US = 2 * US_PER_S };
// A client says nothing while it loads a map. By this time the transport has dropped a dead one.
enum { LONGEST_WAIT_US = 2 * SILENCE_TIMEOUT_MS * US_PER_MS };

static Reason check_password(Server *server, const Connection *connection, const Hello *hello) {
    const char *password = server->setup.policy.password;
    if (password[0] == '\0') {
        return REASON_NONE;
    }
    if (!hello->has_password) {
        return REASON_PASSWORD_NEEDED;
    }
    RateLimit *guesses =
        &server->guesses[hash_add(server->bucket_salt, address_group(connection->address)) %
                         LIMIT_BUCKETS];
    if (rate_limit_is_spent(guesses, guess_rate, server->now_us)) {
        return REASON_TOO_MANY_GUESSES;
    }
    if (auth_password_is_proven(&hello->credentials, &connection->handshake,
                                &server->password_key)) {
        return REASON_NONE;
    }
    rate_limit_take(guesses, guess_rate, server->now_us);
    return REASON_WRONG_PASSWORD;
}

static Connection *find_key_holder(const Server *server, const PlayerKey *key) {
    for (int32_t slot = 0; slot < server->setup.max_players; slot++) {
        const Seat *seat = &server->seats[slot];
        if (seat->connection != NULL && !seat->info.guest &&
            memcmp(&seat->info.key, key, sizeof *key) == 0) {
            return seat->connection;
        }
    }
    return NULL;
}

static void welcome(Server *server, Connection *connection) {
    const ServerPolicy *policy = &server->setup.policy;
    Message message = {
        .kind = MESSAGE_WELCOME,
        .welcome = {.slot = connection->slot, .max_players = (uint32_t)server->setup.max_players}};
    text_copy(message.welcome.server_name, sizeof message.welcome.server_name, policy->name);
    server_send(server, connection, &message);
    if (policy->motd[0] != '\0') {
        server_say(server, connection->slot, policy->motd);
    }
    if (server->seats[connection->slot].info.guest) {
        server_say(server, connection->slot,
                   "Your player key is already in use here, so you play as a guest.");
    }
}

// `holder` is the client that already has the key, if there is one.
static Reason admit(Server *server, Connection *connection, Connection *holder,
                    bool replaces_holder, char *detail) {
    const ServerHooks *hooks = &server->setup.hooks;
    PlayerInfo *info = &connection->applicant;
    const Reason reason =
        hooks->check_access != NULL
            ? hooks->check_access(hooks->context, &info->key, connection->address, detail)
            : REASON_NONE;
    if (reason == REASON_NOT_ALLOWED && hooks->passed != NULL) {
        hooks->passed(hooks->context, info, PASSAGE_NOT_ALLOWED);
    }
    if (reason != REASON_NONE) {
        return reason;
    }
    if (replaces_holder) {
        connections_close(server, holder, REASON_TIMED_OUT, "");
    }
    if (seats_find_free(server) == NO_INDEX && !bots_give_way(server)) {
        return REASON_FULL;
    }
    info->guest = holder != NULL && !replaces_holder;
    connection->slot = seats_occupy(server, info, connection);
    connection->phase = CONNECTION_LOADING;
    connection->phase_since_us = server->now_us;
    if (info->guest) {
        teams_seat_guest(server, connection->slot, holder->slot);
    }
    welcome(server, connection);
    seats_announce(server, connection->slot);
    return REASON_NONE;
}

Reason admission_resume(Server *server, Connection *connection, char *detail) {
    Connection *holder = find_key_holder(server, &connection->applicant.key);
    if (holder == NULL || holder->heard_us > connection->phase_since_us ||
        server->now_us - connection->phase_since_us > LONGEST_WAIT_US) {
        return admit(server, connection, holder, false, detail);
    }
    const bool is_dead =
        holder->phase == CONNECTION_PLAYING && server->now_us - holder->heard_us > STALE_US;
    return is_dead ? admit(server, connection, holder, true, detail) : REASON_NONE;
}

Reason admission_decide(Server *server, Connection *connection, const Hello *hello, char *detail) {
    const PlayerKey *key = &hello->credentials.key;
    Reason reason = check_password(server, connection, hello);
    if (reason == REASON_NONE && !auth_key_is_proven(&hello->credentials, &connection->handshake)) {
        reason = REASON_BAD_KEY;
    }
    if (reason != REASON_NONE) {
        return reason;
    }
    connection->applicant = (PlayerInfo){.address = connection->address,
                                         .key = *key,
                                         .bot = hello->bot,
                                         .spectator = hello->spectate,
                                         .color_wish = hello->color_wish};
    text_copy(connection->applicant.name, sizeof connection->applicant.name, hello->name);
    if (find_key_holder(server, key) == NULL) {
        return admit(server, connection, NULL, false, detail);
    }
    connection->phase = CONNECTION_WAITING;
    connection->phase_since_us = server->now_us;
    return REASON_NONE;
}
