#include "platform/transcode.h"

#include <iconv.h>
#include <stdint.h>

Transcoding transcode_to_utf8(const char *encoding, const void *bytes, size_t size, char *out,
                              size_t capacity, size_t *out_size) {
    *out_size = 0;
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return TRANSCODE_UNAVAILABLE;
    }
    // iconv takes its input as `char *`, but only reads it.
    union {
        const void *given;
        char *taken;
    } input = {bytes};
    char *end = out;
    size_t room = capacity;
    if (size > 0) {
        iconv(converter, &input.taken, &size, &end, &room);
    }
    iconv_close(converter);
    *out_size = (size_t)(end - out);
    return size == 0 ? TRANSCODED : TRANSCODE_BAD_TEXT;
}
