// settings_file.h: INI files as people save them.
//
// Accepts UTF-8 with or without a BOM, any line ending, indentation, quotes, trailing comments and
// long lines. UTF-16 and Windows-1252 are read with a warning.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "settings/settings_warnings.h"

enum { SETTINGS_MAX_BYTES = 1 << 20 };

typedef struct {
    const char *section; // in lower case; empty before the first [section]
    const char *key;     // as written
    const char *value;   // without quotes or comment
    uint32_t line;
    const char *file;
    bool may_be_cut; // its comment has no space behind the mark, as in `Clan #alpha`
    SettingsWarnings *warnings;
} Setting;

// For a handler whose setting is free text, where such a comment may be part of the value.
void setting_warn_if_cut(const Setting *setting);

// Returns false, with the cause, to stop at this setting.
typedef bool (*SettingHandler)(void *context, const Setting *setting, Error *error);

// Errors and warnings start with "NAME:LINE: ".
bool settings_parse(const char *name, const void *bytes, size_t size, SettingHandler handler,
                    void *context, SettingsWarnings *warnings, Error *error);
// Logs the warnings to standard error.
bool settings_read(const char *path, SettingHandler handler, void *context, Error *error);

// Writes a `key = value` line that reads back as the same value.
void settings_write_line(FILE *file, const char *key, const char *value);
