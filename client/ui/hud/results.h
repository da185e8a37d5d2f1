// results.h: the end of a round: who won, the awards, the evening's tally and the next round.
#pragma once

#include "client/ui/hud/hud_context.h"
#include "client/ui/profile/bests.h"

// Zeroed is a round that has not ended.
typedef struct {
    int64_t since_us;
    bool is_judged; // against the personal bests
    BestNews best;
} Results;

// `bests` is NULL for a round that is not the player's own work. Returns whether they changed.
bool results_update(Results *results, const HudContext *context, Bests *bests);
void results_draw(const Results *results, const HudContext *context);
