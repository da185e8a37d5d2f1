#include "server/store/store.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "platform/clock.h"
#include "server/store/server_key.h"
#include "server/store/store_file.h"
#include "server/threads/worker.h"

enum {
    MAX_WAITING = 16384,
    KEPT_FOR_BANS = 1024, // of that room, which scores may not take
    RETRY_MS = 2000,
    SLOW_DISK_MS = 1000,
};

struct Store {
    Logger log;
    Worker saver;
    atomic_bool has_external_bans;

    Mutex *disk_lock; // guards the next five; take it before `lock`
    StoreFile file;
    bool guards_key;
    Identity key;
    uint32_t unusable_bans;
    Error failure; // empty while all is well

    Mutex *lock; // guards the rest, and is never held while the disk works
    BanList bans;
    StoreStats stats;
    Change *waiting; // others only append, so the saver reads the front without the lock
};

static bool save_waiting(Store *store, Error *error) {
    for (uint32_t count = store_stats(store).waiting; count > 0;) {
        if (!database_apply(store->file.database, store->waiting, count, error)) {
            return false;
        }
        mutex_lock(store->lock);
        store->stats.waiting -= count;
        memmove(store->waiting, store->waiting + count, store->stats.waiting * sizeof(Change));
        count = store->stats.waiting;
        mutex_unlock(store->lock);
    }
    return true;
}

static void adopt_bans(Store *store, BanList fresh) {
    mutex_lock(store->lock);
    for (uint32_t i = 0; i < store->stats.waiting; i++) {
        const Change *change = &store->waiting[i];
        if (change->kind == CHANGE_ADD_BAN) {
            ban_list_add(&fresh, &change->ban, clock_now_us());
        } else if (change->kind == CHANGE_REMOVE_BAN) {
            ban_list_remove(&fresh, change->ban.id);
        }
    }
    ban_list_refresh(&store->bans, fresh);
    store->has_external_bans = true;
    mutex_unlock(store->lock);
}

static bool reread_bans(Store *store, Error *error) {
    int64_t revision = 0;
    if (!database_read_revision(store->file.database, &revision, error)) {
        return false;
    }
    if (revision == store->file.revision) {
        return true;
    }
    BanList fresh;
    uint32_t unusable = 0;
    if (!database_read_bans(store->file.database, &fresh, &unusable, error)) {
        ban_list_destroy(&fresh);
        return false;
    }
    if (unusable > store->unusable_bans) {
        log_write(&store->log, LOG_WARNING,
                  "%u of the bans in %s keep nobody out: each needs a key or an address, and "
                  "`expires` as a Unix time or NULL, and at most %d apply",
                  unusable, store->file.path.text, BANS_MAX);
    }
    store->unusable_bans = unusable;
    store->file.revision = revision;
    adopt_bans(store, fresh);
    return true;
}

static bool follow_file(Store *store, Error *error) {
    if (!store_file_is_missing(&store->file)) {
        return store_file_follow(&store->file, error);
    }
    BanList bans = store_list_bans(store, clock_now_us());
    const bool recreated = store_file_recreate(&store->file, &bans, error);
    ban_list_destroy(&bans);
    return recreated;
}

static bool synchronise(Store *store, Error *error) {
    if (!follow_file(store, error)) {
        return false;
    }
    const bool will_write = store_stats(store).waiting > 0;
    if (!save_waiting(store, error) || !reread_bans(store, error)) {
        store_file_diagnose(&store->file, error);
        return false;
    }
    if (will_write) {
        store_file_note_own_writing(&store->file);
    }
    return true;
}

// Logs a failure when it starts, changes its cause and ends, however long it lasts.
static void note_outcome(Store *store, bool succeeded, int64_t took_ms, const Error *error) {
    if (!succeeded) {
        mutex_lock(store->lock);
        store->stats.failures++;
        mutex_unlock(store->lock);
    }
    if (!succeeded && strcmp(error->message, store->failure.message) != 0) {
        log_write(&store->log, LOG_ERROR, "cannot save scores and bans, and will keep trying: %s",
                  error->message);
    } else if (succeeded && store->failure.message[0] != '\0') {
        log_write(&store->log, LOG_INFO, "scores and bans are being saved again");
    } else if (succeeded && took_ms > SLOW_DISK_MS) {
        log_write(&store->log, LOG_WARNING, "the disk is slow: saving took %d ms", (int)took_ms);
    }
    store->failure = succeeded ? (Error){0} : *error;
}

bool store_flush(Store *store, Error *error) {
    mutex_lock(store->disk_lock);
    const int64_t start_us = clock_now_us();
    const bool succeeded = synchronise(store, error);
    note_outcome(store, succeeded, (clock_now_us() - start_us) / US_PER_MS, error);
    mutex_unlock(store->disk_lock);
    return succeeded;
}

// Takes no lock on the file, so an idle server is never in another program's way.
static bool needs_flush(Store *store) {
    mutex_lock(store->disk_lock);
    const bool is_needed = store->failure.message[0] != '\0' || store_stats(store).waiting > 0 ||
                           store_file_has_changed(&store->file);
    mutex_unlock(store->disk_lock);
    return is_needed;
}

void store_guard_key(Store *store, const Identity *identity) {
    mutex_lock(store->disk_lock);
    store->guards_key = store->file.is_on_disk;
    store->key = *identity;
    mutex_unlock(store->disk_lock);
}

// Apart from the database's rewriting, since a deletion of the folder may take the key after that.
static void restore_key(Store *store) {
    mutex_lock(store->disk_lock);
    if (store->guards_key) {
        server_key_restore(store->file.folder, &store->key, &store->log);
    }
    mutex_unlock(store->disk_lock);
}

static void run_saver(void *context) {
    Store *store = context;
    bool failed = false;
    for (bool running = true; running;) {
        const int32_t timeout_ms = store->file.is_on_disk ? RETRY_MS : WAIT_FOR_EVER;
        // A failed write touches the file too, so it is not watched then.
        const bool was_written =
            !failed && !store->saver.stopping &&
            file_watch_wait(store->file.watch, store->saver.wakeup, timeout_ms);
        running = worker_wait(&store->saver, failed ? timeout_ms : 0);
        if (failed) {
            file_watch_wait(store->file.watch, store->saver.wakeup, 0);
        }
        Error error;
        failed = (was_written || needs_flush(store)) && !store_flush(store, &error);
        restore_key(store);
    }
}

DatabaseOpening store_open(const char *folder, Logger log, Store **store, Error *error) {
    Store *opened = memory_alloc(1, sizeof *opened);
    *opened = (Store){.log = log, .waiting = memory_alloc(MAX_WAITING, sizeof(Change))};
    opened->disk_lock = mutex_create();
    opened->lock = mutex_create();
    *store = NULL;
    DatabaseOpening opening = store_file_open(&opened->file, folder, log, error);
    if (opening == DATABASE_OPENED && !reread_bans(opened, error)) {
        error_prefix(error, "cannot read the bans in %s: ", opened->file.path.text);
        opening = DATABASE_UNAVAILABLE;
    }
    if (opening != DATABASE_OPENED) {
        store_destroy(opened);
        return opening;
    }
    for (uint32_t i = 0; i < opened->bans.count; i++) {
        opened->bans.items[i].is_unapplied = false;
    }
    worker_start(&opened->saver, run_saver, opened);
    *store = opened;
    return DATABASE_OPENED;
}

bool store_stop(Store *store, int64_t deadline_us) {
    if (store != NULL && !worker_stop(&store->saver, deadline_us)) {
        log_write(&store->log, LOG_ERROR, "the disk is too slow; %u changes may not be saved",
                  store_stats(store).waiting);
        return false;
    }
    return true;
}

bool store_kept_everything(Store *store, Error *error) {
    if (store == NULL) {
        return true;
    }
    const StoreStats stats = store_stats(store);
    if (stats.waiting + stats.lost > 0) {
        return error_set(error, "%" PRIu64 " of the changes to scores and bans never reached %s",
                         stats.waiting + stats.lost, store->file.path.text);
    }
    if (store->file.is_unusable) {
        return error_set(error, "%s was left missing or unusable", store->file.path.text);
    }
    return !store->file.has_lost_scores ||
           error_set(error, "the earlier scores in %s were lost", store->file.path.text);
}

void store_destroy(Store *store) {
    if (store == NULL) {
        return;
    }
    worker_destroy(&store->saver);
    store_file_close(&store->file);
    ban_list_destroy(&store->bans);
    mutex_destroy(store->disk_lock);
    mutex_destroy(store->lock);
    free(store->waiting);
    free(store);
}

// ---- Scores and bans ----

// The lock is held. The saver keeps going until nothing waits, so only the first change wakes it.
static void enqueue(Store *store, const Change *change) {
    store->waiting[store->stats.waiting++] = *change;
    if (store->stats.waiting == 1) {
        worker_wake(&store->saver);
    }
}

void store_add_score(Store *store, const Score *score) {
    mutex_lock(store->lock);
    const bool has_room = store->stats.waiting < MAX_WAITING - KEPT_FOR_BANS;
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

static bool has_room_for_ban(const Store *store, Error *error) {
    return store->stats.waiting < MAX_WAITING ||
           error_set(error, "too many changes are waiting for the disk");
}

bool store_add_ban(Store *store, const Ban *ban, int64_t now_us, Error *error) {
    mutex_lock(store->lock);
    const bool added = has_room_for_ban(store, error) &&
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
    const bool removed = has_room_for_ban(store, error);
    if (removed) {
        ban_list_remove(&store->bans, id);
        enqueue(store, &(Change){.kind = CHANGE_REMOVE_BAN, .ban = {.id = id}});
    }
    mutex_unlock(store->lock);
    return removed;
}

bool store_find_ban(Store *store, const PlayerKey *key, Address address, int64_t now_us, Ban *ban) {
    mutex_lock(store->lock);
    const Ban *found = ban_list_find(&store->bans, key, address, now_us);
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
        if (store->bans.items[i].ends_us > now_us) {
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
        found = candidate->is_unapplied && candidate->ends_us > now_us;
        candidate->is_unapplied = false;
        if (found) {
            *ban = *candidate;
        }
    }
    store->has_external_bans = found;
    mutex_unlock(store->lock);
    return found;
}

bool store_read_top(Store *store, Score *scores, uint32_t *count, Error *error) {
    // If the newest cannot be saved, what is on the disk is still worth showing.
    store_flush(store, error);
    mutex_lock(store->disk_lock);
    const bool was_read =
        follow_file(store, error) && database_read_top(store->file.database, scores, count, error);
    mutex_unlock(store->disk_lock);
    return was_read;
}

StoreStats store_stats(Store *store) {
    mutex_lock(store->lock);
    const StoreStats stats = store->stats;
    mutex_unlock(store->lock);
    return stats;
}
