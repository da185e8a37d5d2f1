// tick_queue.h: lets other threads have a function run on the tick thread, between two ticks. With
// nothing waiting, it costs that thread one atomic load.
#pragma once

#include "platform/wakeup.h"

typedef struct TickQueue TickQueue;

TickQueue *tick_queue_create(void);
void tick_queue_destroy(TickQueue *queue);

// Blocks until `job` has run. False if the tick thread did not take it in time; it then never runs.
bool tick_queue_call(TickQueue *queue, void (*job)(void *context), void *context,
                     int32_t patience_ms);

// The rest is for the tick thread.
void tick_queue_serve(TickQueue *queue);
// Signalled for each call, for a tick thread that waits on it.
const Wakeup *tick_queue_wakeup(const TickQueue *queue);
// Fails every call, waiting or still to come.
void tick_queue_close(TickQueue *queue);
