#include "server/store/bans.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <sodium.h>

#include "base/memory.h"
#include "platform/clock.h"

// A stored end may be anything, and must not overflow in microseconds.
#define LONGEST_TERM_S (INT64_C(1000) * 365 * 86400)

void ban_start(Ban *ban, int64_t seconds, int64_t now_us) {
    uint64_t bits = 0;
    auth_random(&bits, sizeof bits);
    ban->id = (int64_t)(bits >> 1);
    const int64_t now_unix_s = time(NULL);
    ban->expires_unix_s = seconds == BAN_FOR_EVER ? BAN_FOR_EVER : now_unix_s + seconds;
    ban_resume(ban, now_unix_s, now_us);
}

void ban_resume(Ban *ban, int64_t now_unix_s, int64_t now_us) {
    if (ban->expires_unix_s == BAN_FOR_EVER || ban->expires_unix_s > now_unix_s + LONGEST_TERM_S) {
        ban->ends_us = INT64_MAX;
    } else if (ban->expires_unix_s <= now_unix_s) {
        ban->ends_us = 0;
    } else {
        ban->ends_us = now_us + (ban->expires_unix_s - now_unix_s) * US_PER_S;
    }
}

void ban_describe_term(const Ban *ban, int64_t now_us, char *out, size_t capacity) {
    static const struct {
        const char *name;
        int64_t seconds;
    } units[] = {{"day", 86400}, {"hour", 3600}, {"minute", 60}, {"second", 1}};
    if (ban->ends_us == INT64_MAX) {
        snprintf(out, capacity, "for ever");
        return;
    }
    const int64_t left_s = (ban->ends_us - now_us + US_PER_S - 1) / US_PER_S;
    size_t unit = 0;
    while (unit + 1 < COUNT_OF(units) && left_s < 2 * units[unit].seconds) {
        unit++;
    }
    const int64_t count = (left_s + units[unit].seconds / 2) / units[unit].seconds;
    snprintf(out, capacity, "for %" PRId64 " %s%s", count, units[unit].name, count == 1 ? "" : "s");
}

void ban_explain(const Ban *ban, int64_t now_us, char *out) {
    char term[32];
    ban_describe_term(ban, now_us, term, sizeof term);
    snprintf(out, CHAT_BYTES, "The ban lasts %s%s%s", term, ban->reason[0] != '\0' ? ": " : ".",
             ban->reason);
}

bool ban_covers(const Ban *ban, const PlayerKey *key, Address address) {
    return (ban->has_range && address_range_holds(ban->range, address)) ||
           (ban->has_key && key_equal(&ban->key, key));
}

static void forget_ended(BanList *list, int64_t now_us) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i].ends_us > now_us) {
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
        Ban *larger = memory_alloc(list->capacity, sizeof *larger);
        if (list->count > 0) {
            memcpy(larger, list->items, list->count * sizeof *larger);
        }
        free(list->items);
        list->items = larger;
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

const Ban *ban_list_find(const BanList *list, const PlayerKey *key, Address address,
                         int64_t now_us) {
    const Ban *longest = NULL;
    for (uint32_t i = 0; i < list->count; i++) {
        const Ban *ban = &list->items[i];
        if (ban_covers(ban, key, address) &&
            ban->ends_us > (longest != NULL ? longest->ends_us : now_us)) {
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
        if (same != NULL && same->expires_unix_s == known->expires_unix_s) {
            same->ends_us = known->ends_us;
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

KeyText key_text(const PlayerKey *key) {
    KeyText hex;
    sodium_bin2hex(hex.text, sizeof hex.text, key->bytes, KEY_BYTES);
    return hex;
}

bool key_parse(const char *text, PlayerKey *key) {
    return strlen(text) == 2 * KEY_BYTES &&
           sodium_hex2bin(key->bytes, KEY_BYTES, text, 2 * KEY_BYTES, NULL, NULL, NULL) == 0;
}

bool key_equal(const PlayerKey *a, const PlayerKey *b) {
    return memcmp(a->bytes, b->bytes, KEY_BYTES) == 0;
}
