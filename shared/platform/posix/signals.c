#include "server/app/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "server/threads/worker.h"

// A signal handler can reach nothing else.
static volatile sig_atomic_t stop_signal;
static volatile sig_atomic_t stop_wakeup;

void supervisor_fill_standard_streams(void) {
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
        if (fcntl(fd, F_GETFD) < 0) {
            open("/dev/null", O_RDWR); // takes the lowest free number
        }
    }
}

static sigset_t stop_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    return signals;
}

void signals_block(void) {
    // A reader that has gone, a full disk and a background terminal give errors instead.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGTTIN, SIG_IGN);
    signal(SIGTTOU, SIG_IGN);
    sigset_t signals = stop_signals();
    sigaddset(&signals, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
}

static void note_stop_signal(int number) {
    const int saved_errno = errno;
    stop_signal = number;
    wakeup_signal(stop_wakeup);
    errno = saved_errno;
}

void signals_catch(int wakeup) {
    stop_wakeup = wakeup;
    const struct sigaction action = {.sa_handler = note_stop_signal};
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGINT, &action, NULL);
    const sigset_t signals = stop_signals();
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
}

const char *signals_stop_cause(void) {
    if (stop_signal == 0) {
        return NULL;
    }
    return stop_signal == SIGINT ? "SIGINT" : "SIGTERM";
}

static long long number_from(const char *variable, long long otherwise) {
    const char *text = getenv(variable);
    return text != NULL ? strtoll(text, NULL, 10) : otherwise;
}

// A new socket each time, since systemd replaces its own when it is upgraded.
void systemd_notify(const char *message) {
    const char *path = getenv("NOTIFY_SOCKET");
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    const size_t length = path != NULL ? strlen(path) : 0;
    if (length == 0 || length >= sizeof address.sun_path) {
        return;
    }
    memcpy(address.sun_path, path, length);
    if (path[0] == '@') {
        address.sun_path[0] = '\0'; // an abstract name
    }
    const int fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (fd >= 0) {
        sendto(fd, message, strlen(message), MSG_NOSIGNAL, (const struct sockaddr *)&address,
               (socklen_t)(offsetof(struct sockaddr_un, sun_path) + length));
        close(fd);
    }
}

Watchdog watchdog_from_environment(void) {
    const bool is_for_us = number_from("WATCHDOG_PID", getpid()) == getpid();
    const int64_t timeout_us = is_for_us ? number_from("WATCHDOG_USEC", 0) : 0;
    return (Watchdog){.interval_us = timeout_us / 3, .due_us = timeout_us > 0 ? 0 : INT64_MAX};
}

void watchdog_feed(Watchdog *watchdog, int64_t now_us) {
    if (now_us >= watchdog->due_us) {
        watchdog->due_us = now_us + watchdog->interval_us;
        systemd_notify("WATCHDOG=1");
    }
}
