// chunk.h: a few seconds of a replay, unpacked. Each row lives for a span of it, and each of the
// row's fields is a curve through keys, so any moment is read without those before it.
#pragma once

#include "replay/header.h"

// A table has the first three, and then the other five for each field.
typedef enum { COLUMN_IDS, COLUMN_STARTS, COLUMN_LENGTHS, ROW_COLUMNS } RowColumn;
typedef enum {
    COLUMN_FIRSTS,
    COLUMN_COUNTS,
    COLUMN_GAPS,
    COLUMN_CHANGES,
    COLUMN_FINALS,
    FIELD_COLUMNS
} FieldColumn;

enum { CHUNK_MAX_KEYS = 4 << 20, CHUNK_MAX_ROWS = 1 << 19 };

// A line's piece between two keys. It is stored as a difference from what another's slope gives.
typedef struct {
    uint32_t beats, change;
} Segment;

static inline uint32_t segment_change_over(Segment segment, uint32_t beats) {
    return segment.change == 0
               ? 0
               : (uint32_t)((int64_t)(int32_t)segment.change * beats / segment.beats);
}

typedef struct {
    const StoredField *stored; // NULL if the file lacks this field
    size_t first_curve;
} ChunkField;

typedef struct {
    size_t first_row;
    uint32_t row_count;
    ChunkField fields[TABLE_MAX_FIELDS];
} ChunkTable;

// Zeroed is empty.
typedef struct {
    const ReplayHeader *header;
    Bytes plain;
    Bytes rows, curves, keys;
    ChunkTable tables[TABLE_COUNT];
} Chunk;

// From `plain`. False if it is malformed or past the limits. The header must outlive it.
bool chunk_unpack(Chunk *chunk, const ReplayHeader *header, uint32_t length);
void chunk_destroy(Chunk *chunk);

// Times are in beats from the chunk's start. This sets every table but the instant ones.
void chunk_read_state(const Chunk *chunk, double time, ReplayFrame *frame);
// Adds the instant rows from after `after` up to `until`, as far as there is room.
void chunk_add_instants(const Chunk *chunk, double after, double until, ReplayFrame *frame);
