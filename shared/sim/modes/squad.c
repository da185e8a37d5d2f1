#include "sim/modes/squad.h"

// A player who is down can do nothing, so their count stands still.
void squad_watch(World *world) {
    for (uint32_t n = 0; n < world->player_count; n++) {
        const PlayerSlot slot = world->active_slots[n];
        Player *player = &world->players[slot];
        if (player_has_vehicle(world, slot)) {
            const bool is_busy = !vec2_is_zero(player->vehicle.velocity) ||
                                 player->vehicle.reload_ticks[WEAPON_GUN] > 0;
            player->idle_ticks =
                is_busy ? 0 : player->idle_ticks + (player->idle_ticks < INT32_MAX);
        }
    }
}

bool squad_includes(const World *world, PlayerSlot slot) {
    const int32_t limit_ticks = ticks_from_s(world->arena->rules.idle_s);
    return limit_ticks == 0 || world->players[slot].idle_ticks < limit_ticks;
}

int32_t squad_size(const World *world) {
    int32_t size = 0;
    for (uint32_t n = 0; n < world->player_count; n++) {
        size += squad_includes(world, world->active_slots[n]);
    }
    return max_int(size, 1);
}
