// results_file.h: appends each round's line to a file, on a thread of its own. Lines that the disk
// will not take are logged, kept and tried again.
#pragma once

#include "platform/log.h"
#include "server/core/round_record.h"

typedef struct ResultsFile ResultsFile;

ResultsFile *results_file_start(const char *path, Logger log);
// Copies the record, and never waits for the disk. `replay` is a path, or NULL.
void results_file_add(ResultsFile *file, const RoundRecord *record, int64_t started_unix_s,
                      const char *replay);
// Tries what is left once more, and frees it. False, with nothing freed, if the disk still holds
// the thread at the deadline. Safe on NULL.
bool results_file_stop(ResultsFile *file, int64_t deadline_us);
