#include "server/ctl/arenas.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "platform/folder.h"

bool arena_parse_name(void *field, const char *text, Error *error) {
    const bool is_name = text[0] != '\0' && text[0] != '.' && strchr(text, '/') == NULL &&
                         text_copy(field, ARENA_NAME_BYTES, text);
    return is_name ||
           error_set(error, "an arena is the NAME of sortie-server@NAME, not '%.80s'", text);
}

static bool has_state(ArenaFolders folders, const char *name, char out[PATH_BYTES]) {
    snprintf(out, PATH_BYTES, "%s/%s", folders.states, name);
    return file_exists(out);
}

typedef struct {
    ArenaFolders folders;
    ArenaNames names;
} Search;

static bool note_settings_file(const char *file_name, void *context) {
    Search *search = context;
    char name[ARENA_NAME_BYTES];
    text_copy(name, sizeof name, file_name);
    char *ending = strrchr(name, '.');
    if (ending == NULL || ending == name || strcmp(ending, ".ini") != 0) {
        return true;
    }
    *ending = '\0';
    char state[PATH_BYTES];
    if (has_state(search->folders, name, state)) {
        char *names = search->names.text;
        const size_t used = strlen(names);
        snprintf(names + used, sizeof search->names - used, "%s%s", used > 0 ? ", " : "", name);
    }
    return true;
}

ArenaNames arena_names(ArenaFolders folders) {
    Search search = {.folders = folders};
    folder_list_files(folders.settings, note_settings_file, &search);
    return search.names;
}

bool arena_find_state(ArenaFolders folders, const char *name, char out[PATH_BYTES], Error *error) {
    if (has_state(folders, name, out)) {
        return true;
    }
    const ArenaNames others = arena_names(folders);
    return error_set(error, "sortie-server@%s has never run here%s%s", name,
                     others.text[0] != '\0' ? "; the arenas are: " : "", others.text);
}
