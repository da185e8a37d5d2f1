// snapshot_budget.h: when a view does not fit one datagram, the player's own state and nearest
// threats go first and the rest take turns.
#pragma once

#include "sim/view/view.h"

// Leaves at most `allowance` bodies and new launches fresh. Other bodies keep their value and
// sample tick from `base`; what `base` lacks waits for a later snapshot. Returns how many are
// fresh.
uint32_t snapshot_budget_apply(const View *base, View *view, uint32_t allowance);
