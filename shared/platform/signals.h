// signals.h: the system's requests to stop or to reload, which are signals on POSIX.
#pragma once

#include "platform/wakeup.h"

// A write to a reader that has gone, or past a size limit, then fails instead of ending the
// program.
void signals_survive_failed_writes(void);

// For a server. Does that too, and holds every request back. Call it before any thread starts: they
// inherit it, so that only the main loop gets signals.
void signals_block(void);
// For the thread of the main loop. A request to stop signals `wakeup`, until signals_block.
void signals_catch(const Wakeup *wakeup);
// Its name, such as "SIGTERM". NULL until one has come.
const char *signals_stop_cause(void);
// Waits for a request to reload: SIGHUP. False if interrupted.
bool signals_await_reload(const Wakeup *interrupt);
