#include "server/core/input_buffer.h"

// Older than this, a packet was not overtaken: the client's clock has jumped back.
enum { OVERTAKEN_TICKS = 8 };

void input_buffer_store(InputBuffer *buffer, const InputPacket *packet, Tick next_tick) {
    for (uint32_t i = 0; i < packet->count; i++) {
        const Tick tick = packet->newest_tick - (packet->count - 1 - i);
        if (tick - next_tick < INPUT_BUFFER_TICKS) {
            buffer->inputs[tick % INPUT_BUFFER_TICKS] = packet->inputs[i];
            buffer->filled |= UINT64_C(1) << tick % INPUT_BUFFER_TICKS;
        }
    }
    buffer->owes_echo = true;
    buffer->echo_newest_tick = packet->newest_tick;
    buffer->echo_arrival_tick = next_tick;
    if (buffer->report.is_known &&
        buffer->report.newest_tick - packet->newest_tick < OVERTAKEN_TICKS) {
        return;
    }
    loss_meter_count(&buffer->loss, packet->sequence);
    buffer->report =
        (InputReport){true, packet->newest_tick, next_tick, loss_meter_level(&buffer->loss)};
}

Input input_buffer_take(InputBuffer *buffer, Tick tick) {
    const uint64_t place = UINT64_C(1) << tick % INPUT_BUFFER_TICKS;
    if (buffer->filled & place) {
        buffer->filled &= ~place;
        buffer->last = buffer->inputs[tick % INPUT_BUFFER_TICKS];
        buffer->missed_ticks = 0;
        buffer->used_inputs++;
    } else if (buffer->missed_ticks < INPUT_SILENCE_TICKS) {
        buffer->missed_ticks++;
    } else {
        buffer->last = (Input){0};
    }
    return buffer->last;
}

void input_buffer_report(InputBuffer *buffer, Tick tick, Snapshot *snapshot) {
    snapshot->inputs = buffer->report;
    snapshot->used_inputs = buffer->used_inputs;
    snapshot->echo =
        (InputEcho){buffer->owes_echo, buffer->echo_newest_tick, tick - buffer->echo_arrival_tick};
    buffer->owes_echo = false;
}
