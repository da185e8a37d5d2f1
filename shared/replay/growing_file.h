// growing_file.h: the replay that is being written, within its shelf's budget. What the disk will
// not take is logged and left out, and the file stays playable.
#pragma once

#include "platform/log.h"
#include "replay/bytes.h"
#include "replay/shelf.h"

typedef struct {
    const Shelf *shelf;
    Logger log;
    Path path;
    Bytes opening; // what the file starts with
    int64_t size;  // of its sound part
    int64_t free_bytes;
    bool is_failing, is_full;
} GrowingFile;

// Nothing is written before the first append. Takes over `opening`.
void growing_file_begin(GrowingFile *file, const Path *path, Bytes opening);
// Whole blocks.
void growing_file_append(GrowingFile *file, const Bytes *blocks);
