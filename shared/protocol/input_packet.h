// input_packet.h: what a client sends 30 times a second. It repeats the inputs that the server has
// not acknowledged, so a lost packet needs no resend. Any packet of an epoch says "I have loaded".
#pragma once

#include <stddef.h>

#include "protocol/loss_meter.h"
#include "sim/content/input.h"
#include "sim/content/tick.h"

enum { INPUT_BATCH_MAX = 16, EPOCH_BITS = 5, EPOCH_MASK = (1 << EPOCH_BITS) - 1 };
enum { INPUT_PACKET_MAX_BYTES = 128, ACK_WAIT_MAX_MS = 60 };

typedef struct {
    uint32_t epoch; // its low EPOCH_BITS
    uint32_t sequence;
    // Without a snapshot to acknowledge, a client knows no ticks, and the rest is empty.
    bool has_ack;
    Tick acked_tick;
    uint32_t ack_wait_ms; // how long ago that snapshot came, to the nearest 4 ms
    Tick newest_tick;
    uint32_t count;
    Input inputs[INPUT_BATCH_MAX]; // oldest first, ending at newest_tick
} InputPacket;

// If the two ticks are minutes apart, one is false, and the packet goes without an acknowledgement.
size_t input_packet_write(InputPacket *packet, uint8_t out[INPUT_PACKET_MAX_BYTES]);
// Ticks travel as their low bits, and are taken to be the ones nearest `server_tick`.
bool input_packet_read(const uint8_t *bytes, size_t size, Tick server_tick, InputPacket *packet);
