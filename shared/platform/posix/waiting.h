// waiting.h: what the files here share to wait on descriptors.
#pragma once

#include "platform/wakeup.h"

struct Wakeup {
    int fd; // readable while signalled
};

typedef struct {
    bool is_readable, is_interrupted;
} Readiness;

// `fd` may be -1, and `interrupt` NULL. Both answers are false at the timeout.
Readiness await_readable(int fd, const Wakeup *interrupt, int32_t timeout_ms);
// A non-blocking descriptor is given up on once it has taken nothing for `patience_ms`.
bool write_fully(int fd, const char *bytes, size_t size, int32_t patience_ms);

static inline struct timespec timespec_from_us(int64_t us) {
    return (struct timespec){(time_t)(us / US_PER_S), (long)(us % US_PER_S * 1000)};
}
