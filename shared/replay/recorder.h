// recorder.h: writes rounds to a shelf, on a thread of its own. Its callers only copy rows, and
// never wait for the disk: when it is too far behind, frames are dropped and that is logged.
#pragma once

#include "platform/log.h"
#include "replay/header.h"
#include "replay/shelf.h"

typedef struct Recorder Recorder;

// NULL if the system has no thread to give.
Recorder *recorder_start(const Shelf *shelf, Logger log, Error *error);
// Writes what is left, and frees it. False, with nothing freed, if the disk still holds the thread
// at the deadline. Safe on NULL.
bool recorder_stop(Recorder *recorder, int64_t deadline_us);

// Ends any round, and begins another.
void recorder_begin(Recorder *recorder, const ReplayAbout *about, const Arena *arena);
void recorder_end(Recorder *recorder);
// Of the round being recorded, or NULL. The file appears with its first chunk.
const char *recorder_path(const Recorder *recorder);

// `beats` is the time since the frame before. False if it was dropped.
bool recorder_add(Recorder *recorder, const ReplayFrame *frame, uint32_t beats);
// Copies `facts`, from which `format` makes the line on the recorder's thread. The line is freed.
void recorder_add_results(Recorder *recorder, char *(*format)(const void *facts, const char *path),
                          const void *facts, size_t size);

typedef enum { KEEPING_UNASKED, KEEPING_ASKED, KEEPING_DONE, KEEPING_FAILED } Keeping;

// Takes this round out of the shelf's budget, for good.
void recorder_keep(Recorder *recorder);
Keeping recorder_keeping(const Recorder *recorder);
