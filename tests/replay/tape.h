// tape.h: bots' matches written as replays in memory, and those read back.
#pragma once

#include "replay/reader.h"
#include "replay/writer.h"
#include "tests/ai/bot_match.h"

// "name=value name=value", or NULL.
BotMatch *tape_match(Mode mode, const char *map, const char *rules, int32_t players);

typedef struct {
    Bytes bytes;
    ReplayWriter *writer;
    ReplayFrame *frame;
} Tape;

Tape tape_begin(const Arena *arena);
// Steps the match, and records it.
void tape_step(Tape *tape, BotMatch *match);
// The caller frees the bytes.
Bytes tape_end(Tape *tape);
// All of that, and it destroys the match.
Bytes tape_record(BotMatch *match, int32_t seconds);

// The bytes must outlive it.
Replay *tape_open(const Bytes *bytes, Error *error);
