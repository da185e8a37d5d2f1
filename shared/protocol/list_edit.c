#include "protocol/list_edit.h"

// Some places in a list, in rising order.
typedef struct {
    uint32_t count;
    uint16_t places[LIST_MAX_ENTRIES];
} Places;

static void serialize_count(BitStream *stream, Places *set, uint32_t most) {
    set->count = stream_varuint(stream, stream->reading ? 0 : set->count, 0);
    stream_require(stream, set->count <= most);
    set->count = stream->failed ? 0 : set->count;
}

static void serialize_places(BitStream *stream, Places *set, uint32_t end, uint32_t low_bits) {
    uint32_t next = 0;
    for (uint32_t i = 0; i < set->count; i++) {
        // The analyser forgets which way the stream goes, and fears that a reader's places are
        // read.
        // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult)
        const uint32_t written = stream->reading ? 0 : set->places[i] - next;
        const uint32_t gap = stream_varuint(stream, written, low_bits);
        stream_require(stream, next < end && gap < end - next);
        set->places[i] = (uint16_t)(next + gap);
        next = set->places[i] + 1U;
    }
}

// New entries are mostly at the end, so their places count from there.
static void describe(const ListEdit *edit, uint32_t old_count, Places *gone, Places *added) {
    uint32_t gone_count = 0;
    uint32_t added_count = 0;
    uint32_t next_old = 0;
    uint16_t added_places[LIST_MAX_ENTRIES];
    for (uint32_t i = 0; i < edit->count; i++) {
        const uint32_t source = edit->sources[i];
        if (source == LIST_NEW_ENTRY) {
            added_places[added_count++] = (uint16_t)(edit->count - 1 - i);
            continue;
        }
        while (next_old++ < source) {
            gone->places[gone_count++] = (uint16_t)(next_old - 1);
        }
    }
    while (next_old < old_count) {
        gone->places[gone_count++] = (uint16_t)next_old++;
    }
    gone->count = gone_count;
    added->count = added_count;
    for (uint32_t i = 0; i < added_count; i++) {
        added->places[i] = added_places[added_count - 1 - i];
    }
}

static void rebuild(ListEdit *edit, const Places *gone, const Places *added) {
    uint32_t added_left = added->count;
    uint32_t gone_seen = 0;
    uint16_t next_old = 0;
    for (uint32_t i = 0; i < edit->count; i++) {
        if (added_left > 0 && added->places[added_left - 1] == edit->count - 1 - i) {
            edit->sources[i] = LIST_NEW_ENTRY;
            added_left--;
            continue;
        }
        for (; gone_seen < gone->count && gone->places[gone_seen] == next_old; gone_seen++) {
            next_old++;
        }
        edit->sources[i] = next_old++;
    }
}

static void serialize(BitStream *stream, uint32_t old_count, ListEdit *edit) {
    Places gone;
    Places added;
    gone.count = added.count = 0;
    if (!stream->reading) {
        describe(edit, old_count, &gone, &added);
    }
    serialize_count(stream, &gone, old_count);
    serialize_places(stream, &gone, old_count, 2);
    serialize_count(stream, &added, LIST_MAX_ENTRIES - (old_count - gone.count));
    const uint32_t count = old_count - gone.count + added.count;
    serialize_places(stream, &added, count, 0);
    if (stream->reading) {
        edit->count = stream->failed ? 0 : count;
        rebuild(edit, &gone, &added);
    }
}

STREAM_HOT void list_edit_serialize(BitStream *stream, uint32_t old_count, ListEdit *edit) {
    stream_specialise(stream, serialize, old_count, edit);
}
