#include "server/core/admission.h"

#include <string.h>

#include "base/clock.h"
#include "base/hash.h"
#include "base/text.h"
#include "server/core/bots.h"
#include "server/core/connections.h"
#include "server/core/seats.h"

static const Rate guess_rate = {5, 12 * US_PER_S};
// A client that has been silent this long is not live, and its key may take over.
enum { STALE_US = 2 * US_PER_S };

static Reason check_password(Server *server, const Connection *connection, const Hello *hello) {
    const char *password = server->setup.policy.password;
    if (password[0] == '\0') {
        return REASON_NONE;
    }
    if (!hello->has_password) {
        return REASON_PASSWORD_NEEDED;
    }
    RateLimit *guesses =
        &server->guesses[hash_add(server->guess_salt, connection->address.host) % GUESS_BUCKETS];
    if (rate_limit_is_spent(guesses, guess_rate, server->now_us)) {
        return REASON_TOO_MANY_GUESSES;
    }
    if (auth_password_is_proven(&hello->credentials, &connection->nonce, password)) {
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

Reason admission_decide(Server *server, Connection *connection, const Hello *hello, char *detail) {
    const ServerHooks *hooks = &server->setup.hooks;
    const PlayerKey *key = &hello->credentials.key;
    Reason reason = check_password(server, connection, hello);
    if (reason == REASON_NONE && !auth_key_is_proven(&hello->credentials, &connection->nonce)) {
        reason = REASON_BAD_KEY;
    }
    if (reason == REASON_NONE && hooks->check_access != NULL) {
        reason = hooks->check_access(hooks->context, key, connection->address.host, detail);
    }
    if (reason != REASON_NONE) {
        return reason;
    }
    Connection *holder = find_key_holder(server, key);
    if (holder != NULL && holder->phase == CONNECTION_PLAYING &&
        server->now_us - holder->heard_us > STALE_US) {
        connections_close(server, holder, REASON_TIMED_OUT, "");
        holder = NULL;
    }
    if (seats_find_free(server) == NO_INDEX && !bots_give_way(server)) {
        return REASON_FULL;
    }
    PlayerInfo info = {.address = connection->address,
                       .key = *key,
                       .bot = hello->bot,
                       .guest = holder != NULL,
                       .spectator = hello->spectate};
    text_copy(info.name, sizeof info.name, hello->name);
    connection->slot = seats_occupy(server, &info, connection);
    connection->phase = CONNECTION_LOADING;
    connection->phase_since_us = server->now_us;
    welcome(server, connection);
    seats_announce(server, connection->slot);
    return REASON_NONE;
}
