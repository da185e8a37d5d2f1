// loop.h: the main loop. Beyond the match's own traffic, a tick costs one system call: its sleep.
#pragma once

#include <stdatomic.h>

#include "server/host/host.h"
#include "server/threads/tick_queue.h"

// Ticks until the host has a `stop_cause`. Sets `*heartbeat_us` at least once a second. `udp`
// is the part of the transport's path to sleep on; browsers wake the loop through the queue.
void loop_run(Host *host, const NetPath *udp, TickQueue *tick_queue,
              atomic_int_fast64_t *heartbeat_us);
// Closes every connection, and keeps ticking until all have heard or the deadline comes.
void loop_say_goodbye(Host *host, int64_t deadline_us);
