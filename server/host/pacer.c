#include "server/host/pacer.h"

#include "platform/clock.h"
#include "sim/content/tick.h"

int64_t pacer_due_us(const Pacer *pacer) {
    return pacer->origin_us + pacer->ticks_since_origin * US_PER_S / TICKS_PER_S;
}

int64_t pacer_begin_tick(Pacer *pacer, int64_t now_us, TickStats *stats) {
    const int64_t behind_ticks = (now_us - pacer_due_us(pacer)) * TICKS_PER_S / US_PER_S;
    const int64_t skipped = behind_ticks > PACER_MAX_CATCH_UP_TICKS ? behind_ticks : 0;
    stats->late_ticks += behind_ticks > 0;
    stats->skipped_ticks += (uint64_t)skipped;
    pacer->ticks_since_origin += 1 + skipped;
    return skipped;
}

void pacer_resume(Pacer *pacer, int64_t now_us) {
    if (now_us > pacer_due_us(pacer)) {
        *pacer = (Pacer){.origin_us = now_us};
    }
}
