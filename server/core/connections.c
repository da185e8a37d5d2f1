#include "server/core/connections.h"

#include "base/text.h"
#include "platform/clock.h"
#include "server/core/admission.h"
#include "server/core/chat.h"
#include "server/core/moderation.h"
#include "server/core/seats.h"
#include "server/core/teams.h"
#include "server/core/truce.h"

// Each hello costs a signature check, so a crowd that arrives at once is let in over a few ticks.
enum { HELLOS_PER_TICK = 12, HELLO_TIMEOUT_S = 20, LOADING_TIMEOUT_S = 90 };
static const Rate message_rate = {100, US_PER_S / 20};
static const Rate refusal_log_rate = {20, US_PER_S};

static void release(Server *server, Connection *connection, Reason reason) {
    if (connection->phase >= CONNECTION_LOADING) {
        server->stats.drops[reason]++;
        seats_vacate(server, connection->slot, reason);
    } else {
        server->stats.refusals[reason]++;
        if (rate_limit_take(&server->refusal_logs, refusal_log_rate, server->now_us)) {
            log_write(&server->setup.log, LOG_INFO, "refused %s: %s",
                      address_text(connection->address).text, reason_name(reason));
        }
    }
    replica_destroy(&connection->replica);
    connection->phase = CONNECTION_UNUSED;
    server->connection_count--;
}

void connections_say_farewell(Server *server, const Connection *connection, const char *detail) {
    if (detail[0] != '\0') {
        Message message = {.kind = MESSAGE_FAREWELL};
        text_copy(message.farewell, sizeof message.farewell, detail);
        server_send(server, connection, &message);
    }
}

void connections_close(Server *server, Connection *connection, Reason reason, const char *detail) {
    connections_say_farewell(server, connection, detail);
    server->transport->close(server->transport, connection->peer, reason);
    release(server, connection, reason);
}

static bool is_one_too_many(const Server *server, Address address) {
    if (address_is_loopback(address)) {
        return false;
    }
    const AddressGroup group = address_group(address);
    int32_t count = 0;
    for (PeerId peer = 0; peer < server->transport->peer_capacity; peer++) {
        const Connection *other = &server->connections[peer];
        count += other->phase != CONNECTION_UNUSED && address_group(other->address) == group;
    }
    return count > server->setup.policy.max_per_address;
}

static void open_connection(Server *server, Connection *connection, const TransportEvent *event) {
    *connection = (Connection){.phase = CONNECTION_CHALLENGED,
                               .slot = NO_INDEX,
                               .heard_us = server->now_us,
                               .phase_since_us = server->now_us,
                               .replica = replica_create(event->max_bytes),
                               .peer = event->peer,
                               .address = event->address,
                               .handshake = event->handshake};
    server->connection_count++;
    if (is_one_too_many(server, event->address)) {
        connections_close(server, connection, REASON_ADDRESS_FULL, "");
    } else {
        server_send(server, connection, &(Message){.kind = MESSAGE_CHALLENGE});
    }
}

// Otherwise a player could join from one address, and take up a place at another.
static Reason follow_move(Server *server, Connection *connection, Address address, char *detail) {
    const bool is_same_group = address_group(address) == address_group(connection->address);
    connection->address = connection->applicant.address = address;
    if (connection->phase >= CONNECTION_LOADING) {
        PlayerInfo *player = &server->seats[connection->slot].info;
        player->address = address;
        log_write(&server->setup.log, is_same_group ? LOG_DEBUG : LOG_INFO,
                  "player %s (#%u) moved to %s", player->name, player->id,
                  address_text(address).text);
        const ServerHooks *hooks = &server->setup.hooks;
        if (hooks->check_access != NULL &&
            hooks->check_access(hooks->context, &player->key, address, detail) == REASON_BANNED) {
            return REASON_BANNED;
        }
    }
    return !is_same_group && is_one_too_many(server, address) ? REASON_ADDRESS_FULL : REASON_NONE;
}

static Reason take_inputs(Server *server, Connection *connection, const TransportEvent *event) {
    const Tick next_tick = world_tick(server->world) + 1;
    InputPacket packet;
    if (!input_packet_read(event->bytes, event->size, next_tick, &packet)) {
        return REASON_BAD_MESSAGE;
    }
    const bool has_arena = connection->announced_epoch == server->epoch &&
                           connection->map_bytes_sent == server->packed_map.size;
    if (!has_arena || packet.epoch != (server->epoch & EPOCH_MASK)) {
        return REASON_NONE;
    }
    if (connection->phase == CONNECTION_LOADING) {
        connection->phase = CONNECTION_PLAYING;
        seats_enter_world(server, connection->slot);
    }
    replica_acknowledge(&connection->replica, &packet, server->now_us);
    if (packet.has_ack) {
        input_buffer_store(&connection->inputs, &packet, next_tick);
    }
    return REASON_NONE;
}

static Reason take_request(Server *server, Connection *connection, const Message *message) {
    switch (message->kind) {
    case MESSAGE_SAY:
        chat_hear(server, connection, &message->chat);
        return REASON_NONE;
    case MESSAGE_CALL_VOTE:
        chat_call_vote(server, connection, &message->motion);
        return REASON_NONE;
    case MESSAGE_CAST_VOTE:
        chat_cast_vote(server, connection, message->votes_yes);
        return REASON_NONE;
    case MESSAGE_PICK_CARD:
        if (message->pick < server->ballot.card_count) {
            server->seats[connection->slot].info.pick = message->pick;
        }
        return REASON_NONE;
    case MESSAGE_READING:
        truce_set_reading(server, connection, message->is_reading);
        return REASON_NONE;
    case MESSAGE_ROLE:
        teams_request_role(server, connection, message->role);
        return REASON_NONE;
    case MESSAGE_ORDER:
        moderation_hear(server, connection, &message->order);
        return REASON_NONE;
    case MESSAGE_WATCH:
        visibility_choose_watched(server->visibility, &connection->replica.viewer,
                                  message->watch_next ? 1 : -1);
        return REASON_NONE;
    default:
        return REASON_BAD_MESSAGE;
    }
}

static Reason take_message(Server *server, Connection *connection, const TransportEvent *event) {
    const bool is_seated = connection->phase >= CONNECTION_LOADING;
    connection->heard_us = server->now_us;
    if (event->channel == CHANNEL_STATE) {
        return is_seated ? take_inputs(server, connection, event) : REASON_BAD_MESSAGE;
    }
    if (!rate_limit_take(&connection->messages, message_rate, server->now_us)) {
        return REASON_FLOODING;
    }
    Message message;
    if (!message_unpack(event->bytes, event->size, &message)) {
        return REASON_BAD_MESSAGE;
    }
    if (connection->phase == CONNECTION_CHALLENGED && message.kind == MESSAGE_HELLO) {
        connection->hello = message.hello;
        connection->phase = CONNECTION_QUEUED;
        return REASON_NONE;
    }
    return is_seated ? take_request(server, connection, &message) : REASON_BAD_MESSAGE;
}

// A client chooses the reason that it leaves with, and must not put our verdicts in the log.
static Reason believable_reason(Reason reason) {
    const bool is_believable = reason == REASON_TIMED_OUT || reason == REASON_BAD_MESSAGE ||
                               reason == REASON_FLOODING || reason == REASON_BACKLOG ||
                               reason == REASON_JOIN_TOO_SLOW || reason == REASON_BAD_SERVER ||
                               reason == REASON_LARGE_DATAGRAMS_LOST;
    return is_believable ? reason : REASON_LEFT;
}

void connections_receive(Server *server) {
    Transport *transport = server->transport;
    transport->receive(transport, server->now_us);
    TransportEvent event;
    char detail[CHAT_BYTES];
    while (transport->poll(transport, &event)) {
        Connection *connection = &server->connections[event.peer];
        detail[0] = '\0';
        if (event.kind == TRANSPORT_CONNECTED) {
            open_connection(server, connection, &event);
        } else if (event.kind == TRANSPORT_CLOSED) {
            release(server, connection, believable_reason(event.reason));
        } else {
            const Reason reason = event.kind == TRANSPORT_MOVED
                                      ? follow_move(server, connection, event.address, detail)
                                      : take_message(server, connection, &event);
            if (reason != REASON_NONE) {
                connections_close(server, connection, reason, detail);
            }
        }
    }
}

static void consider_admission(Server *server, Connection *connection) {
    char detail[CHAT_BYTES] = "";
    const Reason reason = connection->phase == CONNECTION_QUEUED
                              ? admission_decide(server, connection, &connection->hello, detail)
                              : admission_resume(server, connection, detail);
    if (reason != REASON_NONE) {
        connections_close(server, connection, reason, detail);
    }
}

static bool is_too_slow(const Server *server, const Connection *connection) {
    const int64_t limit_s =
        connection->phase == CONNECTION_LOADING ? LOADING_TIMEOUT_S : HELLO_TIMEOUT_S;
    return connection->phase != CONNECTION_PLAYING &&
           server->now_us - connection->phase_since_us > limit_s * US_PER_S;
}

void connections_update(Server *server) {
    int32_t hellos = 0;
    for (PeerId peer = 0; peer < server->transport->peer_capacity; peer++) {
        Connection *connection = &server->connections[peer];
        if (connection->phase == CONNECTION_UNUSED) {
            continue;
        }
        if (connection->kick_reason != REASON_NONE) {
            connections_close(server, connection, connection->kick_reason, "");
        } else if (connection->phase == CONNECTION_WAITING ||
                   (connection->phase == CONNECTION_QUEUED && hellos++ < HELLOS_PER_TICK)) {
            consider_admission(server, connection);
        } else if (is_too_slow(server, connection)) {
            connections_close(server, connection, REASON_JOIN_TOO_SLOW, "");
        }
    }
}
