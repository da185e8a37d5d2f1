// replica.h: what one client has been told of the world, and the snapshots that keep it current.
#pragma once

#include "protocol/protocol.h"
#include "server/core/event_queue.h"
#include "server/core/sent_views.h"
#include "sim/world/visibility.h"

typedef struct {
    Viewer viewer;
    uint32_t max_bytes;
    bool has_baseline; // the oldest sent view, which the client has acknowledged
    uint32_t sequence;
    uint32_t allowance; // updates per snapshot while they do not all fit; otherwise 0
    int64_t acked_us;   // when the baseline got there and back; 0 once that has been counted
    float ping_ms;
    SentViews sent;
    EventQueue events;
} Replica;

// Where a snapshot is put together. All replicas can share one.
typedef struct {
    Record baseline, draft;
} ReplicaScratch;

Replica replica_create(uint32_t max_bytes);
void replica_destroy(Replica *replica);
// For a new epoch.
void replica_restart(Replica *replica);

void replica_acknowledge(Replica *replica, const InputPacket *packet, int64_t now_us);
// Call every VISIBILITY_EVENT_TICKS steps.
void replica_collect_events(Replica *replica, Visibility *visibility);
// The caller fills in the epoch, the input report, the tick cost and the memo. Returns the size.
size_t replica_snapshot(Replica *replica, const Arena *arena, Visibility *visibility,
                        Snapshot *snapshot, int64_t now_us, ReplicaScratch *scratch,
                        uint8_t out[MESSAGE_MAX_BYTES]);
