#include "server/maps/cells.h"

#include <ctype.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "server/maps/allocation.h"

enum { CELL_BYTES = 4, ZLIB_OR_GZIP = MAX_WBITS + 32 };

static const char spaces[] = " \t\r\n";

static bool check_count(size_t found, size_t count, Error *error) {
    if (found > count) {
        return error_set(error, "it has more than the %zu cells that its size calls for", count);
    }
    return found == count ||
           error_set(error, "it has %zu cells, but its size calls for %zu", found, count);
}

static bool decode_array(const json_t *array, uint32_t *tiles, size_t count, Error *error) {
    if (!check_count(json_array_size(array), count, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const json_t *cell = json_array_get(array, i);
        const double tile = json_number_value(cell);
        if (!json_is_number(cell) || tile < 0 || tile > UINT32_MAX || tile != (uint32_t)tile) {
            return error_set(error, "cell %zu is not a tile number", i + 1);
        }
        tiles[i] = (uint32_t)tile;
    }
    return true;
}

static bool decode_csv(const char *text, uint32_t *tiles, size_t count, Error *error) {
    size_t found = 0;
    for (text += strspn(text, spaces); *text != '\0'; found++) {
        if (found == count) {
            return check_count(found + 1, count, error);
        }
        char *end = NULL;
        const unsigned long long tile = strtoull(text, &end, 10);
        end += strspn(end, spaces);
        if (!isdigit((unsigned char)*text) || tile > UINT32_MAX || (*end != ',' && *end != '\0')) {
            return error_set(error, "cell %zu is not a tile number followed by a comma", found + 1);
        }
        tiles[found] = (uint32_t)tile;
        text = end + (*end == ',');
        text += strspn(text, spaces);
    }
    return check_count(found, count, error);
}

typedef struct {
    uint8_t *bytes;
    size_t size;
} Bytes;

// Each of these fills no more than out->size, and sets it to what was filled.
static bool unpack_zlib(Bytes packed, Bytes *out) {
    z_stream stream = {.next_in = packed.bytes,
                       .avail_in = (uInt)packed.size,
                       .next_out = out->bytes,
                       .avail_out = (uInt)out->size};
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK) {
        return allocation_fail();
    }
    const int result = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (result == Z_MEM_ERROR) {
        return allocation_fail();
    }
    out->size -= stream.avail_out;
    return result == Z_STREAM_END || stream.avail_out == 0;
}

static bool unpack_zstd(Bytes packed, Bytes *out) {
    const size_t result = ZSTD_decompress(out->bytes, out->size, packed.bytes, packed.size);
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) {
        return allocation_fail();
    }
    if (ZSTD_isError(result)) {
        return ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall;
    }
    out->size = result;
    return true;
}

static bool unpack(const json_t *layer, Bytes packed, Bytes *out, Error *error) {
    const char *compression = document_text(layer, "compression");
    if (compression[0] == '\0') {
        out->size = packed.size < out->size ? packed.size : out->size;
        memcpy(out->bytes, packed.bytes, out->size);
        return true;
    }
    const bool is_zstd = strcmp(compression, "zstd") == 0;
    if (!is_zstd && strcmp(compression, "zlib") != 0 && strcmp(compression, "gzip") != 0) {
        return error_set(error, "its compression must be zlib, gzip or zstd, not '%.40s'",
                         compression);
    }
    return (is_zstd ? unpack_zstd(packed, out) : unpack_zlib(packed, out)) ||
           error_set(error, "its %s data is damaged", compression);
}

static bool decode_base64(const json_t *layer, const char *text, uint32_t *tiles, size_t count,
                          Error *error) {
    const size_t length = strlen(text);
    Bytes packed = {allocation_try(length, 1), 0};
    // Room for one byte too many shows that there is more, without ever decompressing it.
    Bytes cells = {allocation_try(count * CELL_BYTES + 1, 1), count * CELL_BYTES + 1};
    if (packed.bytes == NULL || cells.bytes == NULL) {
        free(packed.bytes);
        free(cells.bytes);
        return false;
    }
    bool decoded = sodium_base642bin(packed.bytes, length, text, length, spaces, &packed.size, NULL,
                                     sodium_base64_VARIANT_ORIGINAL) == 0 ||
                   error_set(error, "its base64 data is damaged");
    decoded =
        decoded && unpack(layer, packed, &cells, error) &&
        check_count(cells.size / CELL_BYTES + (cells.size > count * CELL_BYTES), count, error);
    for (size_t i = 0; decoded && i < count; i++) {
        const uint8_t *cell = &cells.bytes[i * CELL_BYTES]; // little-endian
        tiles[i] =
            cell[0] | (uint32_t)cell[1] << 8 | (uint32_t)cell[2] << 16 | (uint32_t)cell[3] << 24;
    }
    free(packed.bytes);
    free(cells.bytes);
    return decoded;
}

bool cells_decode(const json_t *layer, const json_t *data, uint32_t *tiles, size_t count,
                  Error *error) {
    if (json_is_array(data)) {
        return decode_array(data, tiles, count, error);
    }
    if (!json_is_string(data)) {
        return error_set(error, "it has no tile data");
    }
    const char *encoding = document_text(layer, "encoding");
    if (strcmp(encoding, "base64") == 0) {
        return decode_base64(layer, json_string_value(data), tiles, count, error);
    }
    if (encoding[0] == '\0' || strcmp(encoding, "csv") == 0) {
        return decode_csv(json_string_value(data), tiles, count, error);
    }
    return error_set(error, "its encoding must be csv or base64, not '%.40s'", encoding);
}
