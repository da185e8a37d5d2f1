#include "protocol/input_packet.h"

#include <string.h>

#include "base/stream.h"

// A byte reaches one step further back than forward, which no player may gain from.
static int8_t serialize_axis(BitStream *stream, int8_t axis) {
    return (int8_t)max_int((int8_t)stream_bits(stream, (uint8_t)axis, 8), -STICK_MAX);
}

static Deployment serialize_deployment(BitStream *stream, Deployment deployment) {
    if (!stream_bool(stream, deployment.other_vehicle != 0 || deployment.place != 0)) {
        return (Deployment){0};
    }
    deployment.other_vehicle = stream_bool(stream, deployment.other_vehicle != 0);
    deployment.place = (uint8_t)stream_uint(stream, deployment.place, DEPLOY_PLACE_MAX);
    return deployment;
}

static void serialize_input(BitStream *stream, Input *input, Input before) {
    Input carried = before;
    if (stream_bool(stream, input->stick_x != before.stick_x || input->stick_y != before.stick_y)) {
        carried.stick_x = serialize_axis(stream, input->stick_x);
        carried.stick_y = serialize_axis(stream, input->stick_y);
    }
    if (stream_bool(stream, input->aim != before.aim)) {
        carried.aim = (uint16_t)stream_near_angle(stream, input->aim, before.aim, AIM_BITS, 5);
    }
    if (stream_bool(stream,
                    input->buttons != before.buttons ||
                        memcmp(&input->deployment, &before.deployment, sizeof(Deployment)) != 0 ||
                        input->view_delay_ticks != before.view_delay_ticks)) {
        carried.buttons = (uint8_t)stream_uint(stream, input->buttons, BUTTONS_ALL);
        carried.view_delay_ticks =
            (uint8_t)stream_uint(stream, input->view_delay_ticks, VIEW_DELAY_MAX_TICKS);
        carried.deployment = serialize_deployment(stream, input->deployment);
    }
    *input = carried;
}

static bool lead_fits(int32_t lead_ticks) {
    return lead_ticks > INT16_MIN && lead_ticks < INT16_MAX;
}

static void serialize(BitStream *stream, InputPacket *packet, Tick near_tick) {
    packet->epoch = stream_bits(stream, packet->epoch, EPOCH_BITS);
    packet->sequence = stream_bits(stream, packet->sequence, SEQUENCE_BITS);
    packet->has_ack = stream_bool(stream, packet->has_ack);
    if (!packet->has_ack) {
        return;
    }
    const int32_t ahead = (int16_t)(stream_bits(stream, packet->acked_tick, 16) - near_tick);
    packet->acked_tick = near_tick + (Tick)ahead;
    packet->ack_wait_ms =
        4 * stream_uint(stream, (packet->ack_wait_ms + 2) / 4, ACK_WAIT_MAX_MS / 4);
    const int32_t lead =
        stream_near(stream, tick_diff(packet->newest_tick, packet->acked_tick), 8, 3);
    stream_require(stream, lead_fits(lead));
    packet->newest_tick = packet->acked_tick + (Tick)lead;
    packet->count = stream_uint(stream, packet->count, INPUT_BATCH_MAX);
    for (uint32_t i = 0; i < packet->count; i++) {
        serialize_input(stream, &packet->inputs[i], i > 0 ? packet->inputs[i - 1] : (Input){0});
    }
}

size_t input_packet_write(InputPacket *packet, uint8_t out[INPUT_PACKET_MAX_BYTES]) {
    packet->has_ack &= lead_fits(tick_diff(packet->newest_tick, packet->acked_tick));
    BitStream stream = stream_writer(out, INPUT_PACKET_MAX_BYTES);
    serialize(&stream, packet, packet->acked_tick);
    return stream_finish(&stream);
}

bool input_packet_read(const uint8_t *bytes, size_t size, Tick server_tick, InputPacket *packet) {
    *packet = (InputPacket){0};
    BitStream stream = stream_reader(bytes, size);
    serialize(&stream, packet, server_tick);
    return stream_finish(&stream) > 0;
}
