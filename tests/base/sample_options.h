// sample_options.h: a table with one option of each type.
#pragma once

#include "base/options.h"

typedef enum { COLOUR_RED, COLOUR_SKY_BLUE, COLOUR_GREEN } Colour;

typedef struct {
    bool loud;
    int32_t max_players;
    float speed;
    Colour colour;
    char title[8];
    int32_t letters; // in all the values given for `word`
} Sample;

OptionTable sample_options(void);
Sample sample_defaults(void);
bool sample_count_letters(void *field, const char *text, Error *error);
