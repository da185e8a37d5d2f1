// child.h: runs another program, and exchanges lines of text with it.
#pragma once

#include "base/error.h"

typedef struct Child Child;
typedef enum { CHILD_STDOUT, CHILD_STDERR, CHILD_STREAM_COUNT } ChildStream;
enum { CHILD_LINE_BYTES = 2048 };

// Runs arguments[0] from beside our own executable, else, on POSIX, from PATH. The list ends with
// NULL. `variable` is NAME=VALUE for its environment, or NULL.
Child *child_start(const char *const *arguments, const char *variable, Error *error);
// Never blocks. False if no whole line is waiting.
bool child_read_line(Child *child, ChildStream stream, char line[CHILD_LINE_BYTES]);
// Never blocks. False if the child is gone or is not reading.
bool child_write_line(Child *child, const char *line);
// Never blocks. Death by a signal gives 128 plus its number.
bool child_has_ended(Child *child, int *exit_code);
// Closes its stdin and waits for it to end; one that lingers is killed. Safe on NULL.
void child_stop(Child *child);
