// shelf.h: a folder of replays, of which those with one tag share an amount of disk. No other file
// is counted or deleted.
#pragma once

#include "platform/file.h"
#include "sim/motion/arena.h"

enum { SHELF_TAG_BYTES = 16, REPLAY_NAME_BYTES = 160 };
#define REPLAY_SUFFIX ".replay"

typedef struct {
    Path folder;
    char tag[SHELF_TAG_BYTES];
    int64_t budget_bytes;
} Shelf;

// FOLDER/DATE-TIME-SERIAL-MODE-MAP.TAG.replay, for a round that begins now. Names sort by age.
Path shelf_new_path(const Shelf *shelf, uint32_t serial, const Arena *arena);
bool shelf_owns(const Shelf *shelf, const char *name);
// Takes the tag out of a file's name, so that it is never deleted. `path` follows it.
bool shelf_keep(const Shelf *shelf, Path *path, Error *error);
// Deletes the oldest, but never `spared`, until `needed_bytes` more would fit or none is left.
// Returns how many bytes are then free.
int64_t shelf_make_room(const Shelf *shelf, int64_t needed_bytes, const char *spared);
