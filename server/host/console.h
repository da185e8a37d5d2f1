// console.h: the administrator's commands, as text in and text out.
#pragma once

#include "server/host/host.h"
#include "server/host/tick_queue.h"

typedef struct {
    ExitCode code;
    char *text; // whole lines, safe for a terminal; the caller frees it
    size_t size;
} Reply;

// Does whatever may wait for the disk on this thread, and hands the rest to the tick thread. With
// no `tick_queue`, this must be the tick thread.
Reply console_execute(Host *host, TickQueue *tick_queue, const char *line);
