#include "replay/reader.h"

#include <errno.h>
#include <stdlib.h>

#include "base/memory.h"
#include "platform/file.h"
#include "replay/block.h"
#include "replay/chunk.h"

// When the index or the timeline fills, it drops to half its detail.
enum { INDEX_SIZE = 1024, TIMELINE_SIZE = 4096, MAX_BLOCKS = 1 << 18, MAX_DAMAGED_RUN = 16 };

typedef struct {
    long offset;
    BlockHead head;
} Place;

struct Replay {
    FILE *file;
    ReplayHeader header;
    const char *flaw;
    long results_offset; // 0 with none
    uint32_t chunk_count, index_count, index_stride;
    Place index[INDEX_SIZE];
    Place last;
    uint64_t beats_per_mark;
    uint8_t marks[TIMELINE_SIZE];
    Place loaded; // its offset is 0 with none
    Chunk chunk;
};

static uint32_t end_of(const Place *place) {
    return place->head.start + place->head.length;
}

static void add_marks(Replay *replay, const BlockHead *head) {
    while ((head->start + head->length) / replay->beats_per_mark >= TIMELINE_SIZE) {
        for (size_t i = 0; i < TIMELINE_SIZE; i++) {
            replay->marks[i] =
                i < TIMELINE_SIZE / 2 ? replay->marks[2 * i] | replay->marks[2 * i + 1] : 0;
        }
        replay->beats_per_mark *= 2;
    }
    for (uint64_t part = 0; part < BLOCK_MARK_PARTS; part++) {
        const uint64_t beat = head->start + head->length * (2 * part + 1) / BLOCK_MARK_PARTS / 2;
        replay->marks[beat / replay->beats_per_mark] |=
            (uint8_t)layout_set(&replay->header.layout, NAMES_MARK, head->marks[part]);
    }
}

static void add_chunk(Replay *replay, Place place) {
    if (replay->chunk_count == INDEX_SIZE * replay->index_stride) {
        for (size_t i = 0; i < INDEX_SIZE / 2; i++) {
            replay->index[i] = replay->index[2 * i];
        }
        replay->index_count /= 2;
        replay->index_stride *= 2;
    }
    if (replay->chunk_count++ % replay->index_stride == 0) {
        replay->index[replay->index_count++] = place;
    }
    replay->last = place;
    add_marks(replay, &place.head);
}

static void scan(Replay *replay, long offset) {
    fseek(replay->file, 0, SEEK_END);
    const long size = ftell(replay->file);
    replay->index_stride = 1;
    replay->beats_per_mark = max_uint(replay->header.about.clock_hz / 4, 1);
    BlockHead head;
    for (uint32_t count = 0; count < MAX_BLOCKS && block_read_head(replay->file, offset, &head) &&
                             block_bytes(&head) <= size - offset &&
                             (head.type != BLOCK_CHUNK || head.start >= end_of(&replay->last));
         count++) {
        if (head.type == BLOCK_CHUNK) {
            add_chunk(replay, (Place){offset, head});
        } else if (head.type == BLOCK_RESULTS && head.plain_bytes <= BLOCK_MAX_JSON_BYTES) {
            replay->results_offset = offset;
        }
        offset += block_bytes(&head);
    }
    if (offset != size) {
        replay->flaw = "The replay's end is cut off or damaged. It plays up to there.";
    }
}

// Moves on to the next chunk. False after the last.
static bool advance(const Replay *replay, Place *place) {
    for (Place next = *place; next.offset < replay->last.offset;) {
        next.offset += block_bytes(&next.head);
        if (!block_read_head(replay->file, next.offset, &next.head)) {
            return false;
        }
        if (next.head.type == BLOCK_CHUNK) {
            *place = next;
            return true;
        }
    }
    return false;
}

// The first chunk that ends after this beat, or else the last.
static Place find(const Replay *replay, double beat) {
    const Place *loaded = &replay->loaded;
    if (loaded->offset != 0 && loaded->head.start < beat && beat < end_of(loaded)) {
        return *loaded;
    }
    uint32_t entry = 0;
    while (entry + 1 < replay->index_count && replay->index[entry + 1].head.start < beat) {
        entry++;
    }
    Place place = replay->index[entry];
    while (end_of(&place) <= beat && advance(replay, &place)) {
    }
    return place;
}

// Loads the first sound chunk from there on.
static bool load(Replay *replay, Place place) {
    for (uint32_t tries = 0; place.offset != replay->loaded.offset; tries++) {
        replay->loaded.offset = 0;
        if (block_read_head(replay->file, place.offset, &place.head) &&
            block_read_body(replay->file, &place.head, &replay->chunk.plain) &&
            chunk_unpack(&replay->chunk, &replay->header, place.head.length)) {
            replay->loaded = place;
            break;
        }
        replay->flaw = "A part of the replay is damaged, and is skipped.";
        if (tries == MAX_DAMAGED_RUN || !advance(replay, &place)) {
            return false;
        }
    }
    return true;
}

static bool read_opening(Replay *replay, Error *error) {
    BlockHead head;
    if (!signature_read(replay->file, error)) {
        return false;
    }
    if (!block_read_head(replay->file, SIGNATURE_BYTES, &head) || head.type != BLOCK_HEADER ||
        !block_read_body(replay->file, &head, &replay->chunk.plain)) {
        return error_set(error, "its header is cut off or damaged");
    }
    if (!replay_header_read(&replay->chunk.plain, &replay->header, error)) {
        return false;
    }
    scan(replay, SIGNATURE_BYTES + block_bytes(&head));
    if (replay->chunk_count == 0) {
        return error_set(error, "it ends before its first moment");
    }
    return load(replay, replay->index[0]) || error_set(error, "what it recorded is damaged");
}

Replay *replay_open_stream(FILE *file, Error *error) {
    Replay *replay = memory_alloc(1, sizeof *replay);
    replay->file = file;
    if (!read_opening(replay, error)) {
        replay_close(replay);
        return NULL;
    }
    return replay;
}

Replay *replay_open(const char *path, Error *error) {
    FileStatus status;
    Replay *replay = NULL;
    if (file_status(path, &status, error)) {
        FILE *file = status.kind == FILE_REGULAR ? file_open(path, "rb") : NULL;
        if (file != NULL) {
            replay = replay_open_stream(file, error);
        } else {
            error_set(error, "%s",
                      status.kind == FILE_REGULAR ? strerror(errno) : "it is not an ordinary file");
        }
    }
    if (replay == NULL) {
        error_prefix(error, "cannot play %.300s: ", path);
    }
    return replay;
}

void replay_close(Replay *replay) {
    if (replay != NULL) {
        fclose(replay->file);
        arena_destroy(&replay->header.arena);
        chunk_destroy(&replay->chunk);
        free(replay);
    }
}

const ReplayHeader *replay_header(const Replay *replay) {
    return &replay->header;
}

double replay_duration_s(const Replay *replay) {
    return (double)end_of(&replay->last) / replay->header.about.clock_hz;
}

const char *replay_flaw(const Replay *replay) {
    return replay->flaw;
}

uint32_t replay_marks(const Replay *replay, double from_s, double to_s) {
    const double per_s = replay->header.about.clock_hz / (double)replay->beats_per_mark;
    const size_t end = (size_t)fmin(fmax(ceil(to_s * per_s), 0), TIMELINE_SIZE);
    uint32_t marks = 0;
    for (size_t i = (size_t)fmax(ceil(from_s * per_s), 0); i < end; i++) {
        marks |= replay->marks[i];
    }
    return marks;
}

char *replay_stored_results(Replay *replay) {
    BlockHead head;
    Bytes plain = {0};
    if (replay->results_offset == 0 ||
        !block_read_head(replay->file, replay->results_offset, &head) ||
        !block_read_body(replay->file, &head, &plain)) {
        free(plain.data);
        return NULL;
    }
    return (char *)plain.data;
}

// A time that is meant to be on a beat may be a hair short of it.
static double beat_of(const Replay *replay, double time_s) {
    const double beat = time_s * replay->header.about.clock_hz;
    return fmin(fabs(beat - round(beat)) < 1e-4 ? round(beat) : beat, end_of(&replay->last));
}

static void read_instants(Replay *replay, double after, double until, ReplayFrame *frame) {
    frame->counts[TABLE_EVENTS] = frame->counts[TABLE_CHAT] = 0;
    if (after >= until) {
        return;
    }
    Place place = find(replay, after);
    for (bool goes_on = true; goes_on && load(replay, place);) {
        place = replay->loaded;
        chunk_add_instants(&replay->chunk, after - place.head.start, until - place.head.start,
                           frame);
        goes_on = end_of(&place) < until && advance(replay, &place);
    }
}

double replay_read(Replay *replay, double after_s, double time_s, ReplayFrame *frame) {
    const double wanted = fmax(beat_of(replay, time_s), 0);
    read_instants(replay, beat_of(replay, after_s), wanted, frame);
    const Place place = find(replay, wanted);
    if (!load(replay, place)) {
        // The frame keeps what it last showed, and the damage is passed over.
        return (double)end_of(&place) / replay->header.about.clock_hz;
    }
    const Place *loaded = &replay->loaded;
    const double beat = fmin(fmax(wanted, loaded->head.start), end_of(loaded));
    chunk_read_state(&replay->chunk, beat - loaded->head.start, frame);
    return beat / replay->header.about.clock_hz;
}
