// A page has no signals, environment or user, and cannot start other programs.
#include "platform/program.h"

#include "platform/child.h"
#include "platform/signals.h"

void signals_survive_failed_writes(void) {
}

const char *program_variable(const char *name) {
    (void)name;
    return NULL;
}

const char *program_user_name(void) {
    return "";
}

Child *child_start(const char *const *arguments, const char *variable, Error *error) {
    (void)variable;
    error_set(error, "a browser cannot run %s", arguments[0]);
    return NULL;
}

bool child_read_line(Child *child, ChildStream stream, char line[CHILD_LINE_BYTES]) {
    (void)child, (void)stream;
    line[0] = '\0';
    return false;
}

bool child_write_line(Child *child, const char *line) {
    (void)child, (void)line;
    return false;
}

bool child_has_ended(Child *child, int *exit_code) {
    (void)child;
    *exit_code = 1;
    return true;
}

void child_stop(Child *child) {
    (void)child;
}
