#include "client/core/client.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "client/core/cache_warming.h"
#include "client/core/play.h"
#include "client/core/session.h"
#include "platform/clock.h"

enum { JOIN_TIMEOUT_S = 30, STEADY_PACKETS = 4, PACKETS_BETWEEN_CHECKS = 12 };

Client *client_create(const ClientSetup *setup, Transport *transport, int64_t now_us) {
    Client *client = memory_alloc(1, sizeof *client);
    client->transport = transport;
    client->meter = setup->meter;
    client->now_us = client->created_us = client->last_snapshot_us = now_us;
    client->identity = setup->identity;
    client->shared_password_key = setup->shared_password_key;
    text_copy(client->password, sizeof client->password, setup->password ? setup->password : "");
    client->hello = (Hello){.has_password = client->password[0] != '\0',
                            .spectate = setup->spectate,
                            .bot = setup->bot,
                            .color_wish = setup->color_wish};
    text_clean(client->hello.name, sizeof client->hello.name, setup->name, NAME_MAX_CHARACTERS);
    client->welcome.slot = NO_INDEX;
    client->history = history_create();
    return client;
}

void client_destroy(Client *client) {
    if (client == NULL) {
        return;
    }
    client->transport->destroy(client->transport);
    session_end_epoch(client);
    history_destroy(&client->history);
    free(client->roster);
    free(client->moderation);
    free(client);
}

void client_send(Client *client, Message *message) {
    const PackedMessage packed = message_pack(message);
    client->transport->send(client->transport, 0, CHANNEL_RELIABLE, packed.bytes, packed.size);
}

static void note_closed(Client *client, Reason reason, uint32_t server_version) {
    char *sentence = client->close_sentence;
    client->is_closed = true;
    client->close_reason = reason;
    if (reason == REASON_WRONG_VERSION) {
        snprintf(sentence, sizeof client->close_sentence,
                 "The server runs another version of Sortie (protocol %u; this is %u), so %s needs "
                 "an update.",
                 server_version, PROTOCOL_VERSION,
                 server_version > PROTOCOL_VERSION ? "this program" : "the server");
    } else if (reason == REASON_WRONG_KEY) {
        snprintf(sentence, sizeof client->close_sentence, "%s Its fingerprint is %s.",
                 reason_sentence(reason), client_server_fingerprint(client).text);
    } else {
        snprintf(sentence, sizeof client->close_sentence, "%s%s%s", reason_sentence(reason),
                 client->farewell[0] != '\0' ? " " : "", client->farewell);
    }
}

static void give_up(Client *client, Reason reason) {
    client->transport->close(client->transport, 0, reason);
    note_closed(client, reason, 0);
}

static void handle(Client *client, const TransportEvent *event) {
    if (event->kind == TRANSPORT_CONNECTED) {
        client->handshake = event->handshake;
    } else if (event->kind == TRANSPORT_CLOSED) {
        note_closed(client, event->reason, event->version);
    } else if (event->kind == TRANSPORT_MESSAGE && event->channel == CHANNEL_STATE) {
        play_receive(client, event->bytes, event->size);
    } else if (event->kind == TRANSPORT_MESSAGE &&
               !session_receive(client, event->bytes, event->size)) {
        give_up(client, REASON_BAD_SERVER);
    }
}

void client_update(Client *client, int64_t now_us, InputSource source, void *context) {
    Transport *transport = client->transport;
    if (client->is_closed) {
        return;
    }
    cache_warm_for_update(client, now_us);
    client->now_us = now_us;
    transport->receive(transport, now_us);
    timing_advance(&client->timing, now_us);
    TransportEvent event;
    while (!client->is_closed && transport->poll(transport, &event)) {
        handle(client, &event);
    }
    if (!client->is_closed && now_us - client->last_snapshot_us >
                                  (int64_t)JOIN_TIMEOUT_S * US_PER_S * (client->roster ? 4 : 1)) {
        give_up(client, REASON_JOIN_TOO_SLOW);
    }
    if (!client->is_closed) {
        play_advance(client, source, context);
    }
    transport->flush(transport);
}

int64_t client_next_tick_us(const Client *client) {
    return client->timing.has_started ? timing_next_tick_us(&client->timing)
                                      : client->now_us + (int64_t)TICK_US;
}

int64_t client_next_traffic_us(const Client *client) {
    const uint32_t streak = client->packets_in_step;
    const bool can_rest = client->last_input_us == client->now_us && streak >= STEADY_PACKETS &&
                          streak % PACKETS_BETWEEN_CHECKS != 0;
    return client_next_tick_us(client) +
           (can_rest ? (int64_t)((TICKS_PER_INPUT_PACKET - 1) * TICK_US) : 0);
}

ClientState client_state(const Client *client) {
    if (client->is_closed) {
        return CLIENT_CLOSED;
    }
    if (client->roster == NULL) {
        return CLIENT_JOINING;
    }
    return client->history.count > 0 ? CLIENT_PLAYING : CLIENT_LOADING;
}

Reason client_close_reason(const Client *client) {
    return client->close_reason;
}

const char *client_close_sentence(const Client *client) {
    return client->close_sentence;
}

uint32_t client_epoch(const Client *client) {
    return client->epoch;
}

const Arena *client_arena(const Client *client) {
    return client_state(client) == CLIENT_PLAYING ? &client->arena : NULL;
}

const View *client_view(const Client *client) {
    return client_state(client) == CLIENT_PLAYING ? &history_newest(&client->history)->view : NULL;
}

const Vehicle *client_vehicle(const Client *client) {
    const Predictor *predictor = &client->predictor;
    return client_state(client) == CLIENT_PLAYING && predictor->life != NO_LIFE
               ? &predictor_at(predictor, predictor->newest_tick)->vehicle
               : NULL;
}

ClientStats client_stats(const Client *client) {
    const Timing *timing = &client->timing;
    ClientStats stats = client->stats;
    stats.traffic = client->transport->totals;
    stats.snapshots_lost = client->snapshot_arrivals.lost;
    stats.snapshots_reordered = client->snapshot_arrivals.reordered;
    stats.silent_ms = (float)(client->now_us - client->last_snapshot_us) / US_PER_MS;
    if (timing->is_synced) {
        stats.rtt_ms = timing->rtt_ms;
        stats.jitter_ms = (float)(timing->down.deviation * TICK_US / US_PER_MS);
        stats.loss_percent = client->snapshot_arrivals.recent_loss_share * 100;
        stats.input_margin_ms = timing_input_margin_ms(timing);
        stats.interp_delay_ms = timing_interp_delay_ms(timing);
    }
    return stats;
}
