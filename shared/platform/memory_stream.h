// memory_stream.h: collects what is printed to a FILE as one text.
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    FILE *file;
    char *text; // once closed: ends with a NUL, and the caller frees it
    size_t size;
} MemoryStream;

// The stream must not move until it is closed. False if the system has none to give.
bool memory_stream_open(MemoryStream *stream);
void memory_stream_close(MemoryStream *stream);
