// keep_button.h: on the result screen, keeps the round's replay for good.
#pragma once

#include "client/ui/hud/hud_context.h"
#include "client/ui/replay/own_rounds.h"

// True if a click, a tap or the action for "yes" has pressed it. `pressed_at` may be NULL.
bool keep_button_handle(const OwnRounds *rounds, const HudContext *context, ActionSet begun,
                        const Vec2 *pressed_at);
void keep_button_draw(const OwnRounds *rounds, const HudContext *context);
