// sent_views.h: the views that one client's recent snapshots decode to. A Record has room for a
// crowd, so each is kept packed, and a thousand clients' fit the cache far better.
#pragma once

#include "protocol/history.h"

typedef struct {
    Tick tick;
    uint16_t size, capacity;
    uint8_t *bytes;
} SentView;

// Zeroed is empty.
typedef struct {
    uint32_t count;
    SentView views[HISTORY_RECORDS]; // oldest first, and then spare buffers, the last used first
} SentViews;

void sent_views_destroy(SentViews *sent);

// The record must be the newest. A full list drops its oldest.
void sent_views_add(SentViews *sent, const Record *record);
// Drops every view before the one of this tick. False, dropping none, if there is no such view.
bool sent_views_drop_before(SentViews *sent, Tick tick);
void sent_views_unpack(const SentViews *sent, uint32_t index, Record *record);
