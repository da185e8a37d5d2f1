#include "server/host/rotation.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "server/maps/catalog.h"
#include "server/maps/playability.h"

bool loaded_map_read(const MapChoice *choice, int32_t player_slots, uint64_t seed,
                     LoadedMap *loaded, Error *error) {
    loaded->choice = *choice;
    return catalog_load_with_warnings(choice->map, player_slots, seed, &loaded->map,
                                      &loaded->warnings, error);
}

Mode loaded_map_mode(const LoadedMap *loaded, Mode usual) {
    return loaded->choice.has_mode ? loaded->choice.mode : usual;
}

bool loaded_map_allows(const LoadedMap *loaded, Mode mode, Error *error) {
    return mode_specs[mode].allows_side_view || !loaded->map.side_view ||
           error_set(error, "%s is a side-view map, which %s cannot use; try deathmatch:%s",
                     loaded->map.name, mode_names[mode], loaded->choice.map);
}

bool loaded_map_suits(const LoadedMap *loaded, Mode mode) {
    const BuiltInMap *built_in = catalog_find(loaded->choice.map);
    Error ignored;
    return built_in != NULL ? built_in->suits[mode] : loaded_map_allows(loaded, mode, &ignored);
}

bool loaded_map_is_random(const LoadedMap *loaded) {
    return !catalog_is_file(loaded->choice.map) && catalog_find(loaded->choice.map) == NULL;
}

Map loaded_map_for_round(const LoadedMap *loaded, int32_t player_slots, uint64_t seed) {
    Map map;
    Error ignored;
    return loaded_map_is_random(loaded) &&
                   catalog_load(loaded->choice.map, player_slots, seed, &map, &ignored)
               ? map
               : map_clone(&loaded->map);
}

void loaded_map_adapt(const LoadedMap *loaded, Mode mode, const Rules *rules, Map *copy,
                      const Logger *log) {
    if (!catalog_is_file(loaded->choice.map)) {
        return;
    }
    MapWarnings warnings = loaded->warnings;
    playability_adapt(copy, mode, rules, &warnings);
    for (uint32_t i = 0; i < warnings.count; i++) {
        log_write(log, LOG_WARNING, "%s in %s: %s", loaded->choice.map, mode_names[mode],
                  warnings.lines[i]);
    }
}

// Built-in maps keep their names wherever they are listed, and of two files the first does.
static bool has_namesake(const Rotation *rotation, const LoadedMap *file) {
    for (const LoadedMap *other = rotation->maps; other < rotation->maps + rotation->own_count;
         other++) {
        if ((other < file || !catalog_is_file(other->choice.map)) &&
            text_matches(other->map.name, file->map.name)) {
            return true;
        }
    }
    return false;
}

static void give_number(const Rotation *rotation, LoadedMap *file) {
    char stem[MAP_NAME_BYTES - 8];
    text_copy(stem, sizeof stem, file->map.name);
    char name[MAP_NAME_BYTES];
    uint16_t number = 2;
    do {
        snprintf(name, sizeof name, "%s-%u", stem, number++);
    } while (rotation_find(rotation, name) != NULL);
    text_copy(file->map.name, sizeof file->map.name, name);
    file->is_numbered = true;
}

static void make_names_unique(Rotation *rotation) {
    for (LoadedMap *own = rotation->maps; own < rotation->maps + rotation->own_count; own++) {
        const LoadedMap *first_use = rotation_find_choice(rotation, own->choice.map);
        if (first_use != NULL && first_use != own) {
            text_copy(own->map.name, sizeof own->map.name, first_use->map.name);
        } else if (catalog_is_file(own->choice.map) && has_namesake(rotation, own)) {
            give_number(rotation, own);
        }
    }
}

static bool add_stock_map(Rotation *rotation, const char *name, Error *error) {
    MapChoice choice = {0};
    text_copy(choice.map, sizeof choice.map, name);
    return loaded_map_read(&choice, 1, 0, &rotation->maps[rotation->count++], error);
}

bool rotation_load(const Config *config, uint64_t seed, Rotation *rotation, Error *error) {
    *rotation = (Rotation){
        .maps = memory_alloc(config->maps.count + catalog_count() + 1, sizeof *rotation->maps),
        .own_count = config->maps.count,
        .own_mode = config->mode,
    };
    for (uint32_t i = 0; i < config->maps.count; i++) {
        const MapChoice *choice = &config->maps.items[i];
        LoadedMap *loaded = &rotation->maps[rotation->count++];
        if (!loaded_map_read(choice, config->max_players, seed, loaded, error) ||
            !loaded_map_allows(loaded, loaded_map_mode(loaded, config->mode), error)) {
            return choice->line != 0 && error_prefix(error, "%s:%u: ", config->file, choice->line);
        }
    }
    make_names_unique(rotation);
    for (size_t i = 0; i < catalog_count(); i++) {
        if (!add_stock_map(rotation, catalog_at(i)->name, error)) {
            return false;
        }
    }
    return add_stock_map(rotation, "random", error);
}

void rotation_warn(const Rotation *rotation, const Logger *log) {
    for (const LoadedMap *own = rotation->maps; own < rotation->maps + rotation->own_count; own++) {
        if (own->is_numbered) {
            log_write(log, LOG_WARNING, "%s is called %s, since another map has its name",
                      own->choice.map, own->map.name);
        } else if (catalog_is_file(own->choice.map) && !catalog_is_file(own->map.name)) {
            log_write(log, LOG_WARNING, "%s hides the built-in map %s from votes and commands",
                      own->choice.map, own->map.name);
        }
    }
}

void rotation_warn_of_maps(const Rotation *rotation, const Rules *rules, const Logger *log) {
    for (uint32_t i = 0; i < rotation->own_count; i++) {
        const LoadedMap *loaded = &rotation->maps[i];
        Map copy = map_clone(&loaded->map);
        loaded_map_adapt(loaded, loaded_map_mode(loaded, rotation->own_mode), rules, &copy, log);
        map_destroy(&copy);
    }
}

void rotation_destroy(Rotation *rotation) {
    for (uint32_t i = 0; i < rotation->count; i++) {
        map_destroy(&rotation->maps[i].map);
    }
    free(rotation->maps);
    *rotation = (Rotation){0};
}

static bool own_map_fits(const Rotation *rotation, uint32_t index, Mode mode) {
    const LoadedMap *loaded = &rotation->maps[index];
    return loaded->choice.has_mode || mode == rotation->own_mode || loaded_map_suits(loaded, mode);
}

bool rotation_includes(const Rotation *rotation, uint32_t index, Mode mode) {
    if (index < rotation->own_count) {
        return own_map_fits(rotation, index, mode);
    }
    // Built-in maps stand in when none of the host's fits.
    for (uint32_t own = 0; own < rotation->own_count; own++) {
        if (own_map_fits(rotation, own, mode)) {
            return false;
        }
    }
    const BuiltInMap *built_in = catalog_find(rotation->maps[index].choice.map);
    return built_in != NULL && built_in->suits[mode];
}

static const LoadedMap *random_map(const Rotation *rotation) {
    return &rotation->maps[rotation->count - 1];
}

const LoadedMap *rotation_next(Rotation *rotation, Mode mode) {
    for (uint32_t tried = 0; tried < rotation->count; tried++) {
        const uint32_t index = (rotation->next + tried) % rotation->count;
        if (rotation_includes(rotation, index, mode)) {
            rotation->next = index + 1;
            return &rotation->maps[index];
        }
    }
    return random_map(rotation);
}

const LoadedMap *rotation_first_for(const Rotation *rotation, Mode mode) {
    for (uint32_t i = 0; i < rotation->count; i++) {
        const LoadedMap *loaded = &rotation->maps[i];
        const bool was_chosen_for_it = i < rotation->own_count && mode == rotation->own_mode;
        if (loaded->choice.has_mode ? loaded->choice.mode == mode
                                    : was_chosen_for_it || loaded_map_suits(loaded, mode)) {
            return loaded;
        }
    }
    return random_map(rotation);
}

const LoadedMap *rotation_find(const Rotation *rotation, const char *name) {
    for (uint32_t i = 0; i < rotation->count; i++) {
        if (text_matches(rotation->maps[i].map.name, name)) {
            return &rotation->maps[i];
        }
    }
    return NULL;
}

const LoadedMap *rotation_find_choice(const Rotation *rotation, const char *choice) {
    for (uint32_t i = 0; i < rotation->count; i++) {
        if (strcmp(rotation->maps[i].choice.map, choice) == 0) {
            return &rotation->maps[i];
        }
    }
    return NULL;
}

void rotation_skip_to(Rotation *rotation, const LoadedMap *loaded, Mode mode) {
    for (uint32_t i = 0; i < rotation->count; i++) {
        if (loaded == &rotation->maps[i] && rotation_includes(rotation, i, mode)) {
            rotation->next = i + 1;
        }
    }
}

bool rotation_is_same(const Rotation *a, const Rotation *b) {
    bool is_same = a->own_count == b->own_count && a->own_mode == b->own_mode;
    for (uint32_t i = 0; is_same && i < a->own_count; i++) {
        const MapChoice *left = &a->maps[i].choice;
        const MapChoice *right = &b->maps[i].choice;
        is_same = left->has_mode == right->has_mode && left->mode == right->mode &&
                  strcmp(left->map, right->map) == 0;
    }
    return is_same;
}
