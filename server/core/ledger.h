// ledger.h: keeps what the record of a round needs and the world forgets: its time, and its
// leavers.
#pragma once

#include "server/core/state.h"

void ledger_create(Server *server);
void ledger_destroy(Server *server);
void ledger_start_round(Server *server);
// Before each step that is played.
void ledger_count_tick(Server *server);

// Just before a player leaves the world. Returns their row, for ledger_note_return.
uint32_t ledger_note_leaver(Server *server, PlayerSlot slot);
// They are back, with all that they had done.
void ledger_note_return(Server *server, uint32_t row);

// The caller frees it.
RoundRecord *ledger_record(const Server *server);
