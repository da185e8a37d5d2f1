// fingerprint.h: a server's key in a form that people can read out and compare.
#pragma once

#include "base/error.h"
#include "protocol/auth.h"

// The first 128 bits of the key's SHA-256, as eight groups of four hexadecimal digits. Zeroed is
// none.
typedef struct {
    char text[40];
} Fingerprint;

Fingerprint fingerprint_of(const ServerKey *key);
// Takes either letter case, with any spaces, dashes or colons.
bool fingerprint_parse(const char *text, Fingerprint *fingerprint, Error *error);
// The same, for a row of an options table.
bool fingerprint_parse_option(void *field, const char *text, Error *error);
bool fingerprint_equal(const Fingerprint *a, const Fingerprint *b);
