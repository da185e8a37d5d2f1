#include "replay/shelf.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "platform/clock.h"
#include "platform/folder.h"
#include "replay/bytes.h"

static const char stamp_shape[] = "00000000-000000-000-";

typedef struct {
    char text[REPLAY_NAME_BYTES];
} Name;

static Path path_of(const Shelf *shelf, const char *name) {
    Path path;
    const char *folder = shelf->folder.text;
    const bool has_slash = folder[0] != '\0' && folder[strlen(folder) - 1] == '/';
    snprintf(path.text, sizeof path.text, "%.3900s%s%s", folder, has_slash ? "" : "/", name);
    return path;
}

static Name ending_of(const Shelf *shelf) {
    Name ending;
    snprintf(ending.text, sizeof ending.text, ".%s" REPLAY_SUFFIX, shelf->tag);
    return ending;
}

Path shelf_new_path(const Shelf *shelf, uint32_t serial, const Arena *arena) {
    char map[32];
    text_copy(map, sizeof map, arena->map.name);
    for (char *letter = map; *letter != '\0'; letter++) {
        if ((uint8_t)*letter >= 0x80 || !isalnum((uint8_t)*letter)) {
            *letter = '_';
        }
    }
    const struct tm now = clock_utc();
    char stamp[sizeof stamp_shape];
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", &now);
    Name name;
    snprintf(name.text, sizeof name.text, "%s-%03u-%s-%s%.32s", stamp, serial % 1000,
             mode_names[arena->mode], map, ending_of(shelf).text);
    return path_of(shelf, name.text);
}

bool shelf_owns(const Shelf *shelf, const char *name) {
    const Name ending = ending_of(shelf);
    const size_t length = strlen(name);
    if (length >= REPLAY_NAME_BYTES || length < sizeof stamp_shape + strlen(ending.text)) {
        return false;
    }
    for (size_t i = 0; stamp_shape[i] != '\0'; i++) {
        if (stamp_shape[i] == '0' ? !isdigit((uint8_t)name[i]) : name[i] != stamp_shape[i]) {
            return false;
        }
    }
    return strcmp(name + length - strlen(ending.text), ending.text) == 0;
}

bool shelf_keep(const Shelf *shelf, Path *path, Error *error) {
    if (!shelf_owns(shelf, path_last_part(path->text))) {
        return true;
    }
    Path kept = *path;
    memcpy(kept.text + strlen(kept.text) - strlen(ending_of(shelf).text), REPLAY_SUFFIX,
           sizeof REPLAY_SUFFIX);
    if (file_exists(kept.text)) {
        return error_set(error, "%.300s exists already", kept.text);
    }
    if (!file_rename(path->text, kept.text)) {
        return error_set(error, "cannot rename %.300s: %s", path->text, strerror(errno));
    }
    *path = kept;
    return true;
}

typedef struct {
    Name name;
    int64_t size;
} Item;

typedef struct {
    const Shelf *shelf;
    Bytes items;
    int64_t free_bytes;
} Stock;

static bool count_file(const char *name, void *context) {
    Stock *stock = context;
    FileStatus status;
    if (shelf_owns(stock->shelf, name) &&
        file_status(path_of(stock->shelf, name).text, &status, &(Error){0})) {
        Item *item = bytes_extend(&stock->items, sizeof *item);
        text_copy(item->name.text, sizeof item->name.text, name);
        item->size = status.size;
        stock->free_bytes -= status.size;
    }
    return true;
}

static int compare_items(const void *a, const void *b) {
    return strcmp(((const Item *)a)->name.text, ((const Item *)b)->name.text);
}

int64_t shelf_make_room(const Shelf *shelf, int64_t needed_bytes, const char *spared) {
    Stock stock = {.shelf = shelf, .free_bytes = shelf->budget_bytes};
    folder_list_files(shelf->folder.text, count_file, &stock);
    Item *items = (void *)stock.items.data;
    const size_t count = stock.items.size / sizeof *items;
    if (count > 1) {
        qsort(items, count, sizeof *items, compare_items);
    }
    for (size_t i = 0; i < count && stock.free_bytes < needed_bytes; i++) {
        if (strcmp(items[i].name.text, path_last_part(spared)) != 0 &&
            file_remove(path_of(shelf, items[i].name.text).text)) {
            stock.free_bytes += items[i].size;
        }
    }
    free(items);
    return stock.free_bytes;
}
