// For LD_PRELOAD into a sanitized program: keeps the bytes of heap in use in the file HEAP_PROBE.
// Resident memory cannot tell a leak from what the sanitizer's allocator keeps for itself.
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl*,readability-identifier-naming)
size_t __sanitizer_get_current_allocated_bytes(void);

static void *keep_writing(void *path) {
    const int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    char line[32];
    size_t size = 0;
    do {
        usleep(200000);
        size = (size_t)snprintf(line, sizeof line, "%20zu\n",
                                __sanitizer_get_current_allocated_bytes());
    } while (pwrite(fd, line, size, 0) > 0);
    return NULL;
}

// Signals are for the program's own threads.
__attribute__((constructor)) static void start(void) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t thread;
    pthread_create(&thread, NULL, keep_writing, getenv("HEAP_PROBE"));
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}
