#include "platform/signals.h"

#include <errno.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "platform/posix/waiting.h"

enum { RETRY_MS = 1000 };

// A signal handler can reach nothing else.
static volatile sig_atomic_t stop_signal;
static volatile sig_atomic_t stop_wakeup_fd;

static sigset_t stop_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    return signals;
}

void signals_survive_failed_writes(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void signals_block(void) {
    signals_survive_failed_writes();
    // A terminal that has put the server in the background gives errors instead.
    signal(SIGTTIN, SIG_IGN);
    signal(SIGTTOU, SIG_IGN);
    sigset_t signals = stop_signals();
    sigaddset(&signals, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
}

static void note_stop_signal(int number) {
    const int saved_errno = errno;
    stop_signal = number;
    wakeup_signal(&(Wakeup){stop_wakeup_fd});
    errno = saved_errno;
}

void signals_catch(const Wakeup *wakeup) {
    stop_wakeup_fd = wakeup->fd;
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

bool signals_await_reload(const Wakeup *interrupt) {
    sigset_t hangup;
    sigemptyset(&hangup);
    sigaddset(&hangup, SIGHUP);
    // The signal is blocked, so it stays pending while there is no descriptor to read it from.
    for (;;) {
        const int fd = signalfd(-1, &hangup, SFD_CLOEXEC | SFD_NONBLOCK);
        const Readiness found = await_readable(fd, interrupt, fd >= 0 ? WAIT_FOR_EVER : RETRY_MS);
        struct signalfd_siginfo taken;
        const bool has_come = found.is_readable && read(fd, &taken, sizeof taken) > 0;
        if (fd >= 0) {
            close(fd);
        }
        if (has_come || found.is_interrupted) {
            return !found.is_interrupted;
        }
    }
}
