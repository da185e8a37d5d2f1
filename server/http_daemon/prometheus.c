#include "server/http_daemon/prometheus.h"

#include <inttypes.h>

void prometheus_write_heading(FILE *out, const char *name, const char *type, const char *help) {
    fprintf(out, "# HELP sortie_%s %s\n# TYPE sortie_%s %s\n", name, help, name, type);
}

void prometheus_write(FILE *out, const char *type, const Metric *metrics, size_t count) {
    for (size_t i = 0; i < count; i++) {
        prometheus_write_heading(out, metrics[i].name, type, metrics[i].help);
        fprintf(out, "sortie_%s %" PRIu64 "\n", metrics[i].name, metrics[i].value);
    }
}
