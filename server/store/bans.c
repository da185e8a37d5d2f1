#include "server/store/bans.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"

void ban_start(Ban *ban, int64_t seconds, int64_t now_us) {
    uint64_t bits = 0;
    auth_random(&bits, sizeof bits);
    ban->id = (int64_t)(bits >> 1);
    ban->term = term_start(seconds, now_us);
}

void ban_explain(const Ban *ban, int64_t now_us, char *out) {
    snprintf(out, CHAT_BYTES, "The ban lasts %s%s%s", term_text(ban->term, now_us).text,
             ban->reason[0] != '\0' ? ": " : ".", ban->reason);
}

bool ban_covers(const Ban *ban, const PlayerKey *key, const Address *address) {
    return (ban->has_range && address != NULL && address_range_holds(ban->range, *address)) ||
           (ban->has_key && key_equal(&ban->key, key));
}

static void forget_ended(BanList *list, int64_t now_us) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i].term.ends_us > now_us) {
            list->items[kept++] = list->items[i];
        }
    }
    list->count = kept;
}

bool ban_list_add(BanList *list, const Ban *ban, int64_t now_us) {
    if (list->count == BANS_MAX) {
        forget_ended(list, now_us);
    }
    if (list->count == BANS_MAX) {
        return false;
    }
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 8;
        list->items = memory_resize(list->items, list->capacity, sizeof *ban);
    }
    list->items[list->count++] = *ban;
    return true;
}

void ban_list_remove(BanList *list, int64_t id) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i].id == id) {
            list->items[i] = list->items[--list->count];
            return;
        }
    }
}

const Ban *ban_list_find(const BanList *list, const PlayerKey *key, const Address *address,
                         int64_t now_us) {
    const Ban *longest = NULL;
    for (uint32_t i = 0; i < list->count; i++) {
        const Ban *ban = &list->items[i];
        if (ban_covers(ban, key, address) &&
            ban->term.ends_us > (longest != NULL ? longest->term.ends_us : now_us)) {
            longest = ban;
        }
    }
    return longest;
}

static int compare_ids(const void *left, const void *right) {
    const Ban *a = left;
    const Ban *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

void ban_list_refresh(BanList *list, BanList fresh) {
    for (uint32_t i = 0; i < fresh.count; i++) {
        fresh.items[i].is_unapplied = true;
    }
    if (fresh.count > 0) {
        qsort(fresh.items, fresh.count, sizeof(Ban), compare_ids);
    }
    for (uint32_t i = 0; i < list->count && fresh.count > 0; i++) {
        const Ban *known = &list->items[i];
        Ban *same = bsearch(known, fresh.items, fresh.count, sizeof(Ban), compare_ids);
        if (same != NULL && same->term.expires_unix_s == known->term.expires_unix_s) {
            same->term = known->term;
            same->is_unapplied = known->is_unapplied;
        }
    }
    ban_list_destroy(list);
    *list = fresh;
}

void ban_list_destroy(BanList *list) {
    free(list->items);
    *list = (BanList){0};
}
