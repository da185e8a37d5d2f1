// duration.h: a length of time, as people type it in any flag, setting or command.
#pragma once

#include <stdbool.h>

// Reads "90s", "250ms", "1.5h", "5 min" or "1h30m", up to weeks, as a count of `unit_s` seconds.
// A number alone is that count already. The caller checks the range.
bool duration_parse(const char *text, double unit_s, double *count);
