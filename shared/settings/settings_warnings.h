// settings_warnings.h: what a settings file got away with, kept until there is a log to tell.
#pragma once

#include <stdint.h>

#include "platform/log.h"

enum { SETTINGS_MAX_WARNINGS = 8 };

// What was accepted, but may not mean what its writer meant. Zeroed is none.
typedef struct {
    Error items[SETTINGS_MAX_WARNINGS];
    uint32_t count; // past the limit, the last item says how many more there are
} SettingsWarnings;

void settings_warn(SettingsWarnings *warnings, const char *format, ...) PRINTF_LIKE(2, 3);
// NULL past the last one.
const char *settings_warning(const SettingsWarnings *warnings, uint32_t index);
void settings_log_warnings(const SettingsWarnings *warnings, const Logger *log);
