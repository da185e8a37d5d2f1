// machine.h: what the tester asks of the system that it runs on.
#pragma once

#include <stdint.h>

#include "base/error.h"

// Those that this process may run on.
uint32_t machine_cores(void);
// Processor time used by all of this process's threads.
int64_t machine_own_cpu_us(void);
double machine_unix_s(void);

// Raises the limit on open files as far as it may go. If that is short, the error says what to do.
bool machine_allow_files(uint64_t needed, Error *error);

// Keeps resident memory flat while bots come and go.
void machine_tune_allocator(void);

// After this, Ctrl-C, SIGTERM and SIGHUP only ask the run to stop, and a closed pipe does not end
// it.
void machine_catch_signals(void);
bool machine_stop_requested(void);
