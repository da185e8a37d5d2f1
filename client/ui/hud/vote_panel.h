// vote_panel.h: the open vote in words, and its panel at the top of the screen.
#pragma once

#include "client/ui/hud/hud_context.h"

typedef struct {
    char question[2 * NAME_BYTES];
    char progress[160];
} VoteText;

VoteText vote_text(const Vote *vote);
// Draws nothing while no vote is open.
void vote_panel_draw(const HudContext *context);
