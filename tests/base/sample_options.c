#include "tests/base/sample_options.h"

#include <string.h>

#include "base/memory.h"

bool sample_count_letters(void *field, const char *text, Error *error) {
    *(int32_t *)field += (int32_t)strlen(text);
    return text[0] != '\0' || error_set(error, "a word needs letters");
}

static const char *const colour_names[] = {"red", "sky-blue", "green", NULL};

static const OptionSpec specs[] = {
    {"loud", OPTION_BOOL, OPTION_FIELD(Sample, loud), .help = "Be loud."},
    {"max-players", OPTION_INT, OPTION_FIELD(Sample, max_players), .min = -1, .max = 60,
     .default_text = "8", .value_name = "N", .help = "Seats."},
    {"speed", OPTION_FLOAT, OPTION_FIELD(Sample, speed), .min = 0.1, .max = 1000.3,
     .default_text = "2.5",
     .help = "How fast everything goes, told at such length that it cannot possibly fit on one "
             "line of help."},
    {"colour", OPTION_ENUM, OPTION_FIELD(Sample, colour), .choices = colour_names,
     .default_text = "green", .help = "Paint."},
    {"title", OPTION_TEXT, OPTION_FIELD(Sample, title), .default_text = "none", .help = "A title."},
    {"word", OPTION_CUSTOM, OPTION_FIELD(Sample, letters), .parse = sample_count_letters,
     .help = "Repeatable."},
};

OptionTable sample_options(void) {
    return (OptionTable){specs, COUNT_OF(specs)};
}

Sample sample_defaults(void) {
    Sample sample = {0};
    options_set_defaults(sample_options(), &sample);
    return sample;
}
