#include "server/store/store.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "platform/clock.h"
#include "server/store/server_key.h"
#include "server/store/store_state.h"

enum { RETRY_MS = 2000, SLOW_DISK_MS = 1000, FORGET_EVERY_S = 3600 };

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

static uint32_t count_visits(Store *store) {
    mutex_lock(store->lock);
    const uint32_t count = store->visit_count;
    mutex_unlock(store->lock);
    return count;
}

static bool save_visits(Store *store, Error *error) {
    const uint32_t count = count_visits(store);
    if (count == 0) {
        return true;
    }
    if (!database_add_visits(store->file.database, store->visits, count, error)) {
        return false;
    }
    mutex_lock(store->lock);
    store->visit_count -= count;
    memmove(store->visits, store->visits + count, store->visit_count * sizeof(Visit));
    mutex_unlock(store->lock);
    return true;
}

static bool is_time_to_forget(const Store *store) {
    return clock_now_us() >= store->next_forgetting_us;
}

static bool forget_old(Store *store, Error *error) {
    if (!database_forget_old(store->file.database, error)) {
        return false;
    }
    store->next_forgetting_us = clock_now_us() + (int64_t)FORGET_EVERY_S * US_PER_S;
    return true;
}

static void adopt_lists(Store *store, BanList fresh, TagList tags[TAG_KIND_COUNT]) {
    mutex_lock(store->lock);
    for (uint32_t i = 0; i < store->stats.waiting; i++) {
        const Change *change = &store->waiting[i];
        if (change->kind == CHANGE_ADD_BAN) {
            ban_list_add(&fresh, &change->ban, clock_now_us());
        } else if (change->kind == CHANGE_REMOVE_BAN) {
            ban_list_remove(&fresh, change->ban.id);
        } else if (change->kind == CHANGE_SET_TAG) {
            tag_list_set(&tags[change->tag.kind], &change->tag, clock_now_us());
        } else if (change->kind == CHANGE_REMOVE_TAG) {
            tag_list_remove(&tags[change->tag.kind], &change->tag.key);
        }
    }
    for (TagKind kind = 0; kind < TAG_KIND_COUNT; kind++) {
        tag_list_refresh(&store->tags[kind], tags[kind]);
    }
    ban_list_refresh(&store->bans, fresh);
    store->has_external_bans = true;
    mutex_unlock(store->lock);
}

static void destroy_lists(BanList *bans, TagList tags[TAG_KIND_COUNT]) {
    ban_list_destroy(bans);
    for (TagKind kind = 0; kind < TAG_KIND_COUNT; kind++) {
        tag_list_destroy(&tags[kind]);
    }
}

static bool reread_lists(Store *store, Error *error) {
    int64_t revision = 0;
    if (!database_read_revision(store->file.database, &revision, error)) {
        return false;
    }
    if (revision == store->file.revision) {
        return true;
    }
    BanList fresh;
    TagList tags[TAG_KIND_COUNT] = {0};
    uint32_t unusable = 0;
    if (!database_read_bans(store->file.database, &fresh, &unusable, error) ||
        !database_read_tags(store->file.database, tags, error)) {
        destroy_lists(&fresh, tags);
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
    adopt_lists(store, fresh, tags);
    return true;
}

// The changes that would make today's bans and tags. The caller frees them.
static Change *list_known(Store *store, size_t *count) {
    mutex_lock(store->lock);
    size_t total = store->bans.count;
    for (TagKind kind = 0; kind < TAG_KIND_COUNT; kind++) {
        total += store->tags[kind].count;
    }
    Change *known = memory_alloc(total + 1, sizeof *known);
    for (*count = 0; *count < store->bans.count; ++*count) {
        known[*count] = (Change){.kind = CHANGE_ADD_BAN, .ban = store->bans.items[*count]};
    }
    for (TagKind kind = 0; kind < TAG_KIND_COUNT; kind++) {
        for (uint32_t i = 0; i < store->tags[kind].count; i++) {
            known[(*count)++] = (Change){.kind = CHANGE_SET_TAG, .tag = store->tags[kind].items[i]};
        }
    }
    mutex_unlock(store->lock);
    return known;
}

static bool follow_file(Store *store, Error *error) {
    if (!store_file_is_missing(&store->file)) {
        return store_file_follow(&store->file, error);
    }
    size_t count = 0;
    Change *known = list_known(store, &count);
    const bool recreated = store_file_recreate(&store->file, known, count, error);
    free(known);
    return recreated;
}

static bool has_writing_to_do(Store *store) {
    return store_stats(store).waiting > 0 || count_visits(store) > 0 || is_time_to_forget(store);
}

static bool synchronise(Store *store, Error *error) {
    if (!follow_file(store, error)) {
        return false;
    }
    const bool will_write = has_writing_to_do(store);
    if (!save_waiting(store, error) || !save_visits(store, error) ||
        (is_time_to_forget(store) && !forget_old(store, error)) || !reread_lists(store, error)) {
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

bool store_begin_reading(Store *store, Error *error) {
    // If the newest cannot be saved, what is on the disk is still worth showing.
    store_flush(store, error);
    mutex_lock(store->disk_lock);
    return follow_file(store, error);
}

// Takes no lock on the file, so an idle server is seldom in another program's way.
static bool needs_flush(Store *store) {
    mutex_lock(store->disk_lock);
    const bool is_needed = store->failure.message[0] != '\0' || has_writing_to_do(store) ||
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
        // A failed write touches the file too, so it is not watched then.
        const bool was_written = !failed && !store->saver.stopping &&
                                 file_watch_wait(store->file.watch, store->saver.wakeup, RETRY_MS);
        running = worker_wait(&store->saver, failed ? RETRY_MS : 0);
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
    *opened = (Store){.log = log,
                      .waiting = memory_alloc(MAX_WAITING, sizeof(Change)),
                      .visits = memory_reserve(MAX_WAITING_VISITS, sizeof(Visit))};
    opened->disk_lock = mutex_create();
    opened->lock = mutex_create();
    *store = NULL;
    DatabaseOpening opening = store_file_open(&opened->file, folder, log, error);
    if (opening == DATABASE_OPENED && !reread_lists(opened, error)) {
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
    if (forget_old(opened, &(Error){0})) { // otherwise the saver tries again, and says why
        store_file_note_own_writing(&opened->file);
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
    destroy_lists(&store->bans, store->tags);
    mutex_destroy(store->disk_lock);
    mutex_destroy(store->lock);
    free(store->waiting);
    free(store->visits);
    free(store);
}
