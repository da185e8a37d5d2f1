// document.h: a Tiled file as a tree in the shape of Tiled's JSON format, whichever format it had.
//
// A tree from XML holds its numbers as strings, and its plain tile data as one string of
// comma-separated numbers. The getters here take either.
#pragma once

#include <jansson.h>
#include <stdint.h>

#include "base/error.h"

// Both take UTF-8, and return a tree to release with json_decref, or NULL and an error.
json_t *document_from_tmj(const char *text, size_t size, Error *error);
json_t *document_from_tmx(const char *text, size_t size, Error *error);
// Works out the encoding and the format first.
json_t *document_parse(const void *bytes, size_t size, Error *error);

// Empty if the field is absent or is not text.
const char *document_text(const json_t *node, const char *key);
// Whether the field is this word, in any letter case and with any spaces round it.
bool document_says(const json_t *node, const char *key, const char *word);
// JSON's true, or the text "true".
bool document_is_true(const json_t *node, const char *key);
bool document_has_class(const json_t *node, const char *word);
bool document_is_classed(const json_t *node);

typedef struct {
    const json_t *node; // NULL if there is no such field
    const char *key;
} DocumentField;

// Where the value of a custom property is.
DocumentField document_property(const json_t *node, const char *name);

// An absent field is 0.
bool document_number(const json_t *node, const char *key, double *value, Error *error);
bool document_integer(const json_t *node, const char *key, int32_t min, int32_t max, int32_t *value,
                      Error *error);
