// transcode.h: turns text in a named encoding into UTF-8.
#pragma once

#include <stddef.h>

enum { MOST_UTF8_PER_BYTE = 3 };

typedef enum { TRANSCODED, TRANSCODE_BAD_TEXT, TRANSCODE_UNAVAILABLE } Transcoding;

// `encoding` is UTF-8, UTF-16LE, UTF-16BE, ISO-8859-1 or WINDOWS-1252, spelt so. `out` gets
// `*out_size` bytes: all of the text, or all before its first bad byte. A `capacity` of
// MOST_UTF8_PER_BYTE for each byte always suffices. TRANSCODE_UNAVAILABLE leaves its cause in
// errno.
Transcoding transcode_to_utf8(const char *encoding, const void *bytes, size_t size, char *out,
                              size_t capacity, size_t *out_size);
