// settings_file.h: INI files as people save them.
//
// Accepts UTF-8 with or without a BOM, UTF-16, any line ending, indentation, quotes, trailing
// comments and long lines.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "base/error.h"

enum { SETTINGS_MAX_BYTES = 1 << 20 };

typedef struct {
    const char *section; // in lower case; empty before the first [section]
    const char *key;     // as written
    const char *value;   // without quotes or comment
    uint32_t line;
} Setting;

// Returns false, with the cause, to stop at this setting.
typedef bool (*SettingHandler)(void *context, const Setting *setting, Error *error);

// Errors start with "NAME:LINE: ".
bool settings_parse(const char *name, const void *bytes, size_t size, SettingHandler handler,
                    void *context, Error *error);
bool settings_read(const char *path, SettingHandler handler, void *context, Error *error);

// Writes a `key = value` line that reads back as the same value.
void settings_write_line(FILE *file, const char *key, const char *value);
