// summary.h: the report in a screenful, for stdout. The last lines are the verdict.
#pragma once

#include <stdio.h>

#include "client/bots/report/verdict.h"

void summary_write(FILE *file, const Report *report, const Verdict *verdict);
