#include "client/core/stand_in.h"

#include <stdlib.h>

#include "base/text.h"
#include "client/core/state.h"

static void destroy_transport(Transport *transport) {
    free(transport);
}

Client *stand_in_create(const char *server_name) {
    Transport *transport = memory_alloc(1, sizeof *transport);
    transport->destroy = destroy_transport;
    Client *client = client_create(&(ClientSetup){.name = ""}, transport, 0);
    client->roster = memory_alloc(MAX_PLAYERS, sizeof *client->roster);
    text_copy(client->welcome.server_name, sizeof client->welcome.server_name, server_name);
    return client;
}

void stand_in_clear(Client *client, PlayerSlot self) {
    for (uint32_t slot = 0; slot < client->welcome.max_players; slot++) {
        client->roster[slot].present = false;
    }
    client->welcome.max_players = 0;
    client->welcome.slot = self;
    client->scoreboard = (Scoreboard){0};
}

void stand_in_add(Client *client, const RosterEntry *entry, ScoreRow score) {
    client->roster[entry->slot] = *entry;
    client->roster[entry->slot].present = true;
    client->welcome.max_players = max_uint(client->welcome.max_players, entry->slot + 1U);
    Scoreboard *board = &client->scoreboard;
    if (entry->spectator) {
        board->spectators++;
        return;
    }
    board->players++;
    if (board->row_count < SCOREBOARD_ROWS) {
        board->rows[board->row_count++] = score;
    }
    if (entry->slot == client->welcome.slot) {
        board->own = score;
        board->own_rank = board->players;
    }
}
