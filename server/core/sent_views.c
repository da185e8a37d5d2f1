#include "server/core/sent_views.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { HEAD_BYTES = offsetof(Record, view.bodies), SPARE_BYTES = 512 };
static_assert(sizeof(Record) + SPARE_BYTES <= UINT16_MAX, "a packed view's size fits 16 bits");

void sent_views_destroy(SentViews *sent) {
    for (size_t i = 0; i < HISTORY_RECORDS; i++) {
        free(sent->views[i].bytes);
    }
    *sent = (SentViews){0};
}

static void drop_oldest(SentViews *sent) {
    const SentView oldest = sent->views[0];
    sent->count--;
    memmove(sent->views, sent->views + 1, sent->count * sizeof oldest);
    sent->views[sent->count] = oldest;
}

// The head and the bodies that are in use lie together.
static size_t front_bytes(const Record *record) {
    return HEAD_BYTES + record->view.body_count * sizeof(BodyView);
}

void sent_views_add(SentViews *sent, const Record *record) {
    if (sent->count == HISTORY_RECORDS) {
        drop_oldest(sent);
    }
    SentView *view = &sent->views[sent->count++];
    const size_t front = front_bytes(record);
    view->tick = record->view.tick;
    view->size = (uint16_t)(front + record->view.launch_count * sizeof(Launch));
    if (view->size > view->capacity) {
        free(view->bytes);
        view->capacity = (uint16_t)(view->size + SPARE_BYTES);
        view->bytes = memory_reserve(view->capacity, 1);
    }
    memcpy(view->bytes, record, front);
    memcpy(view->bytes + front, record->view.launches, view->size - front);
}

bool sent_views_drop_before(SentViews *sent, Tick tick) {
    uint32_t index = 0;
    while (index < sent->count && sent->views[index].tick != tick) {
        index++;
    }
    const bool is_found = index < sent->count;
    for (; is_found && index > 0; index--) {
        drop_oldest(sent);
    }
    return is_found;
}

void sent_views_unpack(const SentViews *sent, uint32_t index, Record *record) {
    const SentView *view = &sent->views[index];
    memcpy(record, view->bytes, HEAD_BYTES);
    const size_t front = front_bytes(record);
    memcpy(record->view.bodies, view->bytes + HEAD_BYTES, front - HEAD_BYTES);
    memcpy(record->view.launches, view->bytes + front, view->size - front);
}
