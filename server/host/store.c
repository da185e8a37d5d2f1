#include "server/host/store.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "server/ctl/state_folder.h"
#include "server/host/worker.h"

enum {
    MAX_WAITING = 16384,
    KEPT_FOR_BANS = 1024, // of that room, which scores may not take
    RETRY_MS = 2000,
    SLOW_DISK_MS = 1000,
};

struct Store {
    Logger log;
    Worker saver;
    int watcher; // inotify, on the file; -1 if the system has none to give
    bool is_shared;
    atomic_bool has_external_bans;

    pthread_mutex_t disk_lock; // guards the next three; take it before `lock`
    Database *database;
    int64_t revision;
    bool is_failing;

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
    if (!database_read_bans(store->database, &fresh, error)) {
        ban_list_destroy(&fresh);
        return false;
    }
    store->revision = revision;
    adopt_bans(store, fresh);
    return true;
}

// Logs a failure when it starts and when it ends, however long it lasts.
static void note_outcome(Store *store, bool succeeded, int64_t took_ms, const Error *error) {
    if (!succeeded) {
        pthread_mutex_lock(&store->lock);
        store->stats.failures++;
        pthread_mutex_unlock(&store->lock);
    }
    if (!succeeded && !store->is_failing) {
        log_write(&store->log, LOG_ERROR, "cannot save scores and bans, and will keep trying: %s",
                  error->message);
    } else if (succeeded && store->is_failing) {
        log_write(&store->log, LOG_INFO, "scores and bans are being saved again");
    } else if (succeeded && took_ms > SLOW_DISK_MS) {
        log_write(&store->log, LOG_WARNING, "the disk is slow: saving took %d ms", (int)took_ms);
    }
    store->is_failing = !succeeded;
}

bool store_flush(Store *store, Error *error) {
    pthread_mutex_lock(&store->disk_lock);
    const int64_t start_us = clock_now_us();
    const bool succeeded = save_waiting(store, error) && reread_bans(store, error);
    note_outcome(store, succeeded, (clock_now_us() - start_us) / US_PER_MS, error);
    pthread_mutex_unlock(&store->disk_lock);
    return succeeded;
}

static void forget_events(int watcher) {
    char events[4096];
    while (read(watcher, events, sizeof events) > 0) {
    }
}

static void run_saver(void *context) {
    Store *store = context;
    bool failed = false;
    Error error;
    for (bool running = true; running;) {
        // A failed write touches the file too, so it is not watched then.
        struct pollfd written = {.fd = failed ? -1 : store->watcher, .events = POLLIN};
        const bool must_ask = failed || (store->is_shared && store->watcher < 0);
        running = worker_wait(&store->saver, &written, 1, must_ask ? RETRY_MS : WAIT_FOR_EVER);
        if (written.revents != 0) {
            forget_events(store->watcher);
        }
        failed = !store_flush(store, &error);
    }
    const uint32_t unsaved = store_stats(store).waiting;
    if (failed && unsaved > 0) {
        log_write(&store->log, LOG_ERROR, "%u changes to scores and bans were never saved: %s",
                  unsaved, error.message);
    }
}

static int watch_file(const char *path) {
    const int watcher = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
    if (watcher >= 0 && inotify_add_watch(watcher, path, IN_MODIFY) < 0) {
        close(watcher);
        return -1;
    }
    return watcher;
}

DatabaseOpening store_open(const char *folder, Logger log, Store **store, Error *error) {
    char path[PATH_BYTES + sizeof DATABASE_FILE_NAME];
    snprintf(path, sizeof path, "%s/" DATABASE_FILE_NAME, folder != NULL ? folder : "");
    Database *database = NULL;
    const DatabaseOpening opening = database_open(folder != NULL ? path : NULL, &database, error);
    *store = NULL;
    if (opening != DATABASE_OPENED) {
        return opening;
    }
    Store *opened = memory_alloc(1, sizeof *opened);
    *opened = (Store){.log = log,
                      .watcher = folder != NULL ? watch_file(path) : -1,
                      .is_shared = folder != NULL,
                      .database = database,
                      .revision = -1,
                      .waiting = memory_alloc(MAX_WAITING, sizeof(Change))};
    pthread_mutex_init(&opened->disk_lock, NULL);
    pthread_mutex_init(&opened->lock, NULL);
    if (!reread_bans(opened, error)) {
        store_destroy(opened);
        error_prefix(error, "cannot read the bans in %s: ", path);
        return DATABASE_UNAVAILABLE;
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

void store_destroy(Store *store) {
    if (store == NULL) {
        return;
    }
    if (store->watcher >= 0) {
        close(store->watcher);
    }
    database_close(store->database);
    ban_list_destroy(&store->bans);
    pthread_mutex_destroy(&store->disk_lock);
    pthread_mutex_destroy(&store->lock);
    free(store->waiting);
    free(store);
}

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
    const bool was_read = database_read_top(store->database, scores, count, error);
    pthread_mutex_unlock(&store->disk_lock);
    return was_read;
}

StoreStats store_stats(Store *store) {
    pthread_mutex_lock(&store->lock);
    const StoreStats stats = store->stats;
    pthread_mutex_unlock(&store->lock);
    return stats;
}
