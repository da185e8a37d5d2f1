// admin.h: where commands come from: standard input, the control socket and SIGHUP. Each of them,
// and each of the socket's clients, has its own thread, so a stalled one holds up no other.
#pragma once

#include "server/host/host.h"
#include "server/threads/tick_queue.h"

typedef struct Admin Admin;

// With no `state_folder`, or if the socket cannot be made, it logs that and goes on without.
// Call signals_block first.
Admin *admin_start(Host *host, TickQueue *tick_queue, const char *state_folder);
// Close the tick queue first. If a thread is stuck at the deadline, returns false and frees
// nothing. Safe on NULL.
bool admin_stop(Admin *admin, int64_t deadline_us);
