// Windows has no FILE in memory. A temporary one stays in the cache, and goes when it is closed.
#include "platform/memory_stream.h"

#include "platform/windows/win32.h"

#include "base/memory.h"

bool memory_stream_open(MemoryStream *stream) {
    *stream = (MemoryStream){0};
    char folder[MAX_PATH + 1];
    char path[MAX_PATH];
    if (GetTempPathA(sizeof folder, folder) != 0 && GetTempFileNameA(folder, "srt", 0, path) != 0) {
        stream->file = fopen(path, "w+bTD");
    }
    return stream->file != NULL;
}

void memory_stream_close(MemoryStream *stream) {
    const long size = max(ftell(stream->file), 0);
    stream->text = memory_alloc((size_t)size + 1, 1);
    rewind(stream->file);
    stream->size = fread(stream->text, 1, (size_t)size, stream->file);
    fclose(stream->file);
    stream->file = NULL;
}
