// rotation.h: which map comes next, and in which mode. Files are read once, up front, so that
// starting a round never touches the disk.
#pragma once

#include "server/host/config.h"
#include "server/maps/warnings.h"

typedef struct {
    MapChoice choice;
    Map map;          // a random one is only a sample: each round makes its own
    bool is_numbered; // since another map had its name
    MapWarnings warnings;
} LoadedMap;

// Reads the file, if it is one. The caller destroys `loaded->map`.
bool loaded_map_read(const MapChoice *choice, int32_t player_slots, uint64_t seed,
                     LoadedMap *loaded, Error *error);
// The error says why not.
bool loaded_map_allows(const LoadedMap *loaded, Mode mode, Error *error);
// Allowed, and made for that mode if it is built in.
bool loaded_map_suits(const LoadedMap *loaded, Mode mode);
bool loaded_map_is_random(const LoadedMap *loaded);
// The mode that its choice names, or else `usual`.
Mode loaded_map_mode(const LoadedMap *loaded, Mode usual);
// A map for one round, which the caller owns.
Map loaded_map_for_round(const LoadedMap *loaded, int32_t player_slots, uint64_t seed);
// Logs a file's warnings for this mode, and works round them in `copy`, a round's copy of its map.
void loaded_map_adapt(const LoadedMap *loaded, Mode mode, const Rules *rules, Map *copy,
                      const Logger *log);

typedef struct {
    // The host's own, then every built-in one, then `random`.
    LoadedMap *maps;
    uint32_t own_count, count;
    Mode own_mode; // the mode that the host's maps were chosen for
    uint32_t next;
} Rotation;

// Errors give the file and line of the choice. The caller destroys it, also on failure. A file
// whose name another of the host's maps has is given a number, as in "arena-2".
bool rotation_load(const Config *config, uint64_t seed, Rotation *rotation, Error *error);
// Logs each map that was given a number, or that hides a built-in one.
void rotation_warn(const Rotation *rotation, const Logger *log);
// Logs the warnings of each of the host's maps, in the mode that it was chosen for.
void rotation_warn_of_maps(const Rotation *rotation, const Rules *rules, const Logger *log);
// Safe on a zeroed rotation.
void rotation_destroy(Rotation *rotation);

// Whether it plays this map in turn while `mode` is the server's.
bool rotation_includes(const Rotation *rotation, uint32_t index, Mode mode);
// Moves on by one.
const LoadedMap *rotation_next(Rotation *rotation, Mode mode);
// The first map that can be played in exactly this mode.
const LoadedMap *rotation_first_for(const Rotation *rotation, Mode mode);
// By the name that players see, never by path. NULL if there is none.
const LoadedMap *rotation_find(const Rotation *rotation, const char *name);
// By what the settings say, which for a file is its path. NULL if there is none.
const LoadedMap *rotation_find_choice(const Rotation *rotation, const char *choice);
// Carries on after this map if it is one that takes turns, and otherwise where it was.
void rotation_skip_to(Rotation *rotation, const LoadedMap *loaded, Mode mode);
// The same choices in the same order.
bool rotation_is_same(const Rotation *a, const Rotation *b);
