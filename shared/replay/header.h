// header.h: a replay's first block: the arena, and the names and layout of all that follows.
#pragma once

#include "base/error.h"
#include "replay/bytes.h"
#include "replay/schema.h"

typedef struct {
    int64_t started_unix_s;
    uint32_t clock_hz; // beats a second
    bool is_players;   // what one player saw, and not the whole world
    char server_name[SERVER_NAME_BYTES];
} ReplayAbout;

enum { LAYOUT_MAX_TABLES = 64, LAYOUT_MAX_FIELDS = 128, LAYOUT_MAX_NAMES = 1024, UNKNOWN = -1 };

typedef struct {
    int32_t field; // in the game's table, or UNKNOWN
    Curve curve;
    float scale;
} StoredField;

typedef struct {
    int32_t table; // a ReplayTable, or UNKNOWN
    uint32_t field_count;
    StoredField fields[LAYOUT_MAX_FIELDS];
} StoredTable;

// How what a file holds maps on to this version of the game.
typedef struct {
    uint32_t table_count;
    StoredTable tables[LAYOUT_MAX_TABLES];
    int16_t values[NAMES_COUNT][LAYOUT_MAX_NAMES]; // the game's for each of the file's, or UNKNOWN
} Layout;

typedef struct {
    ReplayAbout about;
    char mode_name[NAME_BYTES]; // which the game may not know; the arena then has a similar mode
    Arena arena;
    Layout layout;
} ReplayHeader;

// Appends it, not yet compressed.
void replay_header_write(Bytes *out, const ReplayAbout *about, const Arena *arena);
// A NUL must follow the bytes. After success the caller destroys the arena.
bool replay_header_read(const Bytes *plain, ReplayHeader *header, Error *error);

static inline int32_t layout_value(const Layout *layout, Names names, uint32_t stored) {
    return stored < LAYOUT_MAX_NAMES ? layout->values[names][stored] : UNKNOWN;
}

// Without the members that the game does not know.
uint32_t layout_set(const Layout *layout, Names names, uint32_t stored);
