// For LD_PRELOAD: a system whose date can be set and whose socket buffers are capped, without root.
//
//   FAULTY_CLOCK    a file whose modification time, in seconds since 1970, is added to the date
//   FAULTY_RCVBUF   stands in for net.core.rmem_max
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

// The C library gives these parameters reserved names.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

int clock_gettime(clockid_t clock, struct timespec *now) {
    const int result = (int)syscall(SYS_clock_gettime, clock, now);
    const char *path = getenv("FAULTY_CLOCK");
    struct stat file;
    if (clock == CLOCK_REALTIME && path != NULL && stat(path, &file) == 0) {
        now->tv_sec += file.st_mtime;
    }
    return result;
}

int gettimeofday(struct timeval *restrict now, void *restrict zone) {
    (void)zone;
    struct timespec exact;
    const int result = clock_gettime(CLOCK_REALTIME, &exact);
    *now = (struct timeval){exact.tv_sec, exact.tv_nsec / 1000};
    return result;
}

time_t time(time_t *out) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (out != NULL) {
        *out = now.tv_sec;
    }
    return now.tv_sec;
}

int setsockopt(int fd, int level, int name, const void *value, socklen_t size) {
    const char *cap = getenv("FAULTY_RCVBUF");
    const int capped = cap != NULL ? (int)strtol(cap, NULL, 10) : 0;
    const int is_capped = level == SOL_SOCKET && name == SO_RCVBUF && capped > 0;
    return (int)syscall(SYS_setsockopt, fd, level, name, is_capped ? &capped : value, size);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
