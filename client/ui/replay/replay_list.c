#include "client/ui/replay/replay_list.h"

#include <stdlib.h>

#include "base/text.h"
#include "client/ui/replay/timeline.h"
#include "platform/folder.h"

static ListedReplay *item_at(const ReplayList *list, uint32_t index) {
    return (ListedReplay *)(void *)list->items.data + index;
}

static Path path_of(const ReplayList *list, const char *name) {
    Path path;
    snprintf(path.text, sizeof path.text, "%.3800s/%.255s", list->shelf.folder.text, name);
    return path;
}

static bool add_file(const char *name, void *context) {
    ReplayList *list = context;
    const char *suffix = strrchr(name, '.');
    ListedReplay item = {.is_kept = !shelf_owns(&list->shelf, name)};
    if (suffix != NULL && strcmp(suffix, REPLAY_SUFFIX) == 0 &&
        text_copy(item.name, sizeof item.name, name)) {
        bytes_append(&list->items, &item, sizeof item);
        list->count++;
    }
    return true;
}

// Their names begin with the date.
static int newest_first(const void *first, const void *second) {
    const ListedReplay *a = first;
    const ListedReplay *b = second;
    return strcmp(b->name, a->name);
}

void replay_list_load(ReplayList *list, const Shelf *shelf) {
    list->shelf = *shelf;
    list->count = 0;
    list->items.size = 0;
    folder_list_files(shelf->folder.text, add_file, list);
    if (list->count > 1) {
        qsort(list->items.data, list->count, sizeof(ListedReplay), newest_first);
    }
}

void replay_list_destroy(ReplayList *list) {
    free(list->items.data);
    *list = (ReplayList){0};
}

Path replay_list_path(const ReplayList *list, uint32_t index) {
    return path_of(list, item_at(list, index)->name);
}

static void describe(ListedReplay *item, const char *path) {
    Replay *replay = replay_open(path, &(Error){0});
    if (replay == NULL) {
        text_clean(item->title, sizeof item->title, item->name, sizeof item->title);
        text_copy(item->date, sizeof item->date, "Cannot be played");
        return;
    }
    const ReplayHeader *header = replay_header(replay);
    snprintf(item->title, sizeof item->title, "%.40s on %s", hud_game_title(&header->arena),
             theme_map_title(header->arena.map.name).text);
    const time_t started = (time_t)header->about.started_unix_s;
    const struct tm *local = localtime(&started);
    if (local != NULL) {
        strftime(item->date, sizeof item->date, "%d %b %Y, %H:%M", local);
    }
    text_copy(item->length, sizeof item->length, timeline_clock(replay_duration_s(replay)).text);
    replay_close(replay);
}

const ListedReplay *replay_list_at(ReplayList *list, uint32_t index) {
    ListedReplay *item = item_at(list, index);
    if (!item->is_described) {
        item->is_described = true;
        describe(item, replay_list_path(list, index).text);
    }
    return item;
}

bool replay_list_keep(ReplayList *list, uint32_t index, Error *error) {
    Path path = replay_list_path(list, index);
    ListedReplay *item = item_at(list, index);
    item->is_kept = shelf_keep(&list->shelf, &path, error);
    text_copy(item->name, sizeof item->name, path_last_part(path.text));
    return item->is_kept;
}
