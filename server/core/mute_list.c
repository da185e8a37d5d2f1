#include "server/core/mute_list.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

// The list's count if the key is not in it.
static uint32_t find(const MuteList *list, const PlayerKey *key) {
    uint32_t index = 0;
    while (index < list->count && memcmp(&list->keys[index], key, sizeof *key) != 0) {
        index++;
    }
    return index;
}

static void remove_at(MuteList *list, uint32_t index) {
    list->count--;
    memmove(&list->keys[index], &list->keys[index + 1], (list->count - index) * sizeof *list->keys);
}

bool mute_list_has(const MuteList *list, const PlayerKey *key) {
    return find(list, key) < list->count;
}

void mute_list_set(MuteList *list, const PlayerKey *key, bool muted) {
    if (list->keys == NULL) {
        list->keys = memory_alloc(MUTES_MAX, sizeof *list->keys);
    }
    const uint32_t index = find(list, key);
    if (index < list->count) {
        remove_at(list, index);
    }
    if (!muted) {
        return;
    }
    if (list->count == MUTES_MAX) {
        remove_at(list, 0);
    }
    list->keys[list->count++] = *key;
}

void mute_list_destroy(MuteList *list) {
    free(list->keys);
    *list = (MuteList){0};
}
