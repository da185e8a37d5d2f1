// reader.h: reads any moment of a replay, with one chunk in memory however long the file is.
#pragma once

#include <stdio.h>

#include "replay/header.h"

typedef struct Replay Replay;

// NULL if none of it can be played. The error names the file and the cause.
Replay *replay_open(const char *path, Error *error);
// Takes over the stream. The error gives only the cause.
Replay *replay_open_stream(FILE *file, Error *error);
// Safe on NULL.
void replay_close(Replay *replay);

const ReplayHeader *replay_header(const Replay *replay);
double replay_duration_s(const Replay *replay);
// NULL, or what has been found wrong with the file so far, as a sentence.
const char *replay_flaw(const Replay *replay);
// A bit for each Mark from `from_s` up to `to_s`, to half a second or 1/2,000 of the replay.
uint32_t replay_marks(const Replay *replay, double from_s, double to_s);
// The line of results that the server stored, unchecked, or NULL. The caller frees it.
char *replay_stored_results(Replay *replay);

// The state at `time_s`, with the events and chat since `after_s`. Returns the time that it shows:
// the next sound one where the file is damaged, and the end when past it.
double replay_read(Replay *replay, double after_s, double time_s, ReplayFrame *frame);
