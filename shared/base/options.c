#include "base/options.h"

#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/duration.h"
#include "base/memory.h"
#include "base/scalar.h"

enum { LONGEST_NAME = 63 };

static const char *const bool_words[] = {"no", "yes", "off", "on", "false", "true", "0", "1", NULL};

static int fold(char character) {
    return character == '_' ? '-' : tolower((unsigned char)character);
}

static bool names_match(const char *a, const char *b) {
    for (; *a != '\0' && fold(*a) == fold(*b); a++) {
        b++;
    }
    return *a == '\0' && *b == '\0';
}

static int32_t find_word(const char *const *words, const char *text) {
    for (int32_t i = 0; words[i] != NULL; i++) {
        if (names_match(words[i], text)) {
            return i;
        }
    }
    return -1;
}

const OptionSpec *options_find(OptionTable table, const char *name) {
    for (size_t i = 0; i < table.count; i++) {
        if (names_match(table.specs[i].name, name)) {
            return &table.specs[i];
        }
    }
    return NULL;
}

static uint32_t edit_distance(const char *a, const char *b) {
    uint32_t row[LONGEST_NAME + 1] = {0};
    uint32_t length = 0;
    for (; length < LONGEST_NAME && b[length] != '\0'; length++) {
        row[length + 1] = length + 1;
    }
    for (uint32_t i = 0; a[i] != '\0'; i++) {
        uint32_t diagonal = row[0];
        row[0] = i + 1;
        for (uint32_t j = 0; j < length; j++) {
            const uint32_t replaced = diagonal + (fold(a[i]) != fold(b[j]));
            diagonal = row[j + 1];
            row[j + 1] = min_uint(replaced, min_uint(row[j], diagonal) + 1);
        }
    }
    return row[length];
}

const char *options_nearest(OptionTable table, const char *name) {
    const char *nearest = "";
    uint32_t fewest = UINT32_MAX;
    for (size_t i = 0; i < table.count; i++) {
        const char *candidate = table.specs[i].name;
        // "players" is nearer to "max-players" than its four missing letters suggest.
        const bool is_part = strlen(name) > 3 && strstr(candidate, name) != NULL;
        const uint32_t edits = edit_distance(candidate, name) * (is_part ? 1 : 4);
        if (edits < fewest) {
            fewest = edits;
            nearest = candidate;
        }
    }
    return nearest;
}

void option_describe_range(const OptionSpec *spec, char *out, size_t capacity) {
    out[0] = '\0';
    if (spec->type == OPTION_BOOL) {
        snprintf(out, capacity, "yes or no");
    } else if (spec->type == OPTION_INT || spec->type == OPTION_FLOAT) {
        snprintf(out, capacity, "%.10g to %.10g", spec->min, spec->max);
    } else if (spec->type == OPTION_ENUM) {
        for (size_t i = 0; spec->choices[i] != NULL; i++) {
            const char *separator = spec->choices[i + 1] == NULL ? " or " : ", ";
            const size_t used = strlen(out);
            snprintf(out + used, capacity - used, "%s%s", i > 0 ? separator : "", spec->choices[i]);
        }
    }
}

bool option_looks_grouped(const char *text) {
    static const char digits[] = "0123456789";
    text += strspn(text, " +-");
    const size_t leading = strspn(text, digits);
    if (leading < 1 || leading > 3 || text[0] == '0' || text[leading] == '\0') {
        return false;
    }
    for (text += leading; *text == '.' && strspn(text + 1, digits) == 3;) {
        text += strlen(".000");
    }
    return *text == '\0';
}

typedef struct {
    const char *value_name;
    double seconds;
    const char *plural;
    const char *examples;
} TimeUnit;

static const TimeUnit time_units[] = {
    {"SECONDS", 1, "seconds", "90s or 5m"},
    {"s", 1, "seconds", "90s or 5m"},
    {"MS", 0.001, "milliseconds", "50ms or 0.2s"},
    {"ticks", 1.0 / 60, "ticks", "100ms or 0.5s"},
};

// NULL unless the option is a duration.
static const TimeUnit *time_unit_of(const OptionSpec *spec) {
    const bool is_number = spec->type == OPTION_INT || spec->type == OPTION_FLOAT;
    for (size_t i = 0; i < COUNT_OF(time_units) && is_number && spec->value_name != NULL; i++) {
        if (names_match(spec->value_name, time_units[i].value_name)) {
            return &time_units[i];
        }
    }
    return NULL;
}

bool option_is_duration(const OptionSpec *spec) {
    return time_unit_of(spec) != NULL;
}

static bool read_number(const OptionSpec *spec, const char *text, double *value) {
    const TimeUnit *unit = time_unit_of(spec);
    if (unit != NULL) {
        return duration_parse(text, unit->seconds, value);
    }
    char *end = NULL;
    *value = strtod(text, &end);
    return end != text && *end == '\0';
}

static bool parse_number(const OptionSpec *spec, void *field, const char *text) {
    double value = 0;
    if (!read_number(spec, text, &value) || !(value >= spec->min && value <= spec->max)) {
        return false;
    }
    if (spec->type == OPTION_FLOAT) {
        *(float *)field = (float)value;
    } else if (value == floor(value)) {
        *(int32_t *)field = (int32_t)value;
    } else {
        return false;
    }
    return true;
}

static bool parse_word(const OptionSpec *spec, void *field, const char *text) {
    const int32_t index = find_word(spec->type == OPTION_BOOL ? bool_words : spec->choices, text);
    if (index >= 0 && spec->type == OPTION_BOOL) {
        *(bool *)field = index % 2 == 1;
    } else if (index >= 0) {
        memcpy(field, &index, sizeof index);
    }
    return index >= 0;
}

bool option_parse(const OptionSpec *spec, void *values, const char *text, Error *error) {
    void *field = (char *)values + spec->offset;
    if (spec->type == OPTION_CUSTOM) {
        return spec->parse(field, text, error);
    }
    if (spec->type == OPTION_TEXT) {
        if (strlen(text) >= spec->size) {
            return error_set(error, "%s is too long; the limit is %zu bytes", spec->name,
                             spec->size - 1);
        }
        memmove(field, text, strlen(text) + 1);
        return true;
    }
    if (spec->type == OPTION_INT && option_looks_grouped(text)) {
        return error_set(error,
                         "%s is '%.80s', which is ambiguous: the point may mark decimals or "
                         "thousands, so write the whole number without one",
                         spec->name, text);
    }
    const bool is_number = spec->type == OPTION_INT || spec->type == OPTION_FLOAT;
    if (is_number ? parse_number(spec, field, text) : parse_word(spec, field, text)) {
        return true;
    }
    char range[256];
    option_describe_range(spec, range, sizeof range);
    const char *number = spec->type == OPTION_INT ? "a whole number from " : "a number from ";
    const TimeUnit *unit = time_unit_of(spec);
    if (unit != NULL) {
        return error_set(error, "%s must be %s%s, not '%.80s'; it is in %s, or has a unit as in %s",
                         spec->name, number, range, text, unit->plural, unit->examples);
    }
    return error_set(error, "%s must be %s%s, not '%.80s'", spec->name, is_number ? number : "",
                     range, text);
}

static void format_float(float value, char *out, size_t capacity) {
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(out, capacity, "%.*g", digits, (double)value);
        if (strtof(out, NULL) == value) {
            return;
        }
    }
}

void option_format(const OptionSpec *spec, const void *values, char *out, size_t capacity) {
    const void *field = (const char *)values + spec->offset;
    switch (spec->type) {
    case OPTION_BOOL:
        snprintf(out, capacity, "%s", bool_words[*(const bool *)field]);
        break;
    case OPTION_INT:
        snprintf(out, capacity, "%d", *(const int32_t *)field);
        break;
    case OPTION_FLOAT:
        format_float(*(const float *)field, out, capacity);
        break;
    case OPTION_ENUM:
        snprintf(out, capacity, "%s", spec->choices[*(const uint32_t *)field]);
        break;
    case OPTION_TEXT:
        snprintf(out, capacity, "%s", (const char *)field);
        break;
    case OPTION_CUSTOM:
        out[0] = '\0';
        break;
    }
}

void options_set_defaults(OptionTable table, void *values) {
    for (size_t i = 0; i < table.count; i++) {
        const OptionSpec *spec = &table.specs[i];
        Error error;
        const bool valid =
            spec->default_text == NULL || option_parse(spec, values, spec->default_text, &error);
        assert(valid);
        (void)valid;
    }
}
