// writer.h: turns frames into the blocks of a replay. It touches no file.
#pragma once

#include "replay/header.h"

enum { CHUNK_S = 4 };

typedef struct ReplayWriter ReplayWriter;

// Where each table of a frame is. NULL leaves the table as it was, which only one without lines
// may.
typedef struct {
    const uint8_t *rows[TABLE_COUNT];
    uint32_t counts[TABLE_COUNT];
} FrameRows;

FrameRows frame_rows(const ReplayFrame *frame);

// The functions below append to `out`. This one takes what replay_header_write made.
void replay_write_opening(Bytes *out, const Bytes *header);
void replay_write_results(Bytes *out, const char *line);

ReplayWriter *replay_writer_create(uint32_t clock_hz);
// Safe on NULL.
void replay_writer_destroy(ReplayWriter *writer);
// Appends a chunk every CHUNK_S. `beats` is the time since the frame before, and at least 1.
void replay_writer_add(ReplayWriter *writer, const FrameRows *frame, uint32_t beats, Bytes *out);
// Ends the chunk early, if it has any frame. More may follow.
void replay_writer_flush(ReplayWriter *writer, Bytes *out);
