#include "server/core/colors.h"

#include "server/core/reliable_updates.h"

static void count_wearers(const Server *server, PlayerSlot but, uint32_t wearers[PLAYER_COLORS]) {
    for (PlayerSlot slot = 0; slot < server->slot_count; slot++) {
        wearers[server->seats[slot].color] += server->seats[slot].taken && slot != but;
    }
}

static uint8_t least_worn(const uint32_t wearers[PLAYER_COLORS]) {
    uint32_t least = 0;
    for (uint32_t color = 1; color < PLAYER_COLORS; color++) {
        least = wearers[color] < wearers[least] ? color : least;
    }
    return (uint8_t)least;
}

void colors_assign(Server *server, PlayerSlot slot) {
    Seat *newcomer = &server->seats[slot];
    uint32_t wearers[PLAYER_COLORS] = {0};
    count_wearers(server, slot, wearers);
    const uint32_t wish = newcomer->info.color_wish;
    newcomer->color = wish != ANY_COLOR ? (uint8_t)(wish - 1) : least_worn(wearers);
    wearers[newcomer->color]++;
    for (PlayerSlot other = 0; other < server->slot_count && wish != ANY_COLOR; other++) {
        Seat *seat = &server->seats[other];
        if (seat->taken && seat->color == newcomer->color && seat->info.color_wish == ANY_COLOR &&
            wearers[least_worn(wearers)] == 0) {
            seat->color = least_worn(wearers);
            wearers[seat->color]++;
            reliable_updates_note_roster_change(server, other);
        }
    }
}
