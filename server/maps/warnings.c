#include "server/maps/warnings.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"

void map_warn(MapWarnings *warnings, const char *format, ...) {
    if (++warnings->total > MAP_MAX_WARNINGS) {
        snprintf(warnings->lines[MAP_MAX_WARNINGS - 1], MAP_WARNING_BYTES,
                 "%u more warnings are not shown", warnings->total - (MAP_MAX_WARNINGS - 1));
        return;
    }
    char *line = warnings->lines[warnings->count++];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, MAP_WARNING_BYTES, format, arguments);
    va_end(arguments);
    text_mask_controls(line);
}
