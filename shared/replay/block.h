// block.h: a replay is a signature and then blocks, each checked and compressed by itself.
// docs/replay-format.md has the layout.
#pragma once

#include <stdio.h>

#include "base/error.h"
#include "replay/bytes.h"

enum {
    REPLAY_FORMAT = 1, // raised only by a change that an older reader could not skip
    REPLAY_MAX_FILE_BYTES = 2000 * 1000 * 1000,
    SIGNATURE_BYTES = 12,
    BLOCK_HEAD_BYTES = 32,
    BLOCK_MAX_BYTES = 24 << 20, // packed or not
    BLOCK_MAX_JSON_BYTES = 2 << 20,
    BLOCK_MARK_PARTS = 8,
};

// Four letters each.
typedef enum {
    BLOCK_HEADER = 0x44414548, // HEAD
    BLOCK_CHUNK = 0x41544144,  // DATA
    BLOCK_RESULTS = 0x544C5352 // RSLT
} BlockType;

typedef struct {
    uint32_t type;
    uint32_t packed_bytes, plain_bytes;
    uint32_t start, length;          // of a chunk, in beats of the header's clock
    uint8_t marks[BLOCK_MARK_PARTS]; // a set for each eighth of it
} BlockHead;

void signature_write(Bytes *out);
bool signature_read(FILE *file, Error *error);

// Appends the block, and fills in its sizes. `breaks` are offsets in `plain` at which the kind of
// data changes, in order.
void block_write(Bytes *out, BlockHead head, const Bytes *plain, const size_t *breaks,
                 size_t break_count);
// False if the file ends there, or the head is damaged or past the limits.
bool block_read_head(FILE *file, long offset, BlockHead *head);
// Of the block whose head was just read. A NUL follows the bytes. False if it is damaged.
bool block_read_body(FILE *file, const BlockHead *head, Bytes *plain);

static inline long block_bytes(const BlockHead *head) {
    return BLOCK_HEAD_BYTES + (long)head->packed_bytes;
}
