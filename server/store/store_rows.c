// Changing and looking up what the store holds. store.c takes the changes to the disk.
#include "server/store/store_state.h"

// The lock is held. The saver keeps going until nothing waits, so only the first change wakes it.
static void enqueue(Store *store, const Change *change) {
    store->waiting[store->stats.waiting++] = *change;
    if (store->stats.waiting == 1) {
        worker_wake(&store->saver);
    }
}

void store_add_score(Store *store, const Score *score) {
    mutex_lock(store->lock);
    const bool has_room = store->stats.waiting < MAX_WAITING - KEPT_FROM_SCORES;
    if (has_room) {
        enqueue(store, &(Change){.kind = CHANGE_ADD_SCORE, .score = *score});
    } else {
        store->stats.lost++;
    }
    mutex_unlock(store->lock);
    if (!has_room) {
        log_write(&store->log, LOG_ERROR, "a score was lost: too many are waiting for the disk");
    }
}

static bool has_room_to_wait(const Store *store, Error *error) {
    return store->stats.waiting < MAX_WAITING ||
           error_set(error, "too many changes are waiting for the disk");
}

bool store_add_ban(Store *store, const Ban *ban, int64_t now_us, Error *error) {
    mutex_lock(store->lock);
    const bool added = has_room_to_wait(store, error) &&
                       (ban_list_add(&store->bans, ban, now_us) ||
                        error_set(error, "there are already %d bans, the most allowed", BANS_MAX));
    if (added) {
        enqueue(store, &(Change){.kind = CHANGE_ADD_BAN, .ban = *ban});
    }
    mutex_unlock(store->lock);
    return added;
}

bool store_remove_ban(Store *store, int64_t id, Error *error) {
    mutex_lock(store->lock);
    const bool removed = has_room_to_wait(store, error);
    if (removed) {
        ban_list_remove(&store->bans, id);
        enqueue(store, &(Change){.kind = CHANGE_REMOVE_BAN, .ban = {.id = id}});
    }
    mutex_unlock(store->lock);
    return removed;
}

bool store_find_ban(Store *store, const PlayerKey *key, Address address, int64_t now_us, Ban *ban) {
    mutex_lock(store->lock);
    const bool moderates = tag_list_find(&store->tags[TAG_MODERATOR], key, now_us) != NULL;
    const Ban *found = ban_list_find(&store->bans, key, moderates ? NULL : &address, now_us);
    if (found != NULL) {
        *ban = *found;
    }
    mutex_unlock(store->lock);
    return found != NULL;
}

BanList store_list_bans(Store *store, int64_t now_us) {
    BanList list = {0};
    mutex_lock(store->lock);
    for (uint32_t i = 0; i < store->bans.count; i++) {
        if (store->bans.items[i].term.ends_us > now_us) {
            ban_list_add(&list, &store->bans.items[i], now_us);
        }
    }
    mutex_unlock(store->lock);
    return list;
}

bool store_take_external_ban(Store *store, int64_t now_us, Ban *ban) {
    if (!store->has_external_bans) {
        return false;
    }
    mutex_lock(store->lock);
    bool found = false;
    for (uint32_t i = 0; i < store->bans.count && !found; i++) {
        Ban *candidate = &store->bans.items[i];
        found = candidate->is_unapplied && candidate->term.ends_us > now_us;
        candidate->is_unapplied = false;
        if (found) {
            *ban = *candidate;
        }
    }
    store->has_external_bans = found;
    mutex_unlock(store->lock);
    return found;
}

bool store_set_tag(Store *store, const Tag *tag, int64_t now_us, Error *error) {
    mutex_lock(store->lock);
    const bool is_set = has_room_to_wait(store, error) &&
                        (tag_list_set(&store->tags[tag->kind], tag, now_us) ||
                         error_set(error, "that list has %d keys, the most allowed", TAGS_MAX));
    if (is_set) {
        enqueue(store, &(Change){.kind = CHANGE_SET_TAG, .tag = *tag});
    }
    mutex_unlock(store->lock);
    return is_set;
}

bool store_remove_tag(Store *store, TagKind kind, const PlayerKey *key, Error *error) {
    mutex_lock(store->lock);
    const bool removed = has_room_to_wait(store, error);
    if (removed) {
        tag_list_remove(&store->tags[kind], key);
        enqueue(store, &(Change){.kind = CHANGE_REMOVE_TAG, .tag = {.kind = kind, .key = *key}});
    }
    mutex_unlock(store->lock);
    return removed;
}

bool store_has_tag(Store *store, TagKind kind, const PlayerKey *key, int64_t now_us) {
    mutex_lock(store->lock);
    const bool has_it = tag_list_find(&store->tags[kind], key, now_us) != NULL;
    mutex_unlock(store->lock);
    return has_it;
}

TagList store_list_tags(Store *store, TagKind kind, int64_t now_us) {
    TagList list = {0};
    mutex_lock(store->lock);
    for (uint32_t i = 0; i < store->tags[kind].count; i++) {
        if (store->tags[kind].items[i].term.ends_us > now_us) {
            tag_list_set(&list, &store->tags[kind].items[i], now_us);
        }
    }
    mutex_unlock(store->lock);
    return list;
}

// The saver is not woken, so a crowd that arrives together costs one write.
void store_note_visit(Store *store, const Visit *visit) {
    mutex_lock(store->lock);
    if (store->visit_count < MAX_WAITING_VISITS) {
        store->visits[store->visit_count++] = *visit;
    }
    mutex_unlock(store->lock);
}

bool store_read_top(Store *store, Score *scores, uint32_t *count, Error *error) {
    const bool was_read = store_begin_reading(store, error) &&
                          database_read_top(store->file.database, scores, count, error);
    mutex_unlock(store->disk_lock);
    return was_read;
}

bool store_read_visits(Store *store, VisitSearch search, const char *text, Visit *visits,
                       uint32_t *count, Error *error) {
    const bool was_read =
        store_begin_reading(store, error) &&
        database_read_visits(store->file.database, search, text, visits, count, error);
    mutex_unlock(store->disk_lock);
    return was_read;
}

StoreStats store_stats(Store *store) {
    mutex_lock(store->lock);
    const StoreStats stats = store->stats;
    mutex_unlock(store->lock);
    return stats;
}
