#include "settings/settings_warnings.h"

#include <stdarg.h>
#include <stdio.h>

void settings_warn(SettingsWarnings *warnings, const char *format, ...) {
    if (++warnings->count > SETTINGS_MAX_WARNINGS) {
        error_set(&warnings->items[SETTINGS_MAX_WARNINGS - 1], "%u more warnings are left out",
                  warnings->count - SETTINGS_MAX_WARNINGS + 1);
        return;
    }
    Error *item = &warnings->items[warnings->count - 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(item->message, sizeof item->message, format, arguments);
    va_end(arguments);
}

const char *settings_warning(const SettingsWarnings *warnings, uint32_t index) {
    return index < warnings->count && index < SETTINGS_MAX_WARNINGS ? warnings->items[index].message
                                                                    : NULL;
}

void settings_log_warnings(const SettingsWarnings *warnings, const Logger *log) {
    for (uint32_t i = 0; settings_warning(warnings, i) != NULL; i++) {
        log_write(log, LOG_WARNING, "%s", settings_warning(warnings, i));
    }
}
