#include "replay/growing_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "platform/folder.h"
#include "replay/block.h"

void growing_file_begin(GrowingFile *file, const Path *path, Bytes opening) {
    free(file->opening.data);
    *file = (GrowingFile){.shelf = file->shelf,
                          .log = file->log,
                          .path = *path,
                          .opening = opening,
                          .is_failing = file->is_failing};
}

static bool has_room(GrowingFile *file, int64_t bytes) {
    const bool fits_alone = file->size + bytes <= file->shelf->budget_bytes &&
                            file->size + bytes <= REPLAY_MAX_FILE_BYTES;
    if (fits_alone && file->free_bytes < bytes) {
        file->free_bytes = shelf_make_room(file->shelf, bytes, file->path.text);
    }
    return fits_alone && file->free_bytes >= bytes;
}

// It starts at the end of the sound part, over whatever a failed write left. The file is closed in
// between, so that it can be renamed on any system.
static bool write_blocks(GrowingFile *file, const Bytes *blocks, Error *error) {
    const bool is_new = file->size == 0;
    if (is_new && !folder_create(file->shelf->folder.text, error)) {
        return false;
    }
    FILE *stream = file_open(file->path.text, is_new ? "wb" : "r+b");
    if (stream == NULL) {
        return error_set(error, "%s", strerror(errno));
    }
    const Bytes *opening = &file->opening;
    const bool is_written = (is_new ? fwrite(opening->data, opening->size, 1, stream) == 1
                                    : fseek(stream, (long)file->size, SEEK_SET) == 0) &&
                            fwrite(blocks->data, blocks->size, 1, stream) == 1;
    const int write_cause = errno;
    if (fclose(stream) == 0 && is_written) {
        return true;
    }
    error_set(error, "%s", strerror(is_written ? errno : write_cause));
    if (is_new) {
        file_remove(file->path.text);
    }
    return false;
}

void growing_file_append(GrowingFile *file, const Bytes *blocks) {
    if (blocks->size == 0 || file->is_full) {
        return;
    }
    const int64_t bytes = (int64_t)(blocks->size + (file->size == 0 ? file->opening.size : 0));
    file->is_full = !has_room(file, bytes);
    if (file->is_full) {
        log_write(&file->log, LOG_WARNING,
                  "%s ends here, at %lld MB: no more fits the disk that replays are given, or one "
                  "file",
                  file->path.text, (long long)((file->size + 500000) / 1000000));
        return;
    }
    Error error;
    const bool is_written = write_blocks(file, blocks, &error);
    if (is_written) {
        file->size += bytes;
        file->free_bytes -= bytes;
    }
    if (!is_written && !file->is_failing) {
        log_write(&file->log, LOG_ERROR, "cannot write the replay %s: %s; play goes on",
                  file->path.text, error.message);
    } else if (is_written && file->is_failing) {
        log_write(&file->log, LOG_INFO, "replays are being written again, to %s", file->path.text);
    }
    file->is_failing = !is_written;
}
