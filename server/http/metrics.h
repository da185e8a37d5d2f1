// metrics.h: the body of /metrics, in Prometheus's text format.
#pragma once

#include "server/host/status.h"

// No label holds text that a player or a host chose.
void status_write_metrics(FILE *out, const Status *status, uint64_t dropped_log_lines);
