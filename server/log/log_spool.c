#include "server/log/log_spool.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "platform/clock.h"
#include "platform/terminal.h"
#include "server/log/log_limit.h"
#include "server/threads/worker.h"

enum { SPOOL_BYTES = 256 << 10, DROP_NOTICE_INTERVAL_MS = 10000 };

struct LogSpool {
    FILE *stream;
    Worker writer;
    atomic_uint_fast64_t dropped;

    Mutex *lock; // guards what follows, and is never held while writing
    LogLimit limit;
    bool has_new_drops;
    size_t size;
    char bytes[SPOOL_BYTES]; // others only append, so the writer reads the front without the lock
};

static void append_line(void *context, const char *line) {
    LogSpool *spool = context;
    const size_t size = strlen(line);
    mutex_lock(spool->lock);
    bool wakes_writer = false;
    if (spool->size + size <= SPOOL_BYTES &&
        log_limit_allows(&spool->limit, line, clock_now_us())) {
        wakes_writer = spool->size == 0;
        memcpy(spool->bytes + spool->size, line, size);
        spool->size += size;
    } else {
        wakes_writer = !spool->has_new_drops;
        spool->has_new_drops = true;
        spool->dropped++;
    }
    mutex_unlock(spool->lock);
    if (wakes_writer) {
        worker_wake(&spool->writer);
    }
}

static void write_line(void *context, const char *line) {
    const LogSpool *spool = context;
    terminal_write(spool->stream, line, strlen(line));
}

static void write_spooled(LogSpool *spool) {
    mutex_lock(spool->lock);
    while (spool->size > 0) {
        const size_t taken = spool->size;
        mutex_unlock(spool->lock);
        terminal_write(spool->stream, spool->bytes, taken);
        mutex_lock(spool->lock);
        spool->size -= taken;
        memmove(spool->bytes, spool->bytes + taken, spool->size);
    }
    mutex_unlock(spool->lock);
}

// Returns the total that has now been mentioned.
static uint64_t mention_drops(LogSpool *spool, uint64_t mentioned) {
    mutex_lock(spool->lock);
    spool->has_new_drops = false;
    const uint64_t dropped = spool->dropped;
    mutex_unlock(spool->lock);
    log_write(&(Logger){.write = write_line, .context = spool}, LOG_WARNING,
              "left %" PRIu64 " lines out of the log: they came too fast, or it was not being read",
              dropped - mentioned);
    return dropped;
}

static void run_writer(void *context) {
    LogSpool *spool = context;
    uint64_t mentioned = 0;
    int64_t next_notice_us = 0;
    for (bool running = true; running;) {
        running = worker_wait(&spool->writer,
                              spool->dropped > mentioned ? DROP_NOTICE_INTERVAL_MS : WAIT_FOR_EVER);
        write_spooled(spool);
        if (spool->dropped > mentioned && (!running || clock_now_us() >= next_notice_us)) {
            mentioned = mention_drops(spool, mentioned);
            next_notice_us = clock_now_us() + DROP_NOTICE_INTERVAL_MS * US_PER_MS;
        }
    }
}

LogSpool *log_spool_create(FILE *stream) {
    LogSpool *spool = memory_alloc(1, sizeof *spool);
    spool->stream = stream;
    spool->lock = mutex_create();
    worker_start(&spool->writer, run_writer, spool);
    return spool;
}

bool log_spool_stop(LogSpool *spool, int64_t deadline_us) {
    return worker_stop(&spool->writer, deadline_us);
}

void log_spool_destroy(LogSpool *spool) {
    worker_destroy(&spool->writer);
    mutex_destroy(spool->lock);
    free(spool);
}

Logger log_spool_logger(LogSpool *spool, LogLevel threshold) {
    return (Logger){.write = append_line, .context = spool, .threshold = threshold};
}

uint64_t log_spool_dropped(const LogSpool *spool) {
    return spool->dropped;
}
