// participation.h: the part of the verdict that asks whether the bots really played.
#pragma once

#include "client/bots/report/verdict.h"

// A window with less of a round than this in it shows too little play to pass.
#define LEAST_IN_ROUND_SHARE 0.1

void participation_judge(Verdict *verdict, const Report *report, bool tester_is_overloaded);
// True if the match itself was stopped, which says nothing of how many bots the server can hold.
bool participation_was_prevented(const Report *report);
// True if fewer bots played than were asked for, by more than rounding.
bool participation_is_short(const Report *report);
// Rounded down, so that a shortfall never reads as the full count.
NumberText participation_playing_text(const Report *report);
