// limit_search.h: --find-limit. Keeps the record of the steps, and chooses whose figures are
// reported.
#pragma once

#include "client/bots/report/verdict.h"

// Takes the report of one step. `result` then holds the figures of the largest step that held, or
// of this one if none did or the server broke down. Returns true if the search should go on.
bool limit_search_add_step(Report *result, const Report *step, const Conditions *conditions);
