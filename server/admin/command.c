#include "server/admin/command.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/duration.h"
#include "base/text.h"
#include "server/host/status.h"

static PRINTF_LIKE(3, 0) void add_line(Command *command, bool is_logged, const char *format,
                                       va_list arguments) {
    char line[COMMAND_BYTES];
    vsnprintf(line, sizeof line, format, arguments);
    text_mask_controls(line);
    fprintf(command->out, "%s\n", line);
    if (is_logged) {
        log_write(&command->host->setup.log, LOG_INFO, "console: %s", line);
    }
}

ExitCode command_reply(Command *command, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_line(command, (command->spec->flags & COMMAND_LOGGED) != 0, format, arguments);
    va_end(arguments);
    return EXIT_OK;
}

void command_print(Command *command, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_line(command, false, format, arguments);
    va_end(arguments);
}

json_t *command_json_list(Command *command, const char *name) {
    if (command->data == NULL) {
        return NULL;
    }
    json_object_set_new(command->data, name, json_array());
    return json_object_get(command->data, name);
}

// The row is packed even with no list, since that releases the values that it was handed.
void command_json_row(json_t *list, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_array_append_new(list, json_vpack_ex(NULL, 0, format, arguments));
    va_end(arguments);
}

void command_add_status(Command *command, const char *field) {
    if (command->data == NULL) {
        return;
    }
    Status *status = status_create(command->host);
    json_t *document = status_json(status);
    if (field != NULL) {
        json_object_set(command->data, field, json_object_get(document, field));
    } else {
        json_object_update(command->data, document);
    }
    json_decref(document);
    free(status);
}

json_t *command_json_expiry(Term term) {
    return term.expires_unix_s == TERM_FOR_EVER ? json_null() : json_integer(term.expires_unix_s);
}

ExitCode command_misused(Command *command) {
    const CommandSpec *spec = command->spec;
    error_set(&command->error, "usage: %s%s%s", spec->name, spec->arguments[0] != '\0' ? " " : "",
              spec->arguments);
    return EXIT_BAD_USAGE;
}

bool command_take_switch(Command *command, bool *value) {
    const OptionSpec spec = {command->spec->name, OPTION_BOOL, .size = sizeof *value};
    const Word word = words_rest(&command->cursor);
    if (word.text[0] != '\0' && !option_parse(&spec, value, word.text, &command->error)) {
        command_misused(command);
        return false;
    }
    return true;
}

// A number alone is minutes.
bool command_take_term(Command *command, int64_t *seconds) {
    const char *after = command->cursor;
    const Word word = words_next(&after);
    *seconds = TERM_FOR_EVER;
    if (!isdigit((unsigned char)word.text[word.text[0] == '-'])) {
        command->cursor = text_matches(word.text, "forever") ? after : command->cursor;
        return true;
    }
    // "2 hours" would otherwise be two minutes, for the reason "hours".
    const bool has_unit = isalpha((unsigned char)word.text[strlen(word.text) - 1]);
    double minutes = 0;
    if ((has_unit || words_ended(after)) && duration_parse(word.text, 60, &minutes) &&
        minutes * 60 >= 0.5 && minutes * 60 <= LONGEST_TERM_S) {
        *seconds = llround(minutes * 60);
        command->cursor = after;
        return true;
    }
    return error_set(&command->error,
                     "the term must be like 30s, 10m, 2h or 7d, up to ten years, or forever; not "
                     "'%.64s'",
                     word.text);
}
