// progress.h: how the run is going, on stderr: one live line on a terminal, plain lines in a pipe.
#pragma once

#include <stdio.h>

#include "client/bots/report/series.h"

typedef struct {
    FILE *file;
    bool live;
    bool line_open; // the live line is on screen
} Progress;

Progress progress_create(FILE *file);
// `phase` says what the run is doing, such as "joining".
void progress_show(Progress *progress, const char *phase, uint32_t requested, const Second *second);
// A line that stays.
void progress_say(Progress *progress, const char *format, ...) PRINTF_LIKE(2, 3);
