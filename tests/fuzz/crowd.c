#include "tests/fuzz/crowd.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "protocol/input_packet.h"
#include "tests/fuzz/checks.h"

enum { MOST_TICKS = 400, BYTES_PER_INPUT = 5 };

void crowd_send(Crowd *crowd, PeerId peer, Message *message) {
    const PackedMessage packed = message_pack(message);
    stub_transport_deliver(&crowd->server_end, peer, CHANNEL_RELIABLE, packed.bytes, packed.size);
}

static void hear_server(void *context, PeerId peer, Channel channel, const uint8_t *bytes,
                        size_t size) {
    Crowd *crowd = context;
    if (peer == BYSTANDER) {
        stub_transport_deliver(&crowd->bystander_end, 0, channel, bytes, size);
        return;
    }
    if (channel != CHANNEL_RELIABLE) {
        return;
    }
    Puppet *puppet = &crowd->puppets[peer];
    Message message;
    check(message_unpack(bytes, size, &message));
    if (message.kind == MESSAGE_ARENA) {
        puppet->epoch = message.arena.epoch;
    } else if (message.kind == MESSAGE_CHALLENGE && puppet->answers) {
        puppet->answers = false;
        puppet->hello.credentials =
            auth_answer(&puppet->identity, &(HandshakeHash){0}, &crowd->password);
        crowd_send(crowd, peer, &(Message){.kind = MESSAGE_HELLO, .hello = puppet->hello});
    }
}

static void hear_bystander(void *context, PeerId peer, Channel channel, const uint8_t *bytes,
                           size_t size) {
    (void)peer;
    stub_transport_deliver(&((Crowd *)context)->server_end, BYSTANDER, channel, bytes, size);
}

Crowd *crowd_create(const char *password, int64_t now_us) {
    Crowd *crowd = memory_alloc(1, sizeof *crowd);
    auth_stretch_password(&crowd->password, password, &(ServerKey){0});
    crowd->now_us = now_us;
    crowd->server_end = stub_transport_create(hear_server, crowd);
    crowd->bystander_end = stub_transport_create(hear_bystander, crowd);
    stub_transport_connect(&crowd->server_end, BYSTANDER, ADDRESS_LOOPBACK, MESSAGE_MAX_BYTES);
    stub_transport_connect(&crowd->bystander_end, 0, ADDRESS_LOOPBACK, MESSAGE_MAX_BYTES);
    const ClientSetup setup = {.name = "Bystander",
                               .password = password,
                               .shared_password_key = &crowd->password,
                               .identity = {{0, 1}}};
    crowd->bystander = client_create(&setup, &crowd->bystander_end.transport, crowd->now_us);
    return crowd;
}

void crowd_destroy(Crowd *crowd) {
    client_destroy(crowd->bystander);
    crowd->server_end.transport.destroy(&crowd->server_end.transport);
    free(crowd);
}

static Input stand_still(void *context) {
    (void)context;
    return (Input){0};
}

void crowd_wait(Crowd *crowd, uint32_t ticks) {
    for (; ticks > 0 && crowd->ticks < MOST_TICKS; ticks--, crowd->ticks++) {
        crowd->now_us += (int64_t)TICK_US;
        crowd->tick(crowd->context, crowd->now_us);
        client_update(crowd->bystander, crowd->now_us, stand_still, NULL);
        check(client_close_reason(crowd->bystander) != REASON_BAD_SERVER);
        check(client_stats(crowd->bystander).desyncs == 0);
        const Vote vote = client_vote(crowd->bystander);
        check(is_plain_line(vote.caller) && is_plain_line(vote.motion.subject));
        check(vote.tally.yes + vote.tally.no <= vote.tally.voters);
        for (ChatLine line; client_poll_chat(crowd->bystander, &line);) {
            check(is_plain_line(line.name) && is_plain_line(line.text));
        }
    }
}

void crowd_join(Crowd *crowd, PeerId peer, uint32_t host, uint8_t key, const Hello *hello) {
    crowd->puppets[peer] = (Puppet){.hello = *hello, .answers = true, .identity = {{key}}};
    stub_transport_connect(&crowd->server_end, peer, host, MESSAGE_MAX_BYTES);
}

void crowd_say(Crowd *crowd, PeerId peer, ChatScope scope, const char *text) {
    Message message = {.kind = MESSAGE_SAY, .chat = {.scope = scope}};
    text_copy(message.chat.text, sizeof message.chat.text, text);
    crowd_send(crowd, peer, &message);
}

void crowd_play(Crowd *crowd, PeerId peer, Tick acked_tick, const uint8_t *bytes, size_t size) {
    Puppet *puppet = &crowd->puppets[peer];
    InputPacket packet = {puppet->epoch, puppet->sequence++, true, acked_tick};
    for (; size >= BYTES_PER_INPUT && packet.count < INPUT_BATCH_MAX; size -= BYTES_PER_INPUT) {
        packet.inputs[packet.count++] = (Input){(int8_t)bytes[0],
                                                (int8_t)bytes[1],
                                                (uint16_t)(bytes[2] << (AIM_BITS - 8)),
                                                bytes[3] & BUTTONS_ALL,
                                                bytes[4] % (VIEW_DELAY_MAX_TICKS + 1),
                                                {bytes[3] >> 7, bytes[4] >> 5}};
        bytes += BYTES_PER_INPUT;
    }
    packet.newest_tick = acked_tick + packet.count;
    uint8_t packed[INPUT_PACKET_MAX_BYTES];
    const size_t packed_size = input_packet_write(&packet, packed);
    check(packed_size > 0);
    stub_transport_deliver(&crowd->server_end, peer, CHANNEL_STATE, packed, packed_size);
}
