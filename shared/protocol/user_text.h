// user_text.h: text is cleaned where it is read, so nothing behind the parser sees it raw.
#pragma once

#include "base/stream.h"

// `capacity` is at most CHAT_BYTES.
void user_text_serialize(BitStream *stream, char *line, size_t capacity, size_t max_characters);
