#include "net/wire_text.h"

#include <assert.h>

#include "base/text.h"
#include "net/protocol.h"

void wire_text(BitStream *stream, char *text, size_t capacity, size_t max_characters) {
    if (!stream->reading) {
        stream_text(stream, text, capacity);
        return;
    }
    char raw[CHAT_BYTES] = "";
    assert(capacity <= sizeof raw);
    stream_text(stream, raw, capacity);
    text_clean(text, capacity, raw, max_characters);
}
