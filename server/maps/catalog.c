#include "server/maps/catalog.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "base/memory.h"
#include "base/text.h"
#include "platform/file.h"
#include "server/maps/tiled.h"
#include "server/maps/tiled_limits.h"
#include "server/maps/walls.h"
#include "sim/motion/map_random.h"

extern const EmbeddedFiles built_in_map_files;

// Each is data/maps/NAME.tmx.
static const BuiltInMap built_in_maps[] = {
    {"frontier", {[MODE_COOP] = true}, false},
    {"oasis", {[MODE_COOP] = true}, false},
    {"icefield", {[MODE_COOP] = true}, false},
    {"crossfire", {[MODE_DEATHMATCH] = true, [MODE_TEAMS] = true}, false},
    {"foundry", {[MODE_DEATHMATCH] = true, [MODE_TEAMS] = true}, false},
    {"ledges", {[MODE_DEATHMATCH] = true, [MODE_TEAMS] = true}, true},
    {"bastions", {[MODE_CTF] = true}, false},
    {"ramparts", {[MODE_CTF] = true}, true},
    {"citadel", {[MODE_DEATHMATCH] = true, [MODE_TEAMS] = true, [MODE_CTF] = true}, false},
    {"mesa", {[MODE_CONQUEST] = true}, false},
    {"heartland", {[MODE_CONQUEST] = true}, false},
};

static const char random_name[] = "random";

size_t catalog_count(void) {
    return COUNT_OF(built_in_maps);
}

const BuiltInMap *catalog_at(size_t index) {
    return &built_in_maps[index];
}

const BuiltInMap *catalog_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(built_in_maps); i++) {
        if (text_matches(built_in_maps[i].name, name)) {
            return &built_in_maps[i];
        }
    }
    return NULL;
}

static bool is_random(const char *choice) {
    const size_t length = strlen(random_name);
    return text_starts_match(choice, random_name, length) &&
           (choice[length] == '\0' || choice[length] == ':');
}

bool catalog_is_file(const char *choice) {
    return !is_random(choice) && catalog_find(choice) == NULL;
}

// Moves past the digits. 0 if there are none.
static int32_t take_side(const char **text) {
    if (!isdigit((unsigned char)**text)) {
        return 0;
    }
    char *end = NULL;
    const long side = strtol(*text, &end, 10);
    *text = end;
    return side > INT32_MAX ? INT32_MAX : (int32_t)side;
}

static bool make_random(const char *size, int32_t player_slots, uint64_t seed, Map *map,
                        Error *error) {
    if (*size++ != ':') {
        *map = map_random_for_players(player_slots, seed);
        return true;
    }
    const int32_t width = take_side(&size);
    const bool has_cross = *size == 'x' || *size == 'X';
    size += has_cross;
    const int32_t height = take_side(&size);
    if (width == 0 || height == 0 || *size != '\0') {
        return error_set(error, "give the size in tiles, as in random:64x36");
    }
    if (!walls_check_size(width, height, error)) {
        return false;
    }
    *map = map_random(width, height, seed);
    return true;
}

static bool load_built_in(const char *name, Map *map, MapWarnings *warnings, Error *error) {
    char file_name[MAP_NAME_BYTES];
    snprintf(file_name, sizeof file_name, "%s.tmx", name);
    for (size_t i = 0; i < built_in_map_files.count; i++) {
        const EmbeddedFile *file = &built_in_map_files.files[i];
        if (strcmp(file->name, file_name) == 0) {
            return catalog_parse(file->name, file->bytes, file->size, map, warnings, error);
        }
    }
    return error_set(error, "%s was left out of this build", file_name);
}

// Keeps the end of a long path, so that there is room left for the cause.
static bool blame(const char *path, Error *error) {
    const int32_t room = (int32_t)(sizeof error->message - strlen(error->message) - sizeof "...: ");
    const size_t shown = (size_t)clamp_int(room, 40, 240);
    const size_t length = strlen(path);
    const size_t cut = length > shown ? length - shown : 0;
    error_prefix(error, "%s%s: ", cut > 0 ? "..." : "", path + cut);
    text_mask_controls(error->message);
    return false;
}

static bool refuse_unknown(const char *choice, Error *error) {
    error_set(error, "%s", random_name);
    for (size_t i = COUNT_OF(built_in_maps); i-- > 0;) {
        error_prefix(error, "%s, ", built_in_maps[i].name);
    }
    error_prefix(error, "there is no such file or map; the built-in maps are ");
    return blame(choice, error);
}

bool catalog_load(const char *choice, int32_t player_slots, uint64_t seed, Map *map, Error *error) {
    MapWarnings ignored;
    return catalog_load_with_warnings(choice, player_slots, seed, map, &ignored, error);
}

bool catalog_load_with_warnings(const char *choice, int32_t player_slots, uint64_t seed, Map *map,
                                MapWarnings *warnings, Error *error) {
    *map = (Map){0};
    *warnings = (MapWarnings){0};
    if (is_random(choice)) {
        return make_random(choice + strlen(random_name), player_slots, seed, map, error) ||
               blame(choice, error);
    }
    const BuiltInMap *built_in = catalog_find(choice);
    if (built_in != NULL) {
        return load_built_in(built_in->name, map, warnings, error);
    }
    FileStatus status;
    if (strchr(path_last_part(choice), '.') == NULL && !file_status(choice, &status, error)) {
        return refuse_unknown(choice, error);
    }
    FileBytes file;
    if (!file_read(choice, TILED_MAX_FILE_BYTES, &file, error)) {
        return false;
    }
    const bool loaded = catalog_parse(choice, file.data, file.size, map, warnings, error);
    free(file.data);
    return loaded;
}

bool catalog_parse(const char *path, const void *bytes, size_t size, Map *map,
                   MapWarnings *warnings, Error *error) {
    char stem[256];
    text_copy(stem, sizeof stem, path_last_part(path));
    char *extension = strrchr(stem, '.');
    if (extension != NULL) {
        *extension = '\0';
    }
    char name[MAP_NAME_BYTES];
    text_clean(name, sizeof name, stem, sizeof name);
    return tiled_read(name[0] != '\0' ? name : "unnamed", bytes, size, map, warnings, error) ||
           blame(path, error);
}
