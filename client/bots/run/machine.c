#include "client/bots/run/machine.h"

#include <inttypes.h>
#include <malloc.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <time.h>

#include "platform/clock.h"

static atomic_bool stop_requested;

uint32_t machine_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (uint32_t)CPU_COUNT(&cores) : 1;
}

static int64_t read_clock_us(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * US_PER_S + now.tv_nsec / 1000;
}

int64_t machine_own_cpu_us(void) {
    return read_clock_us(CLOCK_PROCESS_CPUTIME_ID);
}

double machine_unix_s(void) {
    return (double)read_clock_us(CLOCK_REALTIME) / US_PER_S;
}

bool machine_allow_files(uint64_t needed, Error *error) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
    }
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= needed) {
        return true;
    }
    return error_set(error,
                     "this run needs %" PRIu64 " open files, and the system allows %" PRIu64
                     "; raise that with `sudo prlimit --pid $$ --nofile=%" PRIu64
                     "` (LimitNOFILE= in a service; ulimit -n shows it), or use fewer bots",
                     needed, (uint64_t)limit.rlim_cur, needed);
}

// A client reserves large blocks and touches little of them. Once one is freed, glibc would carve
// the next from pages that are already resident; a fixed threshold has it map fresh ones.
void machine_tune_allocator(void) {
#ifdef M_MMAP_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, 128 << 10);
#endif
}

static void request_stop(int signal_number) {
    (void)signal_number;
    stop_requested = true;
}

void machine_catch_signals(void) {
    const struct sigaction stop = {.sa_handler = request_stop, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &stop, NULL);
    sigaction(SIGTERM, &stop, NULL);
    // Under nohup, a run must outlive its terminal.
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) {
        sigaction(SIGHUP, &stop, NULL);
    }
    signal(SIGPIPE, SIG_IGN);
}

bool machine_stop_requested(void) {
    return stop_requested;
}
