#include "server/ctl/json_answer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jansson.h>

#include "base/memory.h"
#include "base/text.h"

// JSON holds only valid UTF-8, which a path need not be.
static json_t *masked_string(const char *text, size_t length) {
    char *copy = memcpy(memory_alloc(length + 1, 1), text, length);
    text_mask_controls(copy);
    json_t *string = json_string(copy);
    free(copy);
    return string;
}

void json_answer_print(ExitCode code, const char *data, const char *text) {
    json_t *lines = json_array();
    while (*text != '\0') {
        const size_t length = strcspn(text, "\n");
        json_array_append_new(lines, masked_string(text, length));
        text += length + (text[length] == '\n');
    }
    json_t *error = code != EXIT_OK ? json_array_get(lines, json_array_size(lines) - 1) : NULL;
    json_t *answer = json_pack("{sb si sO? so}", "ok", code == EXIT_OK, "code", (int)code, "error",
                               error, "lines", lines);
    json_object_update_missing_new(answer, json_loads(data, 0, NULL));
    json_dumpf(answer, stdout, JSON_COMPACT | JSON_REAL_PRECISION(9));
    putchar('\n');
    json_decref(answer);
}
