#include "server/core/ledger.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"

// A round may have no end, and keys cost nothing to make.
enum { MOST_LEAVERS = 4096 };

void ledger_create(Server *server) {
    server->ledger.leavers = memory_alloc(MOST_LEAVERS, sizeof(PlayerResult));
}

void ledger_destroy(Server *server) {
    free(server->ledger.leavers);
}

void ledger_start_round(Server *server) {
    server->ledger = (Ledger){.leavers = server->ledger.leavers};
}

void ledger_count_tick(Server *server) {
    Ledger *ledger = &server->ledger;
    ledger->began_us = ledger->played_ticks == 0 ? server->now_us : ledger->began_us;
    ledger->played_ticks++;
}

static PlayerResult result_of(const Server *server, PlayerSlot slot) {
    const Seat *seat = &server->seats[slot];
    const OwnStatus *status = world_player(server->world, slot);
    const Deeds *deeds = world_deeds(server->world, slot);
    PlayerResult result = {.key = seat->info.key,
                           .has_key = seat->connection != NULL,
                           .bot = seat->info.bot,
                           .team = (Team)status->team,
                           .score = status->score,
                           .kills = deeds->kills,
                           .deaths = status->deaths,
                           .captures = deeds->captures,
                           .shots = deeds->shots,
                           .hits = deeds->hits};
    text_copy(result.name, sizeof result.name, seat->info.name);
    return result;
}

uint32_t ledger_note_leaver(Server *server, PlayerSlot slot) {
    Ledger *ledger = &server->ledger;
    PlayerResult result = result_of(server, slot);
    result.left = true;
    // A bot that only kept a seat warm was never in the round.
    if (!result.has_key && result.score + result.deaths + result.shots == 0) {
        return UINT32_MAX;
    }
    uint32_t row = 0;
    while (row < ledger->row_count && ledger->leavers[row].left) {
        row++;
    }
    if (row == MOST_LEAVERS) {
        ledger->unlisted++;
        return row;
    }
    ledger->leavers[row] = result;
    ledger->row_count = max_uint(ledger->row_count, row + 1);
    return row;
}

void ledger_note_return(Server *server, uint32_t row) {
    Ledger *ledger = &server->ledger;
    if (row < ledger->row_count) {
        ledger->leavers[row].left = false;
    }
    ledger->unlisted -= row == MOST_LEAVERS && ledger->unlisted > 0;
}

RoundRecord *ledger_record(const Server *server) {
    const Ledger *ledger = &server->ledger;
    const MatchStatus *status = world_status(server->world);
    const WorldTotals totals = world_totals(server->world);
    RoundRecord *record =
        memory_alloc(1, round_record_bytes(server->slot_count + ledger->row_count));
    record->began_us = ledger->began_us;
    record->played_ticks = ledger->played_ticks;
    record->mode = server->arena.mode;
    text_copy(record->map, sizeof record->map, server->arena.map.name);
    record->outcome = status->outcome;
    if (status->outcome == OUTCOME_PLAYER_WINS) {
        text_copy(record->winner, sizeof record->winner, server->seats[status->winner].info.name);
    }
    record->blue_score = status->blue_score;
    record->red_score = status->red_score;
    memcpy(record->kills_by_weapon, totals.kills_by_weapon, sizeof record->kills_by_weapon);
    record->unlisted_leavers = ledger->unlisted;
    for (PlayerSlot slot = 0; slot < server->slot_count; slot++) {
        if (world_has_player(server->world, slot)) {
            record->players[record->player_count++] = result_of(server, slot);
        }
    }
    for (uint32_t row = 0; row < ledger->row_count; row++) {
        if (ledger->leavers[row].left) {
            record->players[record->player_count++] = ledger->leavers[row];
        }
    }
    return record;
}
