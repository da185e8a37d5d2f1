#include "replay/table_writer.h"

#include <assert.h>
#include <stdlib.h>

#include "base/memory.h"
#include "replay/chunk.h"

// One field of a live row. A line is fitted by the swinging door: it goes on from its last key for
// as long as some slope passes within the tolerance of every sample since.
typedef struct {
    int32_t value; // of the last key; for a text, its offset in `texts`
    uint32_t time;
    int32_t end_value; // at which the line could have ended on the last frame
    float low, high;   // slopes
    float rest_rise;   // of the last sample, above `value`
    bool is_resting;   // it needs no sample until the field's bytes change
} Channel;

typedef struct {
    uint64_t key;
    uint32_t row;   // in the chunk
    uint32_t place; // of its channels and words
    bool is_seen;
    uint64_t resting; // a bit for each changing field, so that its channel need not be read
} Track;

static_assert(TABLE_MAX_FIELDS <= 64, "a track has a bit for each field");

typedef struct {
    uint32_t id, start, end;
} Row;

typedef struct {
    uint32_t row, time;
    int32_t value;
} Key;

// Each Bytes is an array.
struct TableWriter {
    const TableSpec *spec;
    uint32_t clock_hz, last_id;
    uint32_t changing_count;
    uint8_t changing[TABLE_MAX_FIELDS]; // the fields that are not fixed
    uint16_t offsets[TABLE_MAX_FIELDS]; // of those
    Bytes tracks, channels, free_places, buckets;
    Bytes words; // the bytes of each track's changing fields, when they were last sampled
    Bytes rows, texts;
    Bytes keys[TABLE_MAX_FIELDS]; // in the order of time
    Bytes sorted, ends, columns[FIELD_COLUMNS];
};

#define ITEMS(Type, bytes) ((Type *)(void *)(bytes).data)
#define COUNT(Type, bytes) ((uint32_t)((bytes).size / sizeof(Type)))
#define PUSH(Type, bytes) (*(Type *)bytes_extend(&(bytes), sizeof(Type)))

TableWriter *table_writer_create(const TableSpec *spec, uint32_t clock_hz) {
    TableWriter *writer = memory_alloc(1, sizeof *writer);
    writer->spec = spec;
    writer->clock_hz = clock_hz;
    for (uint32_t i = 0; i < spec->field_count; i++) {
        if (!spec->fields[i].is_fixed) {
            writer->offsets[writer->changing_count] = spec->fields[i].offset;
            writer->changing[writer->changing_count++] = (uint8_t)i;
        }
    }
    return writer;
}

void table_writer_destroy(TableWriter *writer) {
    const Bytes parts[] = {writer->tracks,  writer->channels, writer->free_places,
                           writer->buckets, writer->rows,     writer->texts,
                           writer->sorted,  writer->ends,     writer->words};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        free(parts[i].data);
    }
    for (size_t i = 0; i < TABLE_MAX_FIELDS; i++) {
        free(writer->keys[i].data);
    }
    for (size_t i = 0; i < FIELD_COLUMNS; i++) {
        free(writer->columns[i].data);
    }
    free(writer);
}

static Channel *channels_of(const TableWriter *writer, const Track *track) {
    return ITEMS(Channel, writer->channels) + (size_t)track->place * writer->spec->field_count;
}

static inline int32_t nearest(double value) {
    return (int32_t)(value + copysign(0.5, value));
}

// In stored units.
static inline double sample(const FieldSpec *field, const uint8_t *row) {
    if (field->applies != NULL && !field->applies(row)) {
        return 0;
    }
    const double value = field_load(field, row) * (double)field_scale(field);
    return fabs(value) < INT32_MAX ? value : 0;
}

static void add_key(Bytes *keys, Channel *channel, Key key) {
    PUSH(Key, *keys) = key;
    *channel = (Channel){key.value, key.time, key.value, -INFINITY, .high = INFINITY};
}

// False, with nothing changed, if no line from the last key can reach this sample.
static inline bool extend_line(Channel *channel, uint32_t time, float rise, float tolerance) {
    const float run = (float)(time - channel->time);
    const float least = max_float(channel->low * run, rise - tolerance);
    const float most = min_float(channel->high * run, rise + tolerance);
    int32_t end = nearest((double)rise);
    if ((float)end < least || (float)end > most) {
        const int32_t lowest = -floor_to_int(-least);
        const int32_t highest = floor_to_int(most);
        if (lowest > highest) {
            return false;
        }
        end = clamp_int(end, lowest, highest);
    }
    const float per_run = 1 / run;
    channel->low = least * per_run;
    channel->high = most * per_run;
    channel->end_value = channel->value + end;
    return true;
}

static void follow_line(const FieldSpec *field, Bytes *keys, Channel *channel, Key before,
                        uint32_t time, double value) {
    if (field->meaning == MEANING_ANGLE) {
        const double turn = (double)(ANGLE_TAU * field->scale);
        value += turn * nearest((channel->end_value - value) / turn);
    }
    if (extend_line(channel, time, (float)(value - channel->value), field->tolerance)) {
        return;
    }
    if (before.time > channel->time) {
        add_key(keys, channel, before);
    }
    if (!extend_line(channel, time, (float)(value - channel->value), field->tolerance)) {
        add_key(keys, channel, (Key){before.row, time, nearest(value)});
    }
}

static void follow_field(const FieldSpec *field, Bytes *keys, Channel *channel, Key before,
                         uint32_t time, const uint8_t *row) {
    const double value = sample(field, row);
    if (field->curve != CURVE_LINE) {
        if (fabs(value - channel->value) > 0.5 + (double)field->tolerance) {
            add_key(keys, channel, (Key){before.row, time, nearest(value)});
        }
        channel->is_resting = true;
        return;
    }
    // Of the equal samples that were skipped, the last narrows the door the most.
    if (channel->is_resting && before.time > channel->time) {
        extend_line(channel, before.time, channel->rest_rise, field->tolerance);
    }
    before.value = channel->end_value;
    follow_line(field, keys, channel, before, time, value);
    channel->rest_rise = (float)(value - channel->value);
    channel->is_resting = fabsf(channel->rest_rise) <= field->tolerance &&
                          channel->end_value == channel->value && channel->low <= 0 &&
                          channel->high >= 0;
}

static void follow(TableWriter *writer, Track *track, const uint8_t *row, uint32_t before,
                   uint32_t time) {
    uint32_t *words =
        ITEMS(uint32_t, writer->words) + (size_t)track->place * writer->changing_count;
    uint64_t due = 0;
    for (uint32_t n = 0; n < writer->changing_count; n++) {
        uint32_t word = 0; // a narrow field's neighbours come too, which only costs a sample
        memcpy(&word, row + writer->offsets[n], sizeof word);
        due |= (uint64_t)(word != words[n]) << n | (~track->resting & UINT64_C(1) << n);
        words[n] = word;
    }
    track->resting &= ~due;
    Channel *channels = channels_of(writer, track);
    for (; due != 0; due &= due - 1) {
        const uint32_t n = (uint32_t)__builtin_ctzll(due);
        const uint32_t i = writer->changing[n];
        follow_field(&writer->spec->fields[i], &writer->keys[i], &channels[i],
                     (Key){track->row, before, 0}, time, row);
        track->resting |= (uint64_t)channels[i].is_resting << n;
    }
}

static int32_t add_text(Bytes *texts, const char *text) {
    const size_t offset = texts->size;
    bytes_append(texts, text, strlen(text) + 1);
    return (int32_t)offset;
}

static void begin_row(TableWriter *writer, Channel *channels, const uint8_t *row, uint32_t time) {
    const uint32_t number = COUNT(Row, writer->rows);
    PUSH(Row, writer->rows) = (Row){++writer->last_id, time, time};
    for (uint32_t i = 0; i < writer->spec->field_count; i++) {
        const FieldSpec *field = &writer->spec->fields[i];
        const int32_t value = field->curve == CURVE_TEXT
                                  ? add_text(&writer->texts, (const char *)row + field->offset)
                                  : nearest(sample(field, row));
        add_key(&writer->keys[i], &channels[i], (Key){number, time, value});
    }
}

static void begin_track(TableWriter *writer, uint64_t key, const uint8_t *row, uint32_t time) {
    const size_t size = writer->spec->field_count * sizeof(Channel);
    Track track = {key, COUNT(Row, writer->rows), COUNT(Track, writer->tracks), true, 0};
    if (writer->free_places.size > 0) {
        writer->free_places.size -= sizeof(uint32_t);
        track.place = ITEMS(uint32_t, writer->free_places)[COUNT(uint32_t, writer->free_places)];
    } else {
        bytes_extend(&writer->channels, size);
        const size_t word_bytes = writer->changing_count * sizeof(uint32_t);
        memset(bytes_extend(&writer->words, word_bytes), 0, word_bytes);
    }
    PUSH(Track, writer->tracks) = track;
    begin_row(writer, channels_of(writer, &track), row, time);
}

static void end_row(TableWriter *writer, const Track *track, uint32_t time) {
    Channel *channels = channels_of(writer, track);
    ITEMS(Row, writer->rows)[track->row].end = time;
    for (uint32_t i = 0; i < writer->spec->field_count; i++) {
        if (writer->spec->fields[i].curve == CURVE_LINE && channels[i].time < time) {
            add_key(&writer->keys[i], &channels[i], (Key){track->row, time, channels[i].end_value});
        }
    }
}

static uint32_t bucket_of(uint64_t key, uint32_t mask) {
    return (uint32_t)(key * UINT64_C(0x9E3779B97F4A7C15) >> 40) & mask;
}

// Each bucket holds a track's number plus one. Returns the mask of their count.
static uint32_t index_tracks(TableWriter *writer) {
    const uint32_t count = COUNT(Track, writer->tracks);
    uint32_t size = 4;
    while (size < 3 * count) {
        size *= 2;
    }
    writer->buckets.size = 0;
    uint32_t *buckets = bytes_extend(&writer->buckets, size * sizeof *buckets);
    memset(buckets, 0, size * sizeof *buckets);
    for (uint32_t i = 0; i < count; i++) {
        Track *track = &ITEMS(Track, writer->tracks)[i];
        uint32_t bucket = bucket_of(track->key, size - 1);
        while (buckets[bucket] != 0) {
            bucket = (bucket + 1) & (size - 1);
        }
        buckets[bucket] = i + 1;
        track->is_seen = false;
    }
    return size - 1;
}

static Track *find_unseen(const TableWriter *writer, uint64_t key, uint32_t mask) {
    const uint32_t *buckets = ITEMS(uint32_t, writer->buckets);
    for (uint32_t at = bucket_of(key, mask); buckets[at] != 0; at = (at + 1) & mask) {
        Track *track = &ITEMS(Track, writer->tracks)[buckets[at] - 1];
        if (track->key == key && !track->is_seen) {
            return track;
        }
    }
    return NULL;
}

static void end_unseen(TableWriter *writer, uint32_t time) {
    Track *tracks = ITEMS(Track, writer->tracks);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < COUNT(Track, writer->tracks); i++) {
        if (tracks[i].is_seen) {
            tracks[kept++] = tracks[i];
        } else {
            end_row(writer, &tracks[i], time);
            PUSH(uint32_t, writer->free_places) = tracks[i].place;
        }
    }
    writer->tracks.size = kept * sizeof(Track);
}

void table_writer_add(TableWriter *writer, const uint8_t *rows, uint32_t count, uint32_t before,
                      uint32_t time) {
    const TableSpec *spec = writer->spec;
    const uint32_t mask = index_tracks(writer);
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *row = rows + i * spec->row_size;
        const uint64_t key = spec->key_of != NULL ? spec->key_of(row) : i;
        Track *track = find_unseen(writer, key, mask);
        if (spec->is_instant) {
            Channel unused[TABLE_MAX_FIELDS];
            begin_row(writer, unused, row, time);
        } else if (track == NULL) {
            begin_track(writer, key, row, time);
        } else {
            track->is_seen = true;
            follow(writer, track, row, before, time);
        }
    }
    end_unseen(writer, before);
}

size_t table_writer_key_count(const TableWriter *writer) {
    size_t count = writer->texts.size / sizeof(Key);
    for (uint32_t i = 0; i < writer->spec->field_count; i++) {
        count += COUNT(Key, writer->keys[i]);
    }
    return count;
}

size_t table_writer_row_count(const TableWriter *writer) {
    return COUNT(Row, writer->rows);
}

// Zeros at a column's end are left off.
static void put_columns(Bytes *columns, uint32_t count, Bytes *out, Bytes *breaks) {
    for (Bytes *column = columns; column < columns + count; column++) {
        while (column->size > 0 && column->data[column->size - 1] == 0) {
            column->size--;
        }
        bytes_put_number(out, (uint32_t)column->size);
        bytes_append(out, column->data, column->size);
        PUSH(size_t, *breaks) = out->size;
        column->size = 0;
    }
}

// Into `sorted`, by row and then by time. `ends` tells where each row's keys end.
static void sort_keys(TableWriter *writer, const Bytes *unsorted) {
    const uint32_t row_count = COUNT(Row, writer->rows);
    const Key *keys = ITEMS(Key, *unsorted);
    writer->ends.size = writer->sorted.size = 0;
    Key *sorted = bytes_extend(&writer->sorted, unsorted->size);
    uint32_t *ends = bytes_extend(&writer->ends, (row_count + 1) * sizeof *ends);
    memset(ends, 0, writer->ends.size);
    for (uint32_t i = 0; i < COUNT(Key, *unsorted); i++) {
        ends[keys[i].row + 1]++;
    }
    for (uint32_t row = 0; row < row_count; row++) {
        ends[row + 1] += ends[row];
    }
    for (uint32_t i = 0; i < COUNT(Key, *unsorted); i++) {
        sorted[ends[keys[i].row]++] = keys[i];
    }
}

static void fill_text_columns(TableWriter *writer) {
    for (uint32_t row = 0; row < COUNT(Row, writer->rows); row++) {
        const char *text = ITEMS(char, writer->texts) + ITEMS(Key, writer->sorted)[row].value;
        bytes_put_number(&writer->columns[COLUMN_FIRSTS], (uint32_t)strlen(text));
        bytes_append(&writer->columns[COLUMN_CHANGES], text, strlen(text));
    }
}

// Backwards, since a shot bends as it leaves the gun, and ends up flying as its neighbour does.
static void put_line_changes(Bytes *columns, const Key *first, const Key *last, Segment *final) {
    Segment model = *final;
    for (const Key *key = last; key > first; key--) {
        const Segment segment = {key->time - key[-1].time,
                                 (uint32_t)key->value - (uint32_t)key[-1].value};
        bytes_put_difference(&columns[key == last ? COLUMN_FINALS : COLUMN_CHANGES],
                             segment.change - segment_change_over(model, segment.beats));
        model = segment;
        if (key == last) {
            *final = segment;
        }
    }
}

static void fill_curve_columns(TableWriter *writer, Curve curve) {
    Bytes *columns = writer->columns;
    const Key *first = ITEMS(Key, writer->sorted);
    uint32_t first_value = 0;
    Segment final = {0};
    for (uint32_t row = 0; row < COUNT(Row, writer->rows); row++) {
        const Key *last = ITEMS(Key, writer->sorted) + ITEMS(uint32_t, writer->ends)[row] - 1;
        bytes_put_difference(&columns[COLUMN_FIRSTS], (uint32_t)first->value - first_value);
        first_value = (uint32_t)first->value;
        // A line's last key is on its row's last beat.
        const uint32_t count = (uint32_t)(last - first) - (curve == CURVE_LINE && last > first);
        bytes_put_number(&columns[COLUMN_COUNTS], count);
        for (const Key *key = first + 1; key <= first + count; key++) {
            bytes_put_number(&columns[COLUMN_GAPS], key->time - key[-1].time);
            if (curve != CURVE_LINE) {
                bytes_put_difference(&columns[COLUMN_CHANGES],
                                     (uint32_t)key->value - (uint32_t)key[-1].value);
            }
        }
        if (curve == CURVE_LINE) {
            put_line_changes(columns, first, last, &final);
        }
        first = last + 1;
    }
}

static void put_table(TableWriter *writer, Bytes *out, Bytes *breaks) {
    Row last = {0};
    for (uint32_t i = 0; i < COUNT(Row, writer->rows); i++) {
        const Row row = ITEMS(Row, writer->rows)[i];
        bytes_put_number(&writer->columns[COLUMN_IDS], row.id - last.id - 1);
        bytes_put_number(&writer->columns[COLUMN_STARTS], row.start - last.start);
        bytes_put_number(&writer->columns[COLUMN_LENGTHS], row.end - row.start);
        last = row;
    }
    put_columns(writer->columns, ROW_COLUMNS, out, breaks);
    for (uint32_t i = 0; i < writer->spec->field_count; i++) {
        const Curve curve = writer->spec->fields[i].curve;
        sort_keys(writer, &writer->keys[i]);
        writer->keys[i].size = 0;
        if (curve == CURVE_TEXT) {
            fill_text_columns(writer);
        } else {
            fill_curve_columns(writer, curve);
        }
        put_columns(writer->columns, FIELD_COLUMNS, out, breaks);
    }
}

static void carry_over(TableWriter *writer, Track *track, uint32_t row, Bytes *texts) {
    const Row old = ITEMS(Row, writer->rows)[track->row];
    ITEMS(Row, writer->rows)[row] = (Row){.id = old.id};
    track->row = row;
    track->resting = 0;
    Channel *channels = channels_of(writer, track);
    for (uint32_t i = 0; i < writer->spec->field_count; i++) {
        const FieldSpec *field = &writer->spec->fields[i];
        int32_t value = channels[i].value;
        if (field->curve == CURVE_TEXT) {
            value = add_text(texts, ITEMS(char, writer->texts) + value);
        } else if (field->curve == CURVE_CLOCK) {
            value += nearest((double)field->scale * (old.end - old.start) / writer->clock_hz);
        }
        add_key(&writer->keys[i], &channels[i], (Key){row, 0, value});
    }
}

void table_writer_end_chunk(TableWriter *writer, uint32_t time, Bytes *out, Bytes *breaks) {
    Track *tracks = ITEMS(Track, writer->tracks);
    const uint32_t count = COUNT(Track, writer->tracks);
    for (uint32_t i = 0; i < count; i++) {
        end_row(writer, &tracks[i], time);
    }
    bytes_put_number(out, COUNT(Row, writer->rows));
    if (writer->rows.size > 0) {
        put_table(writer, out, breaks);
    }
    Bytes texts = {0};
    for (uint32_t i = 0; i < count; i++) {
        carry_over(writer, &tracks[i], i, &texts);
    }
    writer->rows.size = count * sizeof(Row);
    free(writer->texts.data);
    writer->texts = texts;
}
