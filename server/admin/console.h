// console.h: the administrator's commands, as text in and text out.
#pragma once

#include "server/host/host.h"
#include "server/threads/task_group.h"
#include "server/threads/tick_queue.h"

typedef struct {
    ExitCode code;
    char *text; // whole lines, safe for a terminal
    size_t size;
    char *data; // a JSON object on one line, only if the source wants one, and even then maybe NULL
} Reply;

void reply_destroy(Reply reply);

// What a command needs when it comes from another thread than the tick thread.
typedef struct {
    TickQueue *tick_queue;
    TaskGroup *disk_tasks;
    // Whether its sender has stopped waiting, and so has reported a failure. It may be NULL.
    bool (*has_given_up)(const void *context);
    const void *context;
    bool wants_json;
} CommandSource;

// Changes the match on the tick thread, and waits for the disk only so long. A command that fails
// for want of time never takes effect. With no `source`, all of it runs here, on the tick thread.
Reply console_execute(Host *host, const CommandSource *source, const char *line);

// What `help` says, with no server: each command's usage, and below it its indented description.
void console_list_commands(FILE *out);
