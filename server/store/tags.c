#include "server/store/tags.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

// Where the key is, or would go.
static uint32_t place_of(const TagList *list, const PlayerKey *key) {
    uint32_t low = 0;
    for (uint32_t high = list->count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (memcmp(&list->items[middle].key, key, sizeof *key) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// In force or not.
static Tag *find(const TagList *list, const PlayerKey *key) {
    const uint32_t place = place_of(list, key);
    return place < list->count && key_equal(&list->items[place].key, key) ? &list->items[place]
                                                                          : NULL;
}

static void forget_ended(TagList *list, int64_t now_us) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i].term.ends_us > now_us) {
            list->items[kept++] = list->items[i];
        }
    }
    list->count = kept;
}

bool tag_list_set(TagList *list, const Tag *tag, int64_t now_us) {
    tag_list_remove(list, &tag->key);
    if (list->count == TAGS_MAX) {
        forget_ended(list, now_us);
    }
    if (list->count == TAGS_MAX) {
        return false;
    }
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 8;
        list->items = memory_resize(list->items, list->capacity, sizeof *tag);
    }
    const uint32_t place = place_of(list, &tag->key);
    memmove(&list->items[place + 1], &list->items[place], (list->count++ - place) * sizeof *tag);
    list->items[place] = *tag;
    return true;
}

void tag_list_remove(TagList *list, const PlayerKey *key) {
    Tag *tag = find(list, key);
    if (tag != NULL) {
        list->count--;
        memmove(tag, tag + 1, (size_t)(list->items + list->count - tag) * sizeof *tag);
    }
}

const Tag *tag_list_find(const TagList *list, const PlayerKey *key, int64_t now_us) {
    const Tag *tag = find(list, key);
    return tag != NULL && tag->term.ends_us > now_us ? tag : NULL;
}

void tag_list_refresh(TagList *list, TagList fresh) {
    for (uint32_t i = 0; i < fresh.count; i++) {
        const Tag *known = find(list, &fresh.items[i].key);
        if (known != NULL && known->term.expires_unix_s == fresh.items[i].term.expires_unix_s) {
            fresh.items[i].term = known->term;
        }
    }
    tag_list_destroy(list);
    *list = fresh;
}

void tag_list_destroy(TagList *list) {
    free(list->items);
    *list = (TagList){0};
}
