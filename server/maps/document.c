#include "server/maps/document.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "platform/transcode.h"
#include "server/maps/allocation.h"
#include "server/maps/tiled_limits.h"

static const char spaces[] = " \t\r\n";

// The result ends with a NUL, and the caller frees it. NULL if the bytes are not in this encoding.
static char *convert_to_utf8(const char *encoding, const void *bytes, size_t *size) {
    const size_t capacity = 2 * *size; // enough for each encoding below
    char *text = allocation_try(capacity + 1, 1);
    if (text == NULL) {
        return NULL;
    }
    size_t length = 0;
    const Transcoding result = transcode_to_utf8(encoding, bytes, *size, text, capacity, &length);
    if (result == TRANSCODE_UNAVAILABLE && errno == ENOMEM) {
        allocation_fail();
    }
    if (result != TRANSCODED) {
        free(text);
        return NULL;
    }
    *size = length;
    return text;
}

// Tiled writes UTF-8, but a text editor may have saved the file again as something else.
static char *decode_text(const uint8_t *bytes, size_t *size) {
    if (*size >= 2 && (bytes[0] == 0xFF || bytes[1] == 0)) {
        return convert_to_utf8("UTF-16LE", bytes, size);
    }
    if (*size >= 2 && (bytes[0] == 0xFE || bytes[0] == 0)) {
        return convert_to_utf8("UTF-16BE", bytes, size);
    }
    char *text = convert_to_utf8("UTF-8", bytes, size);
    return text != NULL ? text : convert_to_utf8("ISO-8859-1", bytes, size);
}

static json_t *parse_text(const char *text, size_t size, Error *error) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0) {
        text += strlen(byte_order_mark);
        size -= strlen(byte_order_mark);
    }
    const size_t start = strspn(text, spaces);
    if (text[start] == '<') {
        return document_from_tmx(text, size, error);
    }
    if (text[start] == '{') {
        return document_from_tmj(text, size, error);
    }
    error_set(error, start == size ? "the file is empty"
                                   : "this is not a Tiled map; save it as .tmx or .tmj");
    return NULL;
}

json_t *document_parse(const void *bytes, size_t size, Error *error) {
    if (size > TILED_MAX_FILE_BYTES) {
        error_set(error, "the file is too large; the limit is %d KiB", TILED_MAX_FILE_BYTES / 1024);
        return NULL;
    }
    char *text = decode_text(size > 0 ? bytes : "", &size);
    if (text == NULL) {
        error_set(error, "this is not a Tiled map, nor any kind of text");
        return NULL;
    }
    json_t *document = parse_text(text, size, error);
    free(text);
    return document;
}

const char *document_text(const json_t *node, const char *key) {
    const char *text = json_string_value(json_object_get(node, key));
    return text != NULL ? text : "";
}

bool document_says(const json_t *node, const char *key, const char *word) {
    const char *text = document_text(node, key);
    text += strspn(text, spaces);
    if (!text_starts_match(text, word, strlen(word))) {
        return false;
    }
    text += strlen(word);
    return text[strspn(text, spaces)] == '\0';
}

bool document_is_true(const json_t *node, const char *key) {
    return json_is_true(json_object_get(node, key)) || document_says(node, key, "true");
}

// Tiled 1.9 wrote "class" where the versions before and after it write "type".
bool document_has_class(const json_t *node, const char *word) {
    return document_says(node, "type", word) || document_says(node, "class", word);
}

bool document_is_classed(const json_t *node) {
    return !document_says(node, "type", "") || !document_says(node, "class", "");
}

DocumentField document_property(const json_t *node, const char *name) {
    const json_t *properties = json_object_get(node, "properties");
    if (json_object_get(properties, name) != NULL) {
        return (DocumentField){properties, name}; // JSON from before Tiled 1.2
    }
    for (size_t i = 0; i < json_array_size(properties); i++) {
        if (document_says(json_array_get(properties, i), "name", name)) {
            return (DocumentField){json_array_get(properties, i), "value"};
        }
    }
    return (DocumentField){NULL, name};
}

bool document_number(const json_t *node, const char *key, double *value, Error *error) {
    const json_t *field = json_object_get(node, key);
    *value = json_number_value(field);
    if (field == NULL || json_is_number(field)) {
        return true;
    }
    const char *text = document_text(node, key);
    char *end = NULL;
    *value = strtod(text, &end);
    if (end == text || end[strspn(end, spaces)] != '\0' || !(fabs(*value) <= DBL_MAX)) {
        return error_set(error, "'%s' must be a number, not '%.40s'", key, text);
    }
    return true;
}

bool document_integer(const json_t *node, const char *key, int32_t min, int32_t max, int32_t *value,
                      Error *error) {
    double number = 0;
    if (!document_number(node, key, &number, error)) {
        return false;
    }
    if (number >= min && number <= max && number == floor(number)) {
        *value = (int32_t)number;
        return true;
    }
    if (json_object_get(node, key) == NULL) {
        return error_set(error, "'%s' is missing", key);
    }
    return error_set(error, "'%s' must be a whole number from %d to %d, not %.12g", key, min, max,
                     number);
}
