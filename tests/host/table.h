// table.h: a host and its players in one process, on a virtual clock, each player from a loopback
// address of their choice.
#pragma once

#include "net/bad_path.h"
#include "server/host/host.h"
#include "tests/host/rig.h"

typedef struct {
    Host *host;
    int64_t now_us;
    Impairment impairment; // of the links of those who join from now on
    Player players[RIG_MAX_PLAYERS];
    uint32_t player_count;
} Table;

// `settings` is the text of a settings file. With no state-dir, the store is in memory.
Table *table_create(const char *settings);
void table_destroy(Table *table);

// From 127.0.0.0 plus `address`. Returns once they are playing or have been refused.
Player *table_join(Table *table, const char *name, uint8_t identity, uint32_t address);
void table_run(Table *table, double seconds);
// Says it, waits two seconds, and returns what they heard meanwhile.
const char *table_say(Table *table, Player *player, const char *text);
// Leaves, and returns once the server knows.
void table_leave(Table *table, Player *player);
Output table_command(Table *table, const char *line);
Output table_commandf(Table *table, const char *format, ...) PRINTF_LIKE(2, 3);
// The server's record of someone who is playing.
PlayerInfo table_info(const Table *table, const Player *player);
