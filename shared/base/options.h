// options.h: a setting is one row of a table, which parsing, range checks, help and docs all read.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

typedef enum {
    OPTION_BOOL,  // bool; yes, on, true or 1, and their opposites
    OPTION_INT,   // int32_t
    OPTION_FLOAT, // float
    OPTION_ENUM,  // any enum, by the names in `choices`
    OPTION_TEXT,  // char[size]
    OPTION_CUSTOM // handed to `parse` each time it is given
} OptionType;

typedef struct {
    const char *name;
    OptionType type;
    size_t offset;
    size_t size;
    double min, max;
    const char *const *choices; // ends with NULL
    bool (*parse)(void *field, const char *text, Error *error);
    const char *default_text; // NULL leaves the field as it is
    const char *value_name;   // in help: "N", "FILE", or a unit
    const char *help;
} OptionSpec;

#define OPTION_FIELD(Type, field)                                                                  \
    .offset = offsetof(Type, field), .size = sizeof(((Type *)0)->field)

typedef struct {
    const OptionSpec *specs;
    size_t count;
} OptionTable;

void options_set_defaults(OptionTable table, void *values);

// Names match in any letter case, with '_' for '-'. NULL if there is none.
const OptionSpec *options_find(OptionTable table, const char *name);
// The name that is the fewest edits away.
const char *options_nearest(OptionTable table, const char *name);

// On failure the value is untouched, and the error names the option and what it allows.
bool option_parse(const OptionSpec *spec, void *values, const char *text, Error *error);
// Whether it is a number whose `value_name` is a unit of time: "SECONDS", "s", "MS" or "ticks".
// It is kept in that unit, and may be typed in any (duration.h).
bool option_is_duration(const OptionSpec *spec);
// Whether a number could have points between its thousands, as "1.000" does in much of the world.
// option_parse refuses such a whole number, and reads any other's point as a decimal one.
bool option_looks_grouped(const char *text);
// Text that parses back to the same value. Empty for OPTION_CUSTOM.
void option_format(const OptionSpec *spec, const void *values, char *out, size_t capacity);
// "1 to 60", "coop, deathmatch or teams", "yes or no"; empty for text.
void option_describe_range(const OptionSpec *spec, char *out, size_t capacity);
