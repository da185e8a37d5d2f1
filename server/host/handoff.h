// handoff.h: lets other threads have a function run on the tick thread, between two ticks. With
// nothing waiting, it costs that thread one atomic load.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Handoff Handoff;

Handoff *handoff_create(void);
void handoff_destroy(Handoff *handoff);

// Blocks until `job` has run. False if the tick thread did not take it in time; it then never runs.
bool handoff_call(Handoff *handoff, void (*job)(void *context), void *context, int32_t patience_ms);

// The rest is for the tick thread.
void handoff_serve(Handoff *handoff);
// Rung for each call, for a tick thread that sleeps in poll.
int handoff_bell(const Handoff *handoff);
// Fails every call, waiting or still to come.
void handoff_close(Handoff *handoff);
