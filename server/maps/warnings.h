// warnings.h: what a map's author should know about a map that loads all the same.
#pragma once

#include <stdint.h>

#include "base/error.h"

enum { MAP_MAX_WARNINGS = 12, MAP_WARNING_BYTES = 320 };

typedef struct {
    char lines[MAP_MAX_WARNINGS][MAP_WARNING_BYTES];
    uint32_t count;
    uint32_t total; // past the limit, the last line counts those that are not shown
    // What Tiled's status bar shows for tile (0, 0), so that warnings give positions as it does.
    int32_t left, top;
} MapWarnings;

void map_warn(MapWarnings *warnings, const char *format, ...) PRINTF_LIKE(2, 3);
