#include "replay/block.h"

#include <string.h>
#include <zlib.h>

#include "base/memory.h"

static const char magic[8] = {'S', 'o', 'r', 't', 'i', 'e', 0x1A, 'R'};

enum { MARKS_AT = 20, CHECK_AT = 28, SLICE_BYTES = 1 << 14 };
// A shorter run does not pay for a Huffman table of its own.
enum { SHORTEST_RUN_BYTES = 200, LEVEL = 4 };

static void put_word(uint8_t *at, uint32_t word) {
    for (uint32_t i = 0; i < 4; i++) {
        at[i] = (uint8_t)(word >> 8 * i);
    }
}

static uint32_t get_word(const uint8_t *at) {
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

void signature_write(Bytes *out) {
    bytes_append(out, magic, sizeof magic);
    put_word(bytes_extend(out, 4), REPLAY_FORMAT);
}

bool signature_read(FILE *file, Error *error) {
    uint8_t bytes[SIGNATURE_BYTES];
    if (fread(bytes, 1, sizeof bytes, file) != sizeof bytes ||
        memcmp(bytes, magic, sizeof magic) != 0) {
        return error_set(error, "it is not a Sortie replay");
    }
    const uint32_t format = get_word(bytes + sizeof magic);
    return format <= REPLAY_FORMAT ||
           error_set(error, "it needs a newer Sortie: its format is %u, and this one reads %d",
                     format, REPLAY_FORMAT);
}

static void pack(z_stream *stream, Bytes *out, const uint8_t *end, int flush) {
    stream->avail_in = (uInt)(end - stream->next_in);
    do {
        stream->next_out = bytes_extend(out, SLICE_BYTES);
        stream->avail_out = SLICE_BYTES;
        deflate(stream, flush);
        out->size -= stream->avail_out;
    } while (stream->avail_out == 0);
}

void block_write(Bytes *out, BlockHead head, const Bytes *plain, const size_t *breaks,
                 size_t break_count) {
    const size_t head_at = out->size;
    bytes_extend(out, BLOCK_HEAD_BYTES);
    z_stream stream = {.next_in = plain->data};
    // Columns of numbers repeat little but runs, which are far quicker to find.
    const int strategy = head.type == BLOCK_CHUNK ? Z_RLE : Z_DEFAULT_STRATEGY;
    if (deflateInit2(&stream, LEVEL, Z_DEFLATED, MAX_WBITS, 8, strategy) != Z_OK) {
        memory_run_out();
    }
    for (size_t i = 0; i < break_count; i++) {
        if (plain->data + breaks[i] - stream.next_in >= SHORTEST_RUN_BYTES) {
            pack(&stream, out, plain->data + breaks[i], Z_BLOCK);
        }
    }
    pack(&stream, out, plain->data + plain->size, Z_FINISH);
    deflateEnd(&stream);

    uint8_t *at = out->data + head_at;
    const uint32_t words[] = {head.type, (uint32_t)(out->size - head_at - BLOCK_HEAD_BYTES),
                              (uint32_t)plain->size, head.start, head.length};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        put_word(at + 4 * i, words[i]);
    }
    memcpy(at + MARKS_AT, head.marks, sizeof head.marks);
    put_word(at + CHECK_AT, (uint32_t)crc32(0, at, CHECK_AT));
}

bool block_read_head(FILE *file, long offset, BlockHead *head) {
    uint8_t at[BLOCK_HEAD_BYTES];
    if (offset > REPLAY_MAX_FILE_BYTES || fseek(file, offset, SEEK_SET) != 0 ||
        fread(at, 1, sizeof at, file) != sizeof at ||
        get_word(at + CHECK_AT) != crc32(0, at, CHECK_AT)) {
        return false;
    }
    *head = (BlockHead){get_word(at),      get_word(at + 4),  get_word(at + 8),
                        get_word(at + 12), get_word(at + 16), {0}};
    memcpy(head->marks, at + MARKS_AT, sizeof head->marks);
    return head->packed_bytes <= BLOCK_MAX_BYTES && head->plain_bytes <= BLOCK_MAX_BYTES &&
           head->length <= UINT32_MAX - head->start;
}

bool block_read_body(FILE *file, const BlockHead *head, Bytes *plain) {
    bytes_reserve(plain, (size_t)head->plain_bytes + 1);
    z_stream stream = {.next_out = plain->data, .avail_out = head->plain_bytes + 1};
    if (inflateInit(&stream) != Z_OK) {
        memory_run_out();
    }
    int status = Z_OK;
    uint8_t slice[SLICE_BYTES];
    for (size_t left = head->packed_bytes; status == Z_OK && stream.avail_out > 0;) {
        stream.next_in = slice;
        stream.avail_in = (uInt)fread(slice, 1, left < sizeof slice ? left : sizeof slice, file);
        left -= stream.avail_in;
        status = inflate(&stream, Z_NO_FLUSH);
    }
    inflateEnd(&stream);
    plain->size = head->plain_bytes;
    plain->data[plain->size] = '\0';
    return status == Z_STREAM_END && stream.avail_out == 1;
}
