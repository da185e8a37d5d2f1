// prometheus.h: metrics in Prometheus's text format. Each name of ours gets "sortie_" in front.
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <time.h>

typedef struct {
    const char *name, *help;
    uint64_t value;
} Metric;

void prometheus_write_heading(FILE *out, const char *name, const char *type, const char *help);
void prometheus_write(FILE *out, const char *type, const Metric *metrics, size_t count);
// CPU, memory and the start, under the names that Prometheus's own libraries give them.
void prometheus_write_process(FILE *out, time_t started);
