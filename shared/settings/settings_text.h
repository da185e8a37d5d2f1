// settings_text.h: turns the bytes of a settings file into plain lines.
#pragma once

#include <stddef.h>

#include "settings/settings_warnings.h"

// UTF-8 whose lines end in '\n', which the caller frees; or NULL. The error and the warnings start
// with "NAME:LINE: ".
char *settings_text_decode(const char *name, const void *bytes, size_t size,
                           SettingsWarnings *warnings, Error *error);
