// cards.h: the cards for the next round, and the countdown to it.
#pragma once

#include "client/ui/hud/hud_context.h"

enum { CARDS_LEFT = 584, CARDS_RIGHT = 1240 };

Rect cards_rect(uint32_t place);
// The card that left or right moves the player's pick to, or that a click or a tap landed on.
// `pressed_at` may be NULL. NO_CARD if there is none.
uint32_t cards_find_pick(const HudContext *context, ActionSet begun, const Vec2 *pressed_at);
void cards_draw(const HudContext *context);
