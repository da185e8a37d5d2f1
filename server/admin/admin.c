#include "server/admin/admin.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "platform/clock.h"
#include "platform/control.h"
#include "platform/signals.h"
#include "platform/terminal.h"
#include "server/admin/console.h"
#include "server/admin/parent.h"
#include "server/threads/worker.h"

enum {
    CLIENT_PATIENCE_MS = 2000,
    RETRY_MS = 1000,
    SOCKET_CHECK_MS = 2000,
    MOST_CLIENTS = 16,
    MOST_DISK_TASKS = 16
};

struct Admin {
    Host *host;
    TickQueue *tick_queue;
    bool exits_with_stdin, is_child;
    ControlListener *listener; // NULL if there is none
    Wakeup *closing;           // signalled once, for every client's thread
    Worker stdin_reader, socket_reader, hangup_reader;
    TaskGroup clients, disk_tasks;
};

// Keeps one byte more than a command may have, so that the console refuses a longer one whole.
typedef struct {
    char text[COMMAND_BYTES + 1];
    size_t length;
} Line;

// Returns true at the end of the line.
static bool line_add(Line *line, char byte) {
    if (byte != '\n' && byte != '\0' && line->length < COMMAND_BYTES) {
        line->text[line->length++] = byte;
    }
    return byte == '\n';
}

static CommandSource source_of(Admin *admin) {
    return (CommandSource){.tick_queue = admin->tick_queue, .disk_tasks = &admin->disk_tasks};
}

static Reply line_execute(Admin *admin, CommandSource source, Line *line) {
    line->text[line->length] = '\0';
    line->length = 0;
    return console_execute(admin->host, &source, line->text);
}

// ---- Standard input ----

static void answer_on_terminal(Admin *admin, Line *line) {
    const Reply reply = line_execute(admin, source_of(admin), line);
    if (!admin->is_child) {
        const char *verdict = reply.code == EXIT_OK ? "" : "error: ";
        terminal_write(stdout, verdict, strlen(verdict));
        terminal_write(stdout, reply.text, reply.size);
    } else if (reply.code != EXIT_OK) {
        parent_tell_refusal(reply.text);
    }
    reply_destroy(reply);
}

static void stop_with_stdin(void *context) {
    Host *host = context;
    host->stop_cause = "standard input was closed";
}

static void read_stdin(void *context) {
    Admin *admin = context;
    Line line = {0};
    char bytes[4096];
    for (size_t size = 1; size > 0;) {
        size = terminal_read(bytes, sizeof bytes, admin->stdin_reader.wakeup);
        for (size_t i = 0; i < size; i++) {
            if (line_add(&line, bytes[i])) {
                answer_on_terminal(admin, &line);
            }
        }
    }
    if (!admin->stdin_reader.stopping) {
        answer_on_terminal(admin, &line);
    }
    while (admin->exits_with_stdin && !admin->stdin_reader.stopping &&
           !tick_queue_call(admin->tick_queue, stop_with_stdin, admin->host, RETRY_MS)) {
        worker_wait(&admin->stdin_reader, RETRY_MS);
    }
}

// ---- The control socket ----

typedef struct {
    Admin *admin;
    ControlConnection *connection;
} ControlClient;

static bool has_hung_up(const void *connection) {
    return control_has_hung_up(connection);
}

// False at the deadline, or if the server is stopping.
static bool receive_line(const ControlClient *client, Line *line) {
    const int64_t deadline_us = clock_now_us() + CLIENT_PATIENCE_MS * US_PER_MS;
    for (int64_t now_us = clock_now_us(); now_us < deadline_us; now_us = clock_now_us()) {
        char bytes[4096];
        size_t size = 0;
        const ControlReading reading =
            control_read(client->connection, bytes, sizeof bytes, &size, client->admin->closing,
                         (int32_t)((deadline_us - now_us) / US_PER_MS) + 1);
        if (reading != CONTROL_READ) {
            return reading == CONTROL_ENDED && line->length > 0;
        }
        for (size_t i = 0; i < size; i++) {
            if (line_add(line, bytes[i])) {
                return true;
            }
        }
    }
    return false;
}

static void serve_client(void *context) {
    ControlClient *client = context;
    Line line = {0};
    if (receive_line(client, &line)) {
        CommandSource source = source_of(client->admin);
        source.has_given_up = has_hung_up;
        source.context = client->connection;
        source.wants_json = line.text[0] == CONTROL_WANTS_JSON;
        if (source.wants_json) {
            line.text[0] = ' ';
        }
        const Reply reply = line_execute(client->admin, source, &line);
        const char code = (char)('0' + reply.code);
        const char *data = reply.data != NULL ? reply.data : "";
        if (control_write(client->connection, &code, 1, CLIENT_PATIENCE_MS) &&
            control_write(client->connection, data, strlen(data), CLIENT_PATIENCE_MS) &&
            control_write(client->connection, "\n", 1, CLIENT_PATIENCE_MS)) {
            control_write(client->connection, reply.text, reply.size, CLIENT_PATIENCE_MS);
        }
        reply_destroy(reply);
    }
    control_close(client->connection);
    free(client);
}

static void start_serving(Admin *admin, ControlConnection *connection) {
    ControlClient *client = memory_alloc(1, sizeof *client);
    *client = (ControlClient){admin, connection};
    if (!task_group_start(&admin->clients, serve_client, client)) {
        serve_client(client); // the next ones wait in the listener's queue
    }
}

static void read_socket(void *context) {
    Admin *admin = context;
    Worker *worker = &admin->socket_reader;
    while (!worker->stopping) {
        ControlConnection *connection =
            control_accept(admin->listener, worker->wakeup, SOCKET_CHECK_MS);
        if (connection != NULL) {
            start_serving(admin, connection);
        } else if (!worker->stopping && control_restore(admin->listener)) {
            // The socket is deleted with the state folder, which the store then makes again.
            log_write(&admin->host->setup.log, LOG_WARNING,
                      "the control socket was deleted, and has been made again");
        }
    }
    control_stop_listening(admin->listener);
}

// ---- SIGHUP ----

static void read_hangups(void *context) {
    Admin *admin = context;
    const CommandSource source = source_of(admin);
    while (signals_await_reload(admin->hangup_reader.wakeup)) {
        // The command logs its own outcome.
        reply_destroy(console_execute(admin->host, &source, "reload"));
    }
}

Admin *admin_start(Host *host, TickQueue *tick_queue, const char *state_folder) {
    Admin *admin = memory_alloc(1, sizeof *admin);
    *admin = (Admin){.host = host,
                     .tick_queue = tick_queue,
                     .exits_with_stdin = host->config.exit_with_stdin,
                     .is_child = host->config.child,
                     .closing = worker_require_wakeup()};
    Error error;
    if (state_folder != NULL) {
        admin->listener = control_listen(state_folder, address_port(host->setup.address), &error);
        if (admin->listener == NULL && error.message[0] != '\0') {
            log_write(&host->setup.log, LOG_WARNING, "sortie-ctl will not work: %s", error.message);
        }
    }
    task_group_init(&admin->clients, MOST_CLIENTS);
    task_group_init(&admin->disk_tasks, MOST_DISK_TASKS);
    worker_start(&admin->stdin_reader, read_stdin, admin);
    if (admin->listener != NULL) {
        worker_start(&admin->socket_reader, read_socket, admin);
    }
    worker_start(&admin->hangup_reader, read_hangups, admin);
    return admin;
}

bool admin_stop(Admin *admin, int64_t deadline_us) {
    if (admin == NULL) {
        return true;
    }
    wakeup_signal(admin->closing);
    if (!worker_stop(&admin->socket_reader, deadline_us) ||
        !worker_stop(&admin->hangup_reader, deadline_us) ||
        !worker_stop(&admin->stdin_reader, deadline_us) ||
        !task_group_finish(&admin->clients, deadline_us) ||
        !task_group_finish(&admin->disk_tasks, deadline_us)) {
        return false;
    }
    worker_destroy(&admin->socket_reader);
    worker_destroy(&admin->hangup_reader);
    worker_destroy(&admin->stdin_reader);
    wakeup_destroy(admin->closing);
    free(admin);
    return true;
}
