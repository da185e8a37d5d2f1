// store_state.h: what a Store holds. Only server/store includes this.
#pragma once

#include "server/store/store.h"
#include "server/store/store_file.h"
#include "server/threads/worker.h"

enum {
    MAX_WAITING = 16384,
    KEPT_FROM_SCORES = 1024, // of that room, for bans and tags
    MAX_WAITING_VISITS = 8192,
};

struct Store {
    Logger log;
    Worker saver;
    atomic_bool has_external_bans;

    Mutex *disk_lock; // guards the next six; take it before `lock`
    StoreFile file;
    bool guards_key;
    Identity key;
    uint32_t unusable_bans;
    int64_t next_forgetting_us;
    Error failure; // empty while all is well

    Mutex *lock; // guards the rest, and is never held while the disk works
    BanList bans;
    TagList tags[TAG_KIND_COUNT];
    StoreStats stats;
    // Others only append to these two, so the saver reads their fronts without the lock.
    Change *waiting;
    Visit *visits;
    uint32_t visit_count;
};

// Takes `disk_lock`, and follows the file if it was replaced. The caller unlocks, also on failure.
bool store_begin_reading(Store *store, Error *error);
