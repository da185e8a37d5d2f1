// Tiled's JSON format, which is already the shape that a document has.
#include "server/maps/document.h"
#include "server/maps/tiled_limits.h"

// Jansson has no limits of its own that we can set, so measure the text before it builds a tree.
static bool check_limits(const char *text, size_t size, Error *error) {
    int32_t depth = 0;
    int32_t items = 0;
    int32_t values = 0;
    bool in_string = false;
    for (size_t i = 0; i < size; i++) {
        const char character = text[i];
        if (in_string) {
            in_string = character != '"';
            i += character == '\\';
            continue;
        }
        const bool opens = character == '{' || character == '[';
        in_string = character == '"';
        depth += opens - (character == '}' || character == ']');
        items += opens || in_string;
        values += character == ',';
        if (depth > TILED_MAX_NESTING) {
            return error_set(error, "it is nested too deeply; the limit is %d levels",
                             TILED_MAX_NESTING);
        }
    }
    if (items > TILED_MAX_ITEMS) {
        return error_set(error, "it has too many layers, objects and fields; the limit is %d",
                         TILED_MAX_ITEMS);
    }
    if (values > TILED_MAX_JSON_VALUES) {
        return error_set(error,
                         "it has more than %d numbers; choose a compressed tile layer format",
                         TILED_MAX_JSON_VALUES);
    }
    return true;
}

json_t *document_from_tmj(const char *text, size_t size, Error *error) {
    if (!check_limits(text, size, error)) {
        return NULL;
    }
    json_error_t cause;
    json_t *document = json_loadb(text, size, JSON_REJECT_DUPLICATES, &cause);
    if (document == NULL) {
        error_set(error, "line %d: bad JSON: %s", cause.line, cause.text);
    }
    return document;
}
