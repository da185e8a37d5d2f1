// admin.h: where commands come from: standard input, the control socket and SIGHUP. A terminal that
// stops reading holds up neither the match nor the socket, since each has its own thread.
#pragma once

#include "server/host/handoff.h"
#include "server/host/host.h"

typedef struct Admin Admin;

// With no `state_folder`, or if the socket cannot be made, it logs that and goes on without.
// SIGHUP must be blocked in every thread.
Admin *admin_start(Host *host, Handoff *handoff, const char *state_folder);
// Close the handoff first. If a thread is stuck at the deadline, returns false and frees nothing.
// Safe on NULL.
bool admin_stop(Admin *admin, int64_t deadline_us);
