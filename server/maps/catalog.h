// catalog.h: every map a host can ask for: built in, random, or a Tiled file.
#pragma once

#include "server/maps/warnings.h"
#include "sim/content/mode_spec.h"
#include "sim/motion/map.h"

typedef struct {
    const char *name;
    bool suits[MODE_COUNT];
    bool side_view;
} BuiltInMap;

size_t catalog_count(void);
// In the order of the default rotation: the first map that suits a mode is that mode's default.
const BuiltInMap *catalog_at(size_t index);
// Names match in any letter case. NULL if there is none.
const BuiltInMap *catalog_find(const char *name);

// True unless `choice` is a built-in name, `random` or `random:...`.
bool catalog_is_file(const char *choice);

// Loads NAME, FILE, `random` or `random:WxH`; only random maps use the slots and the seed. The
// caller destroys the map. On failure the map is zeroed, and the error names the choice and the
// cause.
bool catalog_load(const char *choice, int32_t player_slots, uint64_t seed, Map *map, Error *error);
// The same, and says what in the file was ignored.
bool catalog_load_with_warnings(const char *choice, int32_t player_slots, uint64_t seed, Map *map,
                                MapWarnings *warnings, Error *error);

// The same for a .tmx or .tmj file in memory, told apart by content. `path` is never opened: it
// gives the map its name, and starts the error.
bool catalog_parse(const char *path, const void *bytes, size_t size, Map *map,
                   MapWarnings *warnings, Error *error);
