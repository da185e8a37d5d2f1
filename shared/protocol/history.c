#include "protocol/history.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

History history_create(void) {
    History history = {.storage = memory_reserve(HISTORY_RECORDS + 1, sizeof(Record))};
    for (uint32_t i = 0; i <= HISTORY_RECORDS; i++) {
        history.records[i] = &history.storage[i];
    }
    return history;
}

void history_destroy(History *history) {
    free(history->storage);
    history->storage = NULL;
}

void history_clear(History *history) {
    history->count = 0;
}

Record *history_draft(History *history) {
    return history->records[history->count];
}

// Moves the oldest record to just after the first `span`.
static void retire_oldest(History *history, uint32_t span) {
    Record *oldest = history->records[0];
    for (uint32_t i = 1; i < span; i++) {
        history->records[i - 1] = history->records[i];
    }
    history->records[span - 1] = oldest;
    history->count--;
    memmove(history->ticks, history->ticks + 1, history->count * sizeof *history->ticks);
}

void history_commit(History *history) {
    if (history->count == HISTORY_RECORDS) {
        retire_oldest(history, HISTORY_RECORDS + 1);
    }
    const View *view = &history->records[history->count]->view;
    history->ticks[history->count++] = view->tick;
}

void history_drop_before(History *history, Tick tick) {
    while (history->count > 0 && tick_diff(history->ticks[0], tick) < 0) {
        retire_oldest(history, history->count);
    }
}

const Record *history_find(const History *history, Tick tick, uint32_t mask) {
    for (uint32_t i = history->count; i-- > 0;) {
        if (((history->ticks[i] ^ tick) & mask) == 0) {
            return history->records[i];
        }
    }
    return NULL;
}

const Record *history_newest(const History *history) {
    return history->count > 0 ? history->records[history->count - 1] : NULL;
}
