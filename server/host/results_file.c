#include "server/host/results_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "server/host/results_line.h"
#include "server/threads/worker.h"

enum { MOST_WAITING = 64, RETRY_MS = 2000 };

typedef struct {
    RoundRecord *record;
    int64_t started_unix_s;
    Path replay; // empty with none
} Entry;

struct ResultsFile {
    Path path;
    Logger log;
    Worker writer;

    Mutex *lock; // guards these three, and is never held while writing
    uint32_t first, count;
    Entry ring[MOST_WAITING];

    // The writer's own.
    size_t torn_bytes; // of the first entry's line, which are in the file already
    int64_t torn_size; // of the file, just after them
    bool is_failing;
};

static int64_t size_of(const char *path) {
    FileStatus status;
    return file_status(path, &status, &(Error){0}) && status.kind == FILE_REGULAR ? status.size : 0;
}

static bool ends_in_mid_line(const char *path) {
    FILE *stream = size_of(path) > 0 ? file_open(path, "rb") : NULL;
    if (stream == NULL) {
        return false;
    }
    const bool is_torn = fseek(stream, -1, SEEK_END) == 0 && fgetc(stream) != '\n';
    fclose(stream);
    return is_torn;
}

// Opens the file anew each time, so that it can be rotated. Leaves the cause in errno.
static bool append(ResultsFile *file, const char *line) {
    const char *path = file->path.text;
    if (size_of(path) != file->torn_size) {
        file->torn_bytes = 0;
    }
    const bool needs_newline = file->torn_bytes == 0 && ends_in_mid_line(path);
    FILE *stream = file_open(path, "ab");
    if (stream == NULL) {
        return false;
    }
    setvbuf(stream, NULL, _IONBF, 0); // so that fwrite counts what the file took
    const size_t size = strlen(line);
    if (!needs_newline || fputc('\n', stream) != EOF) {
        file->torn_bytes += fwrite(line + file->torn_bytes, 1, size - file->torn_bytes, stream);
    }
    const int write_cause = errno;
    const bool is_closed = fclose(stream) == 0;
    const bool is_whole = file->torn_bytes == size;
    const int cause = is_whole ? errno : write_cause;
    file->torn_bytes = is_whole ? 0 : file->torn_bytes;
    file->torn_size = size_of(path);
    errno = cause;
    return is_whole && is_closed;
}

static bool write_entry(ResultsFile *file, Entry entry) {
    char *line = results_line(entry.record, entry.started_unix_s,
                              entry.replay.text[0] != '\0' ? entry.replay.text : NULL);
    const bool is_written = append(file, line);
    if (!is_written && !file->is_failing) {
        log_write(&file->log, LOG_ERROR, "cannot write the results to %s: %s; trying again",
                  file->path.text, strerror(errno));
    } else if (is_written && file->is_failing) {
        log_write(&file->log, LOG_INFO, "%s takes results again", file->path.text);
    }
    file->is_failing = !is_written;
    free(line);
    return is_written;
}

// Returns how many still wait.
static uint32_t write_waiting(ResultsFile *file) {
    mutex_lock(file->lock);
    for (bool goes_on = true; goes_on && file->count > 0;) {
        const Entry entry = file->ring[file->first];
        mutex_unlock(file->lock);
        goes_on = write_entry(file, entry);
        mutex_lock(file->lock);
        if (goes_on) {
            free(entry.record);
            file->first = (file->first + 1) % MOST_WAITING;
            file->count--;
        }
    }
    const uint32_t left = file->count;
    mutex_unlock(file->lock);
    return left;
}

static void run_writer(void *context) {
    ResultsFile *file = context;
    uint32_t left = 0;
    for (bool running = true; running;) {
        running = worker_wait(&file->writer, left > 0 ? RETRY_MS : WAIT_FOR_EVER);
        left = write_waiting(file);
    }
    if (left > 0) {
        log_write(&file->log, LOG_ERROR, "the results of %u round%s never reached %s", left,
                  left == 1 ? "" : "s", file->path.text);
    }
}

ResultsFile *results_file_start(const char *path, Logger log) {
    ResultsFile *file = memory_alloc(1, sizeof *file);
    text_copy(file->path.text, sizeof file->path.text, path);
    file->log = log;
    file->lock = mutex_create();
    worker_start(&file->writer, run_writer, file);
    return file;
}

void results_file_add(ResultsFile *file, const RoundRecord *record, int64_t started_unix_s,
                      const char *replay) {
    const size_t size = round_record_bytes(record->player_count);
    Entry entry = {memcpy(memory_alloc(1, size), record, size), started_unix_s, {""}};
    text_copy(entry.replay.text, sizeof entry.replay.text, replay != NULL ? replay : "");
    mutex_lock(file->lock);
    const bool has_room = file->count < MOST_WAITING;
    if (has_room) {
        file->ring[(file->first + file->count++) % MOST_WAITING] = entry;
    }
    mutex_unlock(file->lock);
    if (!has_room) {
        free(entry.record);
        log_write(&file->log, LOG_ERROR, "this round's results are lost: %d already wait for %s",
                  MOST_WAITING, file->path.text);
    }
    worker_wake(&file->writer);
}

bool results_file_stop(ResultsFile *file, int64_t deadline_us) {
    if (file == NULL) {
        return true;
    }
    if (!worker_stop(&file->writer, deadline_us)) {
        log_write(&file->log, LOG_ERROR, "gave up waiting for %s to take the results",
                  file->path.text);
        return false;
    }
    for (uint32_t i = 0; i < file->count; i++) {
        free(file->ring[(file->first + i) % MOST_WAITING].record);
    }
    worker_destroy(&file->writer);
    mutex_destroy(file->lock);
    free(file);
    return true;
}
