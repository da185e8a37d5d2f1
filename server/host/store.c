#include "server/host/store.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "server/host/file_watch.h"
#include "server/host/worker.h"

enum {
    MAX_WAITING = 16384,
    KEPT_FOR_BANS = 1024, // of that room, which scores may not take
    UNKNOWN_REVISION = -1,
    RETRY_MS = 2000,
    REOPENING_PATIENCE_MS = 100,
    SLOW_DISK_MS = 1000,
};

struct Store {
    Logger log;
    Worker saver;
    char folder[PATH_BYTES]; // empty if everything is kept in memory
    DatabasePath path;
    FileWatch watch;
    atomic_bool has_external_bans;
    atomic_bool has_lost_scores; // with a file that was destroyed
    atomic_bool is_file_unusable;

    pthread_mutex_t disk_lock; // guards the next five; take it before `lock`
    Database *database;
    FileStatus file; // the one that `database` has open, as last seen
    int64_t revision;
    uint32_t unusable_bans;
    Error failure; // empty while all is well

    pthread_mutex_t lock; // guards the rest, and is never held while the disk works
    BanList bans;
    StoreStats stats;
    Change *waiting; // others only append, so the saver reads the front without the lock
};

static bool save_waiting(Store *store, Error *error) {
    for (uint32_t count = store_stats(store).waiting; count > 0;) {
        if (!database_apply(store->database, store->waiting, count, error)) {
            return false;
        }
        pthread_mutex_lock(&store->lock);
        store->stats.waiting -= count;
        memmove(store->waiting, store->waiting + count, store->stats.waiting * sizeof(Change));
        count = store->stats.waiting;
        pthread_mutex_unlock(&store->lock);
    }
    return true;
}

static void adopt_bans(Store *store, BanList fresh) {
    pthread_mutex_lock(&store->lock);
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
    pthread_mutex_unlock(&store->lock);
}

static bool reread_bans(Store *store, Error *error) {
    int64_t revision = 0;
    if (!database_read_revision(store->database, &revision, error)) {
        return false;
    }
    if (revision == store->revision) {
        return true;
    }
    BanList fresh;
    uint32_t unusable = 0;
    if (!database_read_bans(store->database, &fresh, &unusable, error)) {
        ban_list_destroy(&fresh);
        return false;
    }
    if (unusable > store->unusable_bans) {
        log_write(&store->log, LOG_WARNING,
                  "%u of the bans in %s keep nobody out: each needs a key or an address, and "
                  "`expires` as a Unix time or NULL, and at most %d apply",
                  unusable, store->path.text, BANS_MAX);
    }
    store->unusable_bans = unusable;
    store->revision = revision;
    adopt_bans(store, fresh);
    return true;
}

// ---- Following the file ----

static bool has_file(const Store *store) {
    return store->folder[0] != '\0';
}

static FileStatus look_at_path(const Store *store) {
    FileStatus status;
    Error unused;
    file_status(store->path.text, &status, &unused);
    return status;
}

// Keeps the database that is open unless the file at the path proves sound.
static DatabaseOpening open_file(Store *store, int32_t patience_ms, Error *error) {
    const FileStatus file = look_at_path(store);
    Database *database = NULL;
    const DatabaseOpening opening = database_open(store->path.text, patience_ms, &database, error);
    if (opening != DATABASE_LOCKED) {
        store->is_file_unusable = opening != DATABASE_OPENED;
    }
    if (opening == DATABASE_OPENED) {
        database_close(store->database);
        store->database = database;
        store->file = file;
        store->revision = UNKNOWN_REVISION;
        file_watch_follow(&store->watch, store->path.text);
    }
    return opening;
}

// For when the old file is beyond reading: the bans are still in memory, but the scores are not.
static bool create_from_memory(Store *store, Error *error) {
    Database *database = NULL;
    if (database_open(NULL, 0, &database, error) != DATABASE_OPENED) {
        return false;
    }
    BanList bans = store_list_bans(store, clock_now_us());
    bool went_well = true;
    for (uint32_t i = 0; went_well && i < bans.count; i++) {
        const Change change = {.kind = CHANGE_ADD_BAN, .ban = bans.items[i]};
        went_well = database_apply(database, &change, 1, error);
    }
    went_well = went_well && database_create(store->path.text, database, error) == DATABASE_OPENED;
    ban_list_destroy(&bans);
    database_close(database);
    if (went_well) {
        store->has_lost_scores = true;
        log_write(&store->log, LOG_ERROR,
                  "%s was damaged and then removed; the new one has its bans, but not its scores",
                  store->path.text);
    }
    return went_well;
}

// A deleted file can be read for as long as it is open.
static bool recreate_file(Store *store, Error *error) {
    database_forget_cache(store->database);
    const DatabaseOpening copying = state_folder_create(store->folder, error)
                                        ? database_create(store->path.text, store->database, error)
                                        : DATABASE_UNAVAILABLE;
    if (copying == DATABASE_OPENED) {
        log_write(&store->log, LOG_WARNING,
                  "%s was deleted or moved, and has been written again with all that it held",
                  store->path.text);
        return true;
    }
    if (copying == DATABASE_REFUSED && create_from_memory(store, error)) {
        return true;
    }
    store->is_file_unusable = true;
    return error_prefix(error, "%s was deleted or moved: ", store->path.text);
}

// Makes sure that the open database is the file at the path, as that file is at present.
static bool follow_file(Store *store, Error *error) {
    if (!file_exists(store->path.text)) {
        return recreate_file(store, error) &&
               open_file(store, REOPENING_PATIENCE_MS, error) == DATABASE_OPENED;
    }
    const FileStatus file = look_at_path(store);
    if (!file_status_is_same(&file, &store->file)) {
        if (open_file(store, REOPENING_PATIENCE_MS, error) != DATABASE_OPENED) {
            return error_prefix(error, "the database was replaced: ");
        }
        log_write(&store->log, LOG_WARNING, "%s was replaced; the new file's scores and bans apply",
                  store->path.text);
    } else if (store->is_file_unusable) {
        return open_file(store, REOPENING_PATIENCE_MS, error) == DATABASE_OPENED;
    } else if (file.changed_ns != store->file.changed_ns) {
        database_forget_cache(store->database);
        store->revision = UNKNOWN_REVISION;
        store->file = file;
    }
    return true;
}

// So that the next look does not take this server's own writing for another program's.
static void note_own_writing(Store *store) {
    const FileStatus file = look_at_path(store);
    if (file_status_is_same(&file, &store->file)) {
        store->file = file;
    }
}

// SQLite reports a file that was emptied as "no such table"; a check of the whole names the cause.
static void diagnose(Store *store, Error *error) {
    Error cause;
    if (open_file(store, 0, &cause) == DATABASE_REFUSED) {
        *error = cause;
    } else {
        error_prefix(error, "cannot use %s: ", store->path.text);
    }
}

// ---- Saving ----

static bool synchronise(Store *store, Error *error) {
    if (!has_file(store)) {
        return save_waiting(store, error);
    }
    if (!follow_file(store, error)) {
        return false;
    }
    const bool will_write = store_stats(store).waiting > 0;
    if (!save_waiting(store, error) || !reread_bans(store, error)) {
        diagnose(store, error);
        return false;
    }
    if (will_write) {
        note_own_writing(store);
    }
    return true;
}

// Logs a failure when it starts, changes its cause and ends, however long it lasts.
static void note_outcome(Store *store, bool succeeded, int64_t took_ms, const Error *error) {
    if (!succeeded) {
        pthread_mutex_lock(&store->lock);
        store->stats.failures++;
        pthread_mutex_unlock(&store->lock);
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
    pthread_mutex_lock(&store->disk_lock);
    const int64_t start_us = clock_now_us();
    const bool succeeded = synchronise(store, error);
    note_outcome(store, succeeded, (clock_now_us() - start_us) / US_PER_MS, error);
    pthread_mutex_unlock(&store->disk_lock);
    return succeeded;
}

// Takes no lock on the file, so an idle server is never in another program's way.
static bool needs_flush(Store *store) {
    pthread_mutex_lock(&store->disk_lock);
    const FileStatus file = look_at_path(store);
    const bool is_needed = store->failure.message[0] != '\0' || store_stats(store).waiting > 0 ||
                           (has_file(store) && (!file_status_is_same(&file, &store->file) ||
                                                file.changed_ns != store->file.changed_ns));
    pthread_mutex_unlock(&store->disk_lock);
    return is_needed;
}

static void run_saver(void *context) {
    Store *store = context;
    bool failed = false;
    for (bool running = true; running;) {
        // A failed write touches the file too, so it is not watched then.
        struct pollfd written = {.fd = failed ? -1 : store->watch.fd, .events = POLLIN};
        running =
            worker_wait(&store->saver, &written, 1, has_file(store) ? RETRY_MS : WAIT_FOR_EVER);
        file_watch_clear(&store->watch);
        Error error;
        failed = (written.revents != 0 || needs_flush(store)) && !store_flush(store, &error);
    }
}

static DatabaseOpening load(Store *store, Error *error) {
    if (!has_file(store)) {
        return database_open(NULL, 0, &store->database, error);
    }
    if (!file_exists(store->path.text) &&
        database_create(store->path.text, NULL, error) != DATABASE_OPENED) {
        return DATABASE_UNAVAILABLE;
    }
    DatabaseOpening opening = open_file(store, REOPENING_PATIENCE_MS, error);
    if (opening == DATABASE_LOCKED) {
        log_write(&store->log, LOG_INFO, "waiting up to %d s for another program to unlock %s",
                  DATABASE_OPENING_PATIENCE_MS / 1000, store->path.text);
        opening = open_file(store, DATABASE_OPENING_PATIENCE_MS, error);
    }
    if (opening == DATABASE_OPENED && !reread_bans(store, error)) {
        error_prefix(error, "cannot read the bans in %s: ", store->path.text);
        return DATABASE_UNAVAILABLE;
    }
    return opening;
}

DatabaseOpening store_open(const char *folder, Logger log, Store **store, Error *error) {
    Store *opened = memory_alloc(1, sizeof *opened);
    *opened = (Store){.log = log,
                      .watch = file_watch_create(),
                      .waiting = memory_alloc(MAX_WAITING, sizeof(Change))};
    if (folder != NULL) {
        text_copy(opened->folder, sizeof opened->folder, folder);
        opened->path = database_path(folder);
    }
    pthread_mutex_init(&opened->disk_lock, NULL);
    pthread_mutex_init(&opened->lock, NULL);
    *store = NULL;
    const DatabaseOpening opening = load(opened, error);
    if (opening != DATABASE_OPENED) {
        store_destroy(opened);
        return opening;
    }
    for (uint32_t i = 0; i < opened->bans.count; i++) {
        opened->bans.items[i].is_news = false;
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
                         stats.waiting + stats.lost, store->path.text);
    }
    if (store->is_file_unusable) {
        return error_set(error, "%s was left missing or unusable", store->path.text);
    }
    return !store->has_lost_scores ||
           error_set(error, "the earlier scores in %s were lost", store->path.text);
}

void store_destroy(Store *store) {
    if (store == NULL) {
        return;
    }
    file_watch_destroy(&store->watch);
    database_close(store->database);
    ban_list_destroy(&store->bans);
    pthread_mutex_destroy(&store->disk_lock);
    pthread_mutex_destroy(&store->lock);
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
    pthread_mutex_lock(&store->lock);
    const bool has_room = store->stats.waiting < MAX_WAITING - KEPT_FOR_BANS;
    if (has_room) {
        enqueue(store, &(Change){.kind = CHANGE_ADD_SCORE, .score = *score});
    } else {
        store->stats.lost++;
    }
    pthread_mutex_unlock(&store->lock);
    if (!has_room) {
        log_write(&store->log, LOG_ERROR, "a score was lost: too many are waiting for the disk");
    }
}

static bool has_room_for_ban(const Store *store, Error *error) {
    return store->stats.waiting < MAX_WAITING ||
           error_set(error, "too many changes are waiting for the disk");
}

bool store_add_ban(Store *store, const Ban *ban, int64_t now_us, Error *error) {
    pthread_mutex_lock(&store->lock);
    const bool added = has_room_for_ban(store, error) &&
                       (ban_list_add(&store->bans, ban, now_us) ||
                        error_set(error, "there are already %d bans, the most allowed", BANS_MAX));
    if (added) {
        enqueue(store, &(Change){.kind = CHANGE_ADD_BAN, .ban = *ban});
    }
    pthread_mutex_unlock(&store->lock);
    return added;
}

bool store_remove_ban(Store *store, int64_t id, Error *error) {
    pthread_mutex_lock(&store->lock);
    const bool removed = has_room_for_ban(store, error);
    if (removed) {
        ban_list_remove(&store->bans, id);
        enqueue(store, &(Change){.kind = CHANGE_REMOVE_BAN, .ban = {.id = id}});
    }
    pthread_mutex_unlock(&store->lock);
    return removed;
}

bool store_find_ban(Store *store, const PlayerKey *key, uint32_t host, int64_t now_us, Ban *ban) {
    pthread_mutex_lock(&store->lock);
    const Ban *found = ban_list_find(&store->bans, key, host, now_us);
    if (found != NULL) {
        *ban = *found;
    }
    pthread_mutex_unlock(&store->lock);
    return found != NULL;
}

BanList store_list_bans(Store *store, int64_t now_us) {
    BanList list = {0};
    pthread_mutex_lock(&store->lock);
    for (uint32_t i = 0; i < store->bans.count; i++) {
        if (store->bans.items[i].ends_us > now_us) {
            ban_list_add(&list, &store->bans.items[i], now_us);
        }
    }
    pthread_mutex_unlock(&store->lock);
    return list;
}

bool store_take_external_ban(Store *store, int64_t now_us, Ban *ban) {
    if (!store->has_external_bans) {
        return false;
    }
    pthread_mutex_lock(&store->lock);
    bool found = false;
    for (uint32_t i = 0; i < store->bans.count && !found; i++) {
        Ban *candidate = &store->bans.items[i];
        found = candidate->is_news && candidate->ends_us > now_us;
        candidate->is_news = false;
        if (found) {
            *ban = *candidate;
        }
    }
    store->has_external_bans = found;
    pthread_mutex_unlock(&store->lock);
    return found;
}

bool store_read_top(Store *store, Score *scores, uint32_t *count, Error *error) {
    // If the newest cannot be saved, what is on the disk is still worth showing.
    store_flush(store, error);
    pthread_mutex_lock(&store->disk_lock);
    const bool was_read = (!has_file(store) || follow_file(store, error)) &&
                          database_read_top(store->database, scores, count, error);
    pthread_mutex_unlock(&store->disk_lock);
    return was_read;
}

StoreStats store_stats(Store *store) {
    pthread_mutex_lock(&store->lock);
    const StoreStats stats = store->stats;
    pthread_mutex_unlock(&store->lock);
    return stats;
}
