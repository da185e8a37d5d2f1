// score.h: the notes of the music: sixteen bars in A minor, and the parts that play them.
#pragma once

#include "client/ui/audio/synth.h"

enum { SCORE_BEATS_PER_MINUTE = 118, BAR_STEPS = 16, SCORE_BARS = 16, PART_COUNT = 9 };
enum { SCORE_STEPS = BAR_STEPS * SCORE_BARS };

typedef struct {
    float joins_at; // the tension at which it is at full strength
    float pan;      // to the right and the left in turn
    // A character for each sixteenth, repeated: '.' rests, 'x' is the patch as it is, and '0' to
    // '6' climb the bar's chord from its root.
    const char *pattern;
    Patch patch; // tuned to A
} Part;

extern const Part score_parts[PART_COUNT];

// Whether the part starts a note at this step, and how far above its patch.
bool score_note(const Part *part, uint32_t step, int32_t *semitones);
