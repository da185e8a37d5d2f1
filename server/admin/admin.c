#include "server/admin/admin.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "server/admin/console.h"
#include "server/admin/parent.h"
#include "server/control/control_socket.h"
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
    char folder[PATH_BYTES];
    uint16_t port; // in the socket's name
    int listener, hangups;
    int closing; // a wakeup, signalled once for every client's thread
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
        write_fully(STDOUT_FILENO, verdict, strlen(verdict), WAIT_FOR_EVER);
        write_fully(STDOUT_FILENO, reply.text, reply.size, WAIT_FOR_EVER);
    } else if (reply.code != EXIT_OK) {
        parent_tell_refusal(reply.text);
    }
    free(reply.text);
}

static bool is_in_background(void) {
    const pid_t foreground = tcgetpgrp(STDIN_FILENO);
    return foreground >= 0 && foreground != getpgrp();
}

static void stop_with_stdin(void *context) {
    Host *host = context;
    host->stop_cause = "standard input was closed";
}

static void read_stdin(void *context) {
    Admin *admin = context;
    Line line = {0};
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    while (worker_wait(&admin->stdin_reader, &input, 1, WAIT_FOR_EVER)) {
        if (input.revents == 0) {
            continue;
        }
        char bytes[4096];
        const ssize_t size = read(STDIN_FILENO, bytes, sizeof bytes);
        const int cause = size < 0 ? errno : 0;
        for (ssize_t i = 0; i < size; i++) {
            if (line_add(&line, bytes[i])) {
                answer_on_terminal(admin, &line);
            }
        }
        if (cause == EIO && is_in_background()) {
            // What was typed is for the shell. The console works again after `fg`.
            worker_wait(&admin->stdin_reader, NULL, 0, RETRY_MS);
        } else if (size <= 0 && cause != EAGAIN && cause != EINTR) {
            answer_on_terminal(admin, &line);
            break;
        }
    }
    while (admin->exits_with_stdin && !admin->stdin_reader.stopping &&
           !tick_queue_call(admin->tick_queue, stop_with_stdin, admin->host, RETRY_MS)) {
        worker_wait(&admin->stdin_reader, NULL, 0, RETRY_MS);
    }
}

// ---- The control socket ----

// The socket's mode already says this, but anyone who may write to the folder could change it.
static bool peer_is_owner(int client) {
    struct ucred peer;
    socklen_t size = sizeof peer;
    return getsockopt(client, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
           (peer.uid == geteuid() || peer.uid == 0);
}

typedef struct {
    Admin *admin;
    int socket;
} ControlClient;

// False at the deadline, or if the server is stopping.
static bool await_input(const ControlClient *client, int64_t deadline_us) {
    struct pollfd watched[] = {{.fd = client->socket, .events = POLLIN},
                               {.fd = client->admin->closing, .events = POLLIN}};
    const int64_t left_us = deadline_us - clock_now_us();
    return left_us > 0 && poll(watched, COUNT_OF(watched), (int)(left_us / US_PER_MS) + 1) != 0 &&
           watched[1].revents == 0;
}

// Not if it has only shut down its sending half.
static bool has_hung_up(const void *context) {
    const ControlClient *client = context;
    struct pollfd watched = {.fd = client->socket};
    return poll(&watched, 1, 0) > 0;
}

static bool receive_line(const ControlClient *client, Line *line) {
    const int64_t deadline_us = clock_now_us() + CLIENT_PATIENCE_MS * US_PER_MS;
    while (await_input(client, deadline_us)) {
        char bytes[4096];
        const ssize_t size = read(client->socket, bytes, sizeof bytes);
        if (size == 0 || (size < 0 && errno != EAGAIN)) {
            return size == 0 && line->length > 0;
        }
        for (ssize_t i = 0; i < size; i++) {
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
    if (peer_is_owner(client->socket) && receive_line(client, &line)) {
        CommandSource source = source_of(client->admin);
        source.has_given_up = has_hung_up;
        source.context = client;
        const Reply reply = line_execute(client->admin, source, &line);
        const char header[] = {(char)('0' + reply.code), '\n'};
        if (write_fully(client->socket, header, sizeof header, CLIENT_PATIENCE_MS)) {
            write_fully(client->socket, reply.text, reply.size, CLIENT_PATIENCE_MS);
        }
        free(reply.text);
    }
    close(client->socket);
    free(client);
}

static void accept_client(Admin *admin) {
    const int accepted = accept4(admin->listener, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
    if (accepted < 0) {
        // Out of descriptors, the listener stays readable.
        worker_wait(&admin->socket_reader, NULL, 0, errno == EAGAIN ? 0 : RETRY_MS);
        return;
    }
    ControlClient *client = memory_alloc(1, sizeof *client);
    *client = (ControlClient){admin, accepted};
    if (!task_group_start(&admin->clients, serve_client, client)) {
        serve_client(client); // the next ones wait in the listener's queue
    }
}

// The socket is deleted with the state folder, which the store then makes again.
static void replace_lost_socket(Admin *admin) {
    if (admin->listener < 0 || control_socket_exists(admin->folder, admin->port)) {
        return;
    }
    Error error;
    const int listener = control_socket_listen(admin->folder, admin->port, &error);
    if (listener >= 0) {
        close(admin->listener);
        admin->listener = listener;
        log_write(&admin->host->setup.log, LOG_WARNING,
                  "the control socket was deleted, and has been made again");
    }
}

static void read_socket(void *context) {
    Admin *admin = context;
    struct pollfd watched = {.fd = admin->listener, .events = POLLIN};
    while (worker_wait(&admin->socket_reader, &watched, 1, SOCKET_CHECK_MS)) {
        if (watched.revents != 0) {
            accept_client(admin);
        } else {
            replace_lost_socket(admin);
            watched.fd = admin->listener;
        }
    }
    if (admin->listener >= 0) {
        control_socket_remove(admin->folder, admin->port);
    }
}

// ---- SIGHUP ----

static void read_hangups(void *context) {
    Admin *admin = context;
    const CommandSource source = source_of(admin);
    struct pollfd watched = {.fd = admin->hangups, .events = POLLIN};
    while (worker_wait(&admin->hangup_reader, &watched, 1, WAIT_FOR_EVER)) {
        struct signalfd_siginfo hangup;
        if (watched.revents != 0 && read(admin->hangups, &hangup, sizeof hangup) > 0) {
            // The command logs its own outcome.
            free(console_execute(admin->host, &source, "reload").text);
        }
    }
}

Admin *admin_start(Host *host, TickQueue *tick_queue, const char *state_folder) {
    sigset_t hangup;
    sigemptyset(&hangup);
    sigaddset(&hangup, SIGHUP);
    Admin *admin = memory_alloc(1, sizeof *admin);
    *admin = (Admin){.host = host,
                     .tick_queue = tick_queue,
                     .exits_with_stdin = host->config.exit_with_stdin,
                     .is_child = host->config.child,
                     .port = address_port(host->setup.address),
                     .listener = -1,
                     .closing = wakeup_create(),
                     .hangups = signalfd(-1, &hangup, SFD_CLOEXEC | SFD_NONBLOCK)};
    Error error;
    if (state_folder != NULL) {
        text_copy(admin->folder, sizeof admin->folder, state_folder);
        admin->listener = control_socket_listen(state_folder, admin->port, &error);
        if (admin->listener < 0) {
            log_write(&host->setup.log, LOG_WARNING, "sortie-ctl will not work: %s", error.message);
        }
    }
    task_group_init(&admin->clients, MOST_CLIENTS);
    task_group_init(&admin->disk_tasks, MOST_DISK_TASKS);
    worker_start(&admin->stdin_reader, read_stdin, admin);
    worker_start(&admin->socket_reader, read_socket, admin);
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
    if (admin->listener >= 0) {
        close(admin->listener);
    }
    close(admin->hangups);
    close(admin->closing);
    free(admin);
    return true;
}
