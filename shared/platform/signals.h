// supervisor.h: what the system around the server says and hears: signals, and systemd's
// notifications. Those are one datagram each, so libsystemd is not worth its memory.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Gives any closed standard stream /dev/null, so that no socket or database takes its number.
void supervisor_fill_standard_streams(void);

// Call before any thread starts: they inherit it, so that only the main loop gets signals.
void signals_block(void);
// For the thread of the main loop. SIGTERM and SIGINT signal `wakeup`; SIGHUP stays blocked.
void signals_catch(int wakeup);
// NULL until one has come.
const char *signals_stop_cause(void);

// Never blocks, and does nothing unless systemd started the server.
void systemd_notify(const char *message);

typedef struct {
    int64_t interval_us;
    int64_t due_us; // INT64_MAX if systemd keeps no watch
} Watchdog;

Watchdog watchdog_from_environment(void);
// Tells systemd that the server lives, if that is due.
void watchdog_feed(Watchdog *watchdog, int64_t now_us);
