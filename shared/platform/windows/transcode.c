// A character at a time, since Windows's own calls do not say where bad text starts.
#include "platform/transcode.h"

#include "platform/windows/win32.h"

#include <errno.h>
#include <string.h>
#include <utf8proc.h>

// Returns how many bytes the character took, or 0 if they are bad.
typedef size_t Decoder(const uint8_t *bytes, size_t size, int32_t *character);

static size_t decode_utf8(const uint8_t *bytes, size_t size, int32_t *character) {
    const utf8proc_ssize_t taken = utf8proc_iterate(bytes, (utf8proc_ssize_t)size, character);
    return taken > 0 ? (size_t)taken : 0;
}

// `high` is which byte of a pair is the more significant.
static size_t decode_utf16(const uint8_t *bytes, size_t size, size_t high, int32_t *character) {
    if (size < 2) {
        return 0;
    }
    const int32_t first = bytes[high] << 8 | bytes[1 - high];
    const int32_t second = size < 4 ? 0 : bytes[2 + high] << 8 | bytes[3 - high];
    if (IS_SURROGATE_PAIR(first, second)) {
        *character =
            0x10000 + ((first - HIGH_SURROGATE_START) << 10) + second - LOW_SURROGATE_START;
        return 4;
    }
    *character = first;
    return utf8proc_codepoint_valid(first) ? 2 : 0;
}

static size_t decode_utf16_le(const uint8_t *bytes, size_t size, int32_t *character) {
    return decode_utf16(bytes, size, 1, character);
}

static size_t decode_utf16_be(const uint8_t *bytes, size_t size, int32_t *character) {
    return decode_utf16(bytes, size, 0, character);
}

static size_t decode_latin_1(const uint8_t *bytes, size_t size, int32_t *character) {
    (void)size;
    *character = bytes[0];
    return 1;
}

static size_t decode_1252(const uint8_t *bytes, size_t size, int32_t *character) {
    (void)size;
    wchar_t wide = 0;
    MultiByteToWideChar(1252, 0, (const char *)bytes, 1, &wide, 1);
    *character = wide;
    // Windows passes the five unassigned bytes through as control characters.
    return wide >= 0x80 && wide <= 0x9F ? 0 : 1;
}

static Decoder *find_decoder(const char *encoding) {
    static const struct {
        const char *name;
        Decoder *decode;
    } decoders[] = {{"UTF-8", decode_utf8},
                    {"UTF-16LE", decode_utf16_le},
                    {"UTF-16BE", decode_utf16_be},
                    {"ISO-8859-1", decode_latin_1},
                    {"WINDOWS-1252", decode_1252}};
    for (size_t i = 0; i < ARRAYSIZE(decoders); i++) {
        if (strcmp(decoders[i].name, encoding) == 0) {
            return decoders[i].decode;
        }
    }
    return NULL;
}

Transcoding transcode_to_utf8(const char *encoding, const void *bytes, size_t size, char *out,
                              size_t capacity, size_t *out_size) {
    *out_size = 0;
    Decoder *decode = find_decoder(encoding);
    if (decode == NULL) {
        errno = EINVAL;
        return TRANSCODE_UNAVAILABLE;
    }
    for (size_t at = 0; at < size;) {
        int32_t character = 0;
        uint8_t encoded[4];
        const size_t taken = decode((const uint8_t *)bytes + at, size - at, &character);
        const size_t length = (size_t)utf8proc_encode_char(character, encoded);
        if (taken == 0 || length > capacity - *out_size) {
            return TRANSCODE_BAD_TEXT;
        }
        memcpy(out + *out_size, encoded, length);
        *out_size += length;
        at += taken;
    }
    return TRANSCODED;
}
