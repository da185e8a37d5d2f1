#include "protocol/user_text.h"

#include <assert.h>

#include "base/text.h"
#include "protocol/protocol.h"

void user_text_serialize(BitStream *stream, char *line, size_t capacity, size_t max_characters) {
    if (!stream->reading) {
        stream_text(stream, line, capacity);
        return;
    }
    char raw[CHAT_BYTES] = "";
    assert(capacity <= sizeof raw);
    stream_text(stream, raw, capacity);
    text_clean(line, capacity, raw, max_characters);
}
