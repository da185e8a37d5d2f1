// coach.h: one-line tips, each shown at the moment that it is of use, until it has been learned.
#pragma once

#include "client/ui/hud/hud_context.h"
#include "client/ui/profile/logbook.h"

// Zeroed has taught nothing.
typedef struct {
    bool learned[LESSON_COUNT];
    float shown_s[LESSON_COUNT];
    Lesson lesson; // on screen while `left_s` is positive
    float left_s;
    PickupKind pickup; // that its tip is about
} Coach;

// While `may_speak` is false it only watches for what the player already knows.
void coach_update(Coach *coach, const HudContext *context, bool may_speak, float frame_s);
void coach_draw(const Coach *coach, const HudContext *context);
// Each learns what the other knows. Returns whether the logbook changed.
bool coach_share(Coach *coach, Logbook *logbook);
