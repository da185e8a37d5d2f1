#include "replay/writer.h"

#include <stdlib.h>

#include "base/memory.h"
#include "replay/block.h"
#include "replay/chunk.h"
#include "replay/table_writer.h"

// A chunk ends early at these, which leave room under the reader's limits for the largest frame.
enum { FULL_KEYS = CHUNK_MAX_KEYS / 4, FULL_ROWS = CHUNK_MAX_ROWS / 2 };

typedef struct {
    uint32_t time, marks;
} MarkedTime;

struct ReplayWriter {
    uint32_t clock_hz;
    uint32_t start, time; // of the chunk, and of the last frame within it
    bool has_begun, has_news;
    ReplayMatch match; // of the last frame
    TableWriter *tables[TABLE_COUNT];
    Bytes plain, breaks, marked_times;
};

FrameRows frame_rows(const ReplayFrame *frame) {
    FrameRows rows;
    for (ReplayTable table = 0; table < TABLE_COUNT; table++) {
        const bool is_kept = table == TABLE_SEATS && frame->keeps_seats;
        rows.rows[table] = is_kept ? NULL : (const uint8_t *)frame + table_specs[table].offset;
        rows.counts[table] = is_kept ? 0 : frame->counts[table];
    }
    return rows;
}

void replay_write_opening(Bytes *out, const Bytes *header) {
    signature_write(out);
    block_write(out, (BlockHead){.type = BLOCK_HEADER}, header, NULL, 0);
}

void replay_write_results(Bytes *out, const char *line) {
    Bytes plain = {0};
    bytes_append(&plain, line, strlen(line));
    block_write(out, (BlockHead){.type = BLOCK_RESULTS}, &plain, NULL, 0);
    free(plain.data);
}

ReplayWriter *replay_writer_create(uint32_t clock_hz) {
    ReplayWriter *writer = memory_alloc(1, sizeof *writer);
    writer->clock_hz = clock_hz;
    for (ReplayTable table = 0; table < TABLE_COUNT; table++) {
        writer->tables[table] = table_writer_create(&table_specs[table], clock_hz);
    }
    return writer;
}

void replay_writer_destroy(ReplayWriter *writer) {
    if (writer == NULL) {
        return;
    }
    for (ReplayTable table = 0; table < TABLE_COUNT; table++) {
        table_writer_destroy(writer->tables[table]);
    }
    free(writer->plain.data);
    free(writer->breaks.data);
    free(writer->marked_times.data);
    free(writer);
}

static bool shows_capture(const ReplayMatch *before, const ReplayMatch *now) {
    const uint32_t scores[] = {now->status.blue_score - before->status.blue_score,
                               now->status.red_score - before->status.red_score};
    bool captures = false;
    for (uint32_t team = 0; team < 2; team++) {
        const Flag *taken = &before->objectives.flags[1 - team];
        captures |= scores[team] == 1 && flag_is_carried(taken) &&
                    !flag_is_carried(&now->objectives.flags[1 - team]);
    }
    for (uint32_t i = 0; i < before->objectives.zone_count; i++) {
        const uint8_t holder = now->objectives.zones[i].holder;
        captures |= holder != TEAM_NONE && holder != before->objectives.zones[i].holder;
    }
    return captures;
}

static void note_marks(ReplayWriter *writer, const FrameRows *frame) {
    const ReplayMatch *match = (const void *)frame->rows[TABLE_MATCH];
    const Event *events = (const void *)frame->rows[TABLE_EVENTS];
    MarkedTime marked = {writer->time, 0};
    for (uint32_t i = 0; i < frame->counts[TABLE_EVENTS]; i++) {
        marked.marks |= (uint32_t)(events[i].kind == EVENT_KILL) << MARK_KILL;
    }
    if (writer->has_begun && shows_capture(&writer->match, match)) {
        marked.marks |= 1U << MARK_CAPTURE;
    }
    if ((match->status.boss_percent > 0) != (writer->match.status.boss_percent > 0)) {
        marked.marks |= 1U << MARK_BOSS;
    }
    if (marked.marks != 0) {
        bytes_append(&writer->marked_times, &marked, sizeof marked);
    }
    writer->match = *match;
}

void replay_writer_add(ReplayWriter *writer, const FrameRows *frame, uint32_t beats, Bytes *out) {
    const uint32_t before = writer->time;
    writer->time += writer->has_begun ? beats : 0;
    note_marks(writer, frame);
    writer->has_begun = writer->has_news = true;
    size_t keys = 0;
    size_t rows = 0;
    for (ReplayTable table = 0; table < TABLE_COUNT; table++) {
        if (frame->rows[table] != NULL) {
            table_writer_add(writer->tables[table], frame->rows[table], frame->counts[table],
                             before, writer->time);
        }
        keys += table_writer_key_count(writer->tables[table]);
        rows += table_writer_row_count(writer->tables[table]);
    }
    if (writer->time >= CHUNK_S * writer->clock_hz || keys >= FULL_KEYS || rows >= FULL_ROWS) {
        replay_writer_flush(writer, out);
    }
}

void replay_writer_flush(ReplayWriter *writer, Bytes *out) {
    if (!writer->has_news) {
        return;
    }
    BlockHead head = {.type = BLOCK_CHUNK, .start = writer->start, .length = writer->time};
    const MarkedTime *marked = (const void *)writer->marked_times.data;
    for (size_t i = 0; i < writer->marked_times.size / sizeof *marked; i++) {
        head.marks[marked[i].time * BLOCK_MARK_PARTS / (head.length + 1)] |=
            (uint8_t)marked[i].marks;
    }
    writer->plain.size = writer->breaks.size = writer->marked_times.size = 0;
    for (ReplayTable table = 0; table < TABLE_COUNT; table++) {
        table_writer_end_chunk(writer->tables[table], writer->time, &writer->plain,
                               &writer->breaks);
    }
    block_write(out, head, &writer->plain, (const void *)writer->breaks.data,
                writer->breaks.size / sizeof(size_t));
    writer->start += writer->time;
    writer->time = 0;
    writer->has_news = false;
}
