// run.h: a load test from start to end: wait, ramp, measure, and with --find-limit again with more.
#pragma once

#include "client/bots/run/config.h"

// Fills an empty report, whatever the server does. False only if the tester cannot start.
bool run_load_test(const Config *config, Report *report, Error *error);
