#include "settings/stored_format.h"

#include <string.h>

#include "base/text.h"

static const char format_key[] = "format";
static const char format_version[] = "1";

void stored_format_write(FILE *file, const char *comment) {
    fprintf(file, "# %s\n", comment);
    settings_write_line(file, format_key, format_version);
}

bool stored_format_is_key(const Setting *setting) {
    return text_matches(setting->key, format_key);
}

bool stored_format_check(const Setting *setting, Error *error) {
    return strcmp(setting->value, format_version) == 0 ||
           error_set(error, "this version of Sortie reads format %s, not '%.20s'", format_version,
                     setting->value);
}
