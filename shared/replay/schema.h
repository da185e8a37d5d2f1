// schema.h: which parts of a frame are stored, under what names, and how exactly. Tables and fields
// may be added or dropped; a name never changes its meaning.
#pragma once

#include <string.h>

#include "replay/frame.h"
#include "replay/names.h"

typedef enum {
    CURVE_STEP,  // holds each key's value until the next
    CURVE_LINE,  // runs straight from key to key
    CURVE_CLOCK, // seconds, which count up from the first value
    CURVE_TEXT,  // one text for the row's life
    CURVE_COUNT
} Curve;

extern const char *const curve_names[CURVE_COUNT];

typedef enum { STORAGE_8, STORAGE_16, STORAGE_32, STORAGE_FLOAT } Storage;

typedef enum {
    MEANING_NUMBER,
    MEANING_INDEX, // up to `max`, or NO_INDEX, which is stored as -1
    MEANING_ANGLE, // radians, stored without wrapping
    MEANING_NAME,
    MEANING_SET // a bit for each name
} Meaning;

typedef struct {
    const char *name;
    bool (*applies)(const void *row); // NULL for always. It may read the fields before this one
    float scale;                      // stored units in one of the game's; 0 is 1
    float tolerance;                  // in stored units
    float min, max;                   // what the reader allows; for text, `max` characters
    Storage storage;
    Meaning meaning;
    Curve curve;
    Names names;
    uint16_t offset, size;
    uint16_t rate_offset; // unless 0, the reader puts the change per second there
    bool is_fixed;        // for the row's life
    bool is_required;     // a row is left out if this has a name that the game does not know
} FieldSpec;

enum { TABLE_MAX_FIELDS = 40 };

typedef struct {
    const char *name;
    const FieldSpec *fields;
    uint32_t field_count, max_rows;
    size_t offset, row_size;
    uint64_t (*key_of)(const void *row); // what makes it the same row later; NULL for its place
    size_t id_offset;                    // unless 0, the reader puts the row's id there
    bool is_instant;
} TableSpec;

extern const TableSpec table_specs[TABLE_COUNT];

static inline float field_scale(const FieldSpec *field) {
    return field->scale > 0 ? field->scale : 1;
}

// In the game's units.
static inline double field_load(const FieldSpec *field, const uint8_t *row) {
    const uint8_t *at = row + field->offset;
    if (field->storage == STORAGE_FLOAT) {
        float real = 0;
        memcpy(&real, at, sizeof real);
        return (double)real;
    }
    int32_t whole = *at;
    if (field->storage == STORAGE_32) {
        memcpy(&whole, at, sizeof whole);
    } else if (field->storage == STORAGE_16) {
        uint16_t half = 0;
        memcpy(&half, at, sizeof half);
        whole = half;
    }
    return field->meaning == MEANING_INDEX && whole == NO_INDEX ? -1 : whole;
}

// Brings any number within what the field allows.
void field_store(const FieldSpec *field, uint8_t *row, double value);
