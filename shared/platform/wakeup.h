// wakeup.h: ends another thread's wait. A wakeup stays signalled until it is cleared, and while it
// is, every function of this layer that takes it as `interrupt` returns at once.
#pragma once

#include "base/error.h"
#include "platform/clock.h"

typedef struct Wakeup Wakeup;

// NULL, with the system's own words, if it has none to give.
Wakeup *wakeup_create(Error *error);
void wakeup_destroy(Wakeup *wakeup);
// Never blocks, and is safe in a signal handler.
void wakeup_signal(const Wakeup *wakeup);
void wakeup_clear(const Wakeup *wakeup);
// Whether it is signalled within this time, which may be WAIT_FOR_EVER.
bool wakeup_wait(const Wakeup *wakeup, int32_t timeout_ms);
