// prompt.h: the banner that one key, button, click or tap answers: a vote, or else the warm-up.
#pragma once

#include "client/ui/hud/hud_context.h"

typedef enum { REPLY_NONE, REPLY_YES, REPLY_NO, REPLY_START } PromptReply;

typedef struct {
    char question[2 * NAME_BYTES];
    char progress[160];
} VoteText;

VoteText vote_text(const Vote *vote);

// Where the button for that reply is, while it shows.
Rect prompt_button(const HudContext *context, PromptReply reply);
// What these actions, or a click or a tap, reply to the banner. `pressed_at` may be NULL.
PromptReply prompt_find_reply(const HudContext *context, ActionSet begun, const Vec2 *pressed_at);
// How far down the banner pushes what would be under it; 0 while there is none.
float prompt_clearance(const HudContext *context);
// Draws nothing while there is nothing to ask or tell.
void prompt_draw(const HudContext *context);
