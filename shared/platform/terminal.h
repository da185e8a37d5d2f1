// terminal.h: the standard streams, whether they lead to a terminal, a pipe or a file.
#pragma once

#include <stdio.h>

#include "platform/wakeup.h"

// Waits for bytes on standard input. Returns 0 at its end, or if interrupted.
size_t terminal_read(char *bytes, size_t capacity, const Wakeup *interrupt);
// Writes it all, past the stream's buffer and lock, so that a thread that is stuck here holds up
// neither other threads nor the program's exit.
void terminal_write(FILE *stream, const char *bytes, size_t size);
