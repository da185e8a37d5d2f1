#include "sim/world/selection.h"

uint32_t selection_keep(uint32_t *items, const uint8_t *ranks, uint32_t count, uint32_t limit) {
    if (count <= limit) {
        return count;
    }
    uint32_t tally[URGENCY_LEVELS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        tally[ranks[i]]++;
    }
    uint32_t cutoff = 0;
    uint32_t room_at_cutoff = limit;
    for (; tally[cutoff] <= room_at_cutoff; cutoff++) {
        room_at_cutoff -= tally[cutoff];
    }
    // Of those at the cutoff, only the first few fit. Past the last of them, the cutoff drops.
    uint32_t kept = 0;
    uint32_t i = 0;
    for (; room_at_cutoff > 0; i++) {
        items[kept] = items[i];
        kept += ranks[i] <= cutoff;
        room_at_cutoff -= ranks[i] == cutoff;
    }
    for (; kept < limit; i++) {
        items[kept] = items[i];
        kept += ranks[i] < cutoff;
    }
    return kept;
}
