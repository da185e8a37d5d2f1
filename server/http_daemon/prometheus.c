#include "server/http_daemon/prometheus.h"

#include <inttypes.h>

#include "platform/usage.h"

void prometheus_write_heading(FILE *out, const char *name, const char *type, const char *help) {
    fprintf(out, "# HELP sortie_%s %s\n# TYPE sortie_%s %s\n", name, help, name, type);
}

void prometheus_write(FILE *out, const char *type, const Metric *metrics, size_t count) {
    for (size_t i = 0; i < count; i++) {
        prometheus_write_heading(out, metrics[i].name, type, metrics[i].help);
        fprintf(out, "sortie_%s %" PRIu64 "\n", metrics[i].name, metrics[i].value);
    }
}

static void write_standard(FILE *out, const char *name, const char *type, const char *help,
                           double value) {
    fprintf(out, "# HELP %s %s\n# TYPE %s %s\n%s %.15g\n", name, help, name, type, name, value);
}

void prometheus_write_process(FILE *out, time_t started) {
    const Usage usage = usage_now();
    write_standard(out, "process_cpu_seconds_total", "counter",
                   "Total user and system CPU time spent in seconds.", usage.cpu_s);
    write_standard(out, "process_resident_memory_bytes", "gauge", "Resident memory size in bytes.",
                   (double)usage.resident_bytes);
    write_standard(out, "process_virtual_memory_bytes", "gauge", "Virtual memory size in bytes.",
                   (double)usage.virtual_bytes);
    write_standard(out, "process_start_time_seconds", "gauge",
                   "Start time of the process since unix epoch in seconds.", (double)started);
}
