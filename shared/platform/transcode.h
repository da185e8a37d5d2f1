// transcode.h: turns text in a named encoding into UTF-8.
#pragma once

#include <stddef.h>

enum { MOST_UTF8_PER_BYTE = 3 };

typedef enum { TRANSCODED, TRANSCODE_BAD_TEXT, TRANSCODE_UNAVAILABLE } Transcoding;

// `encoding` is an iconv name. `out` holds MOST_UTF8_PER_BYTE for each byte, and gets `*out_size`
// of them: all of the text, or all before its first bad byte.
Transcoding transcode_to_utf8(const char *encoding, const void *bytes, size_t size, char *out,
                              size_t *out_size);
