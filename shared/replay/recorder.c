#include "replay/recorder.h"

#include <stdlib.h>

#include "base/memory.h"
#include "platform/clock.h"
#include "platform/thread.h"
#include "replay/growing_file.h"
#include "replay/writer.h"

// Frames wake nobody: the thread comes for them this often, and ends the chunk once they stop.
enum { COLLECT_US = 200 * US_PER_MS, IDLE_US = US_PER_S, LONG_SLEEP_S = 3600 };
// Frames may fill only a part of the queue, so that a round's beginning and end find room.
enum { QUEUE_BYTES = 32 << 20, QUEUE_FRAME_BYTES = 28 << 20, ALIGNMENT = 8 };

typedef enum { JOB_BEGIN, JOB_FRAME, JOB_RESULTS, JOB_KEEP, JOB_END } JobKind;

// Its bytes follow it in the queue.
typedef struct {
    JobKind kind;
    uint32_t beats; // of a frame; for a beginning, in a second
    uint32_t round;
    bool keeps_seats;
    uint32_t counts[TABLE_COUNT];
    char *(*format)(const void *facts, const char *path);
    size_t size;
} Job;

struct Recorder {
    Shelf shelf;
    Logger log;
    Thread *thread;

    // The caller's own.
    Path path; // empty between rounds
    uint32_t round;
    uint64_t dropped_frames;

    Mutex *lock; // guards these, and is never held while writing
    uint8_t *queue;
    size_t queued_bytes;
    bool is_asleep, is_stopping, has_stopped;
    uint32_t keeping_round;
    Keeping keeping;

    // The thread's own.
    uint8_t *batch;
    ReplayWriter *writer;
    GrowingFile file;
    Bytes blocks;
};

static size_t aligned(size_t size) {
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static size_t table_bytes(const Job *job, ReplayTable table) {
    return job->counts[table] * table_specs[table].row_size;
}

static void write_blocks(Recorder *recorder) {
    growing_file_append(&recorder->file, &recorder->blocks);
    recorder->blocks.size = 0;
}

static void flush(Recorder *recorder) {
    if (recorder->writer != NULL) {
        replay_writer_flush(recorder->writer, &recorder->blocks);
        write_blocks(recorder);
    }
}

static void end_file(Recorder *recorder) {
    flush(recorder);
    replay_writer_destroy(recorder->writer);
    recorder->writer = NULL;
}

static void begin_file(Recorder *recorder, const Job *job, uint8_t *bytes) {
    end_file(recorder);
    Bytes opening = {0};
    replay_write_opening(&opening, &(Bytes){bytes + sizeof(Path), job->size - sizeof(Path), 0});
    growing_file_begin(&recorder->file, (const Path *)bytes, opening);
    recorder->writer = replay_writer_create(job->beats);
}

static void write_frame(Recorder *recorder, const Job *job, const uint8_t *bytes) {
    FrameRows rows;
    for (ReplayTable table = 0; table < TABLE_COUNT; table++) {
        rows.rows[table] = table == TABLE_SEATS && job->keeps_seats ? NULL : bytes;
        rows.counts[table] = job->counts[table];
        bytes += aligned(table_bytes(job, table));
    }
    replay_writer_add(recorder->writer, &rows, job->beats, &recorder->blocks);
    write_blocks(recorder);
}

static void write_results(Recorder *recorder, const Job *job, const uint8_t *facts) {
    char *line = job->format(facts, recorder->file.path.text);
    flush(recorder);
    replay_write_results(&recorder->blocks, line);
    write_blocks(recorder);
    free(line);
}

static void keep_file(Recorder *recorder, const Job *job) {
    flush(recorder);
    Error error;
    const bool is_kept = shelf_keep(&recorder->shelf, &recorder->file.path, &error);
    if (!is_kept) {
        log_write(&recorder->log, LOG_ERROR, "cannot keep the replay: %s", error.message);
    }
    mutex_lock(recorder->lock);
    if (recorder->keeping_round == job->round) {
        recorder->keeping = is_kept ? KEEPING_DONE : KEEPING_FAILED;
    }
    mutex_unlock(recorder->lock);
}

static void do_batch(Recorder *recorder, size_t size) {
    for (uint8_t *next = recorder->batch; next < recorder->batch + size;) {
        const Job *job = (const void *)next;
        uint8_t *bytes = next + aligned(sizeof *job);
        next = bytes + aligned(job->size);
        if (job->kind == JOB_BEGIN) {
            begin_file(recorder, job, bytes);
        } else if (job->kind == JOB_FRAME && !recorder->file.is_full) {
            write_frame(recorder, job, bytes);
        } else if (job->kind == JOB_RESULTS) {
            write_results(recorder, job, bytes);
        } else if (job->kind == JOB_KEEP) {
            keep_file(recorder, job);
        } else if (job->kind == JOB_END) {
            end_file(recorder);
        }
    }
}

// Waits, and then swaps the queue for the batch. Returns its size.
static size_t collect(Recorder *recorder, bool sleeps, bool *is_last) {
    mutex_lock(recorder->lock);
    recorder->is_asleep = sleeps && recorder->queued_bytes == 0;
    if (!recorder->is_stopping && recorder->queued_bytes < QUEUE_BYTES / 8) {
        const int64_t wait_us = recorder->is_asleep ? (int64_t)LONG_SLEEP_S * US_PER_S : COLLECT_US;
        mutex_wait_until(recorder->lock, clock_now_us() + wait_us);
    }
    uint8_t *const batch = recorder->queue;
    const size_t size = recorder->queued_bytes;
    recorder->queue = recorder->batch;
    recorder->batch = batch;
    recorder->queued_bytes = 0;
    recorder->is_asleep = false;
    *is_last = recorder->is_stopping;
    mutex_unlock(recorder->lock);
    return size;
}

static void run(void *context) {
    Recorder *recorder = context;
    int64_t busy_us = clock_now_us();
    for (bool is_last = false; !is_last;) {
        const bool is_idle = clock_now_us() - busy_us > IDLE_US;
        if (is_idle) {
            flush(recorder);
        }
        const size_t size = collect(recorder, is_idle, &is_last);
        do_batch(recorder, size);
        busy_us = size > 0 ? clock_now_us() : busy_us;
    }
    end_file(recorder);
    mutex_lock(recorder->lock);
    recorder->has_stopped = true;
    mutex_notify_all(recorder->lock);
    mutex_unlock(recorder->lock);
}

static void destroy(Recorder *recorder) {
    mutex_destroy(recorder->lock);
    free(recorder->queue);
    free(recorder->batch);
    free(recorder->blocks.data);
    free(recorder->file.opening.data);
    free(recorder);
}

Recorder *recorder_start(const Shelf *shelf, Logger log, Error *error) {
    Recorder *recorder = memory_alloc(1, sizeof *recorder);
    recorder->shelf = *shelf;
    recorder->log = recorder->file.log = log;
    recorder->file.shelf = &recorder->shelf;
    recorder->lock = mutex_create();
    recorder->queue = memory_reserve(QUEUE_BYTES, 1);
    recorder->batch = memory_reserve(QUEUE_BYTES, 1);
    recorder->thread = thread_start(run, recorder, error);
    if (recorder->thread == NULL) {
        destroy(recorder);
        return NULL;
    }
    return recorder;
}

static void report_drops(Recorder *recorder) {
    if (recorder->dropped_frames > 0) {
        log_write(&recorder->log, LOG_WARNING,
                  "%s lacks %llu frames, for which the disk was too slow", recorder->path.text,
                  (unsigned long long)recorder->dropped_frames);
    }
    recorder->dropped_frames = 0;
}

bool recorder_stop(Recorder *recorder, int64_t deadline_us) {
    if (recorder == NULL) {
        return true;
    }
    report_drops(recorder);
    mutex_lock(recorder->lock);
    recorder->is_stopping = true;
    mutex_notify_all(recorder->lock);
    while (!recorder->has_stopped && mutex_wait_until(recorder->lock, deadline_us)) {
    }
    const bool has_stopped = recorder->has_stopped;
    mutex_unlock(recorder->lock);
    if (!has_stopped) {
        log_write(&recorder->log, LOG_ERROR, "gave up waiting for %s to take the last replay",
                  recorder->shelf.folder.text);
        thread_detach(recorder->thread);
        return false;
    }
    thread_join(recorder->thread);
    destroy(recorder);
    return true;
}

// Returns where its bytes go, with the lock held until finish_job; or NULL if there is no room.
static uint8_t *begin_job(Recorder *recorder, Job job) {
    const size_t size = aligned(sizeof job) + aligned(job.size);
    mutex_lock(recorder->lock);
    if (recorder->queued_bytes + size > (job.kind == JOB_FRAME ? QUEUE_FRAME_BYTES : QUEUE_BYTES)) {
        mutex_unlock(recorder->lock);
        return NULL;
    }
    uint8_t *at = recorder->queue + recorder->queued_bytes;
    recorder->queued_bytes += size;
    memcpy(at, &job, sizeof job);
    return at + aligned(sizeof job);
}

static void finish_job(Recorder *recorder, bool is_urgent) {
    if (is_urgent || recorder->is_asleep) {
        mutex_notify_all(recorder->lock);
    }
    mutex_unlock(recorder->lock);
}

static bool add_job(Recorder *recorder, Job job, const void *bytes) {
    uint8_t *at = recorder->path.text[0] != '\0' ? begin_job(recorder, job) : NULL;
    if (at == NULL) {
        return false;
    }
    if (bytes != NULL) {
        memcpy(at, bytes, job.size);
    }
    finish_job(recorder, true);
    return true;
}

void recorder_begin(Recorder *recorder, const ReplayAbout *about, const Arena *arena) {
    report_drops(recorder);
    recorder->path = shelf_new_path(&recorder->shelf, ++recorder->round, arena);
    Bytes bytes = {0};
    bytes_append(&bytes, &recorder->path, sizeof recorder->path);
    replay_header_write(&bytes, about, arena);
    if (!add_job(recorder, (Job){JOB_BEGIN, about->clock_hz, .size = bytes.size}, bytes.data)) {
        log_write(&recorder->log, LOG_ERROR, "this round is not recorded: %s is too slow",
                  recorder->shelf.folder.text);
        recorder->path.text[0] = '\0';
    }
    free(bytes.data);
}

void recorder_end(Recorder *recorder) {
    report_drops(recorder);
    add_job(recorder, (Job){.kind = JOB_END}, NULL);
    recorder->path.text[0] = '\0';
}

const char *recorder_path(const Recorder *recorder) {
    return recorder->path.text[0] != '\0' ? recorder->path.text : NULL;
}

bool recorder_add(Recorder *recorder, const ReplayFrame *frame, uint32_t beats) {
    if (recorder_path(recorder) == NULL) {
        return false;
    }
    const FrameRows rows = frame_rows(frame);
    Job job = {.kind = JOB_FRAME, .beats = beats, .keeps_seats = frame->keeps_seats};
    for (ReplayTable table = 0; table < TABLE_COUNT; table++) {
        job.counts[table] = rows.counts[table];
        job.size += aligned(table_bytes(&job, table));
    }
    uint8_t *at = begin_job(recorder, job);
    if (at == NULL) {
        if (recorder->dropped_frames++ == 0) {
            log_write(&recorder->log, LOG_WARNING, "the disk is too slow for %s; play goes on",
                      recorder->path.text);
        }
        return false;
    }
    for (ReplayTable table = 0; table < TABLE_COUNT; table++) {
        if (job.counts[table] > 0) {
            memcpy(at, rows.rows[table], table_bytes(&job, table));
            at += aligned(table_bytes(&job, table));
        }
    }
    finish_job(recorder, false);
    return true;
}

void recorder_add_results(Recorder *recorder, char *(*format)(const void *facts, const char *path),
                          const void *facts, size_t size) {
    add_job(recorder, (Job){.kind = JOB_RESULTS, .format = format, .size = size}, facts);
}

static void set_keeping(Recorder *recorder, Keeping keeping) {
    mutex_lock(recorder->lock);
    recorder->keeping_round = recorder->round;
    recorder->keeping = keeping;
    mutex_unlock(recorder->lock);
}

void recorder_keep(Recorder *recorder) {
    set_keeping(recorder, KEEPING_ASKED);
    if (!add_job(recorder, (Job){.kind = JOB_KEEP, .round = recorder->round}, NULL)) {
        set_keeping(recorder, KEEPING_FAILED);
    }
}

Keeping recorder_keeping(const Recorder *recorder) {
    mutex_lock(recorder->lock);
    const Keeping keeping =
        recorder->keeping_round == recorder->round ? recorder->keeping : KEEPING_UNASKED;
    mutex_unlock(recorder->lock);
    return keeping;
}
