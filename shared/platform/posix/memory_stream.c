#include "platform/memory_stream.h"

bool memory_stream_open(MemoryStream *stream) {
    *stream = (MemoryStream){0};
    stream->file = open_memstream(&stream->text, &stream->size);
    return stream->file != NULL;
}

void memory_stream_close(MemoryStream *stream) {
    fclose(stream->file);
    stream->file = NULL;
}
