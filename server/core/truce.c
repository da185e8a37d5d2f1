#include "server/core/truce.h"

enum { READING_ALLOWANCE_TICKS = 45 * TICKS_PER_S, RESTRAINT_PX = VIEW_WIDTH_PX * 3 / 4 };

void truce_set_reading(Server *server, Connection *connection, bool is_reading) {
    connection->is_reading = is_reading;
    server->truce.is_needed = true;
}

static bool spend_reading_time(const Server *server, Connection *connection) {
    const bool reads = connection != NULL && connection->is_reading &&
                       connection->reading_ticks < READING_ALLOWANCE_TICKS &&
                       server->arena.rules.difficulty != DIFFICULTY_CLASSIC;
    if (reads) {
        connection->reading_ticks++;
    }
    return reads;
}

void truce_step(Server *server) {
    Truce *truce = &server->truce;
    if (!truce->is_needed && !server->warms_up) {
        return;
    }
    *truce = (Truce){0};
    for (PlayerSlot slot = 0; slot < server->slot_count; slot++) {
        const bool reads =
            !server->warms_up && spend_reading_time(server, server->seats[slot].connection);
        const Vehicle *vehicle = world_vehicle(server->world, slot);
        truce->is_needed |= reads || server->warms_up;
        if (world_has_player(server->world, slot)) {
            world_spare_player(server->world, slot, reads || server->warms_up);
        }
        if (reads && vehicle != NULL && truce->reader_count < TRUCE_MAX_READERS) {
            truce->readers[truce->reader_count++] = vehicle->position;
        }
    }
}

Input truce_restrain(const Server *server, PlayerSlot bot, Input input) {
    const Truce *truce = &server->truce;
    bool holds_fire = server->warms_up;
    // Where bots are on the newcomer's side, their fire is welcome.
    if (truce->reader_count > 0 && mode_has_rivals(server->arena.traits)) {
        const Vehicle *vehicle = world_vehicle(server->world, bot);
        for (uint32_t i = 0; i < truce->reader_count && vehicle != NULL; i++) {
            holds_fire |= vec2_distance(vehicle->position, truce->readers[i]) < RESTRAINT_PX;
        }
    }
    input.buttons = holds_fire ? (uint8_t)(input.buttons & ~BUTTONS_FIRE) : input.buttons;
    return input;
}
