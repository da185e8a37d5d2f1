// motion_case.h: reads a reference case, and runs the game's own motion functions on it.
#pragma once

#include "base/error.h"
#include "sim/motion/motion.h"

typedef struct {
    int32_t tick;
    Pose result;
    bool has_answer;
    Pose answer;
} CaseRow;

// The error names the file, the line and the cause.
bool motion_case_run(const char *path, void (*each_row)(void *context, const CaseRow *row),
                     void *context, Error *error);
