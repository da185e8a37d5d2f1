// stored_format.h: the `format = 1` line that starts each INI file that Sortie writes.
#pragma once

#include "settings/settings_file.h"

void stored_format_write(FILE *file, const char *comment);
bool stored_format_is_key(const Setting *setting);
// False for a format that this version does not know.
bool stored_format_check(const Setting *setting, Error *error);
