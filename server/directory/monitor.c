#include "server/directory/monitor.h"

#include <stdlib.h>

#include <jansson.h>

#include "base/memory.h"
#include "platform/clock.h"
#include "server/http_daemon/http_daemon.h"
#include "server/http_daemon/prometheus.h"

enum {
    MAX_CONNECTIONS = 16, // each may hold a copy of the list
    STALLED_AFTER_US = 3 * US_PER_S,
    FRESH_US = 50 * US_PER_MS,
    PATIENCE_MS = 250,
};

struct Monitor {
    MonitorSetup setup;
    HttpDaemon *daemon;
    int64_t started_us, copied_us;
    time_t started;
    DirectoryStats stats;
    uint32_t entry_count;
    ListEntry entries[];
};

static void copy(void *context) {
    Monitor *monitor = context;
    monitor->stats = directory_stats(monitor->setup.directory);
    monitor->entry_count = directory_copy_list(monitor->setup.directory, monitor->entries);
}

static void refresh(Monitor *monitor) {
    if (clock_now_us() - monitor->copied_us > FRESH_US) {
        tick_queue_call(monitor->setup.queue, copy, monitor, PATIENCE_MS);
        monitor->copied_us = clock_now_us();
    }
}

// An entry at a time, since the whole list would be large as one Jansson value.
static void write_servers(FILE *out, const Monitor *monitor) {
    fputs("{\"servers\":[", out);
    for (uint32_t i = 0; i < monitor->entry_count; i++) {
        const ListEntry *entry = &monitor->entries[i];
        const ServerInfo *info = &entry->info;
        json_t *row = json_pack("{ss ss ss ss ss si si si sb}", "name", info->name, "code",
                                invite_code_text(&entry->code).text, "address",
                                address_text(entry->address).text, "mode", mode_names[info->mode],
                                "map", info->map, "players", (int)info->players, "bots",
                                (int)info->bots, "max_players", (int)info->max_players,
                                "needs_password", info->needs_password);
        fputs(i > 0 ? ",\n" : "\n", out);
        json_dumpf(row, out, JSON_COMPACT);
        json_decref(row);
    }
    fputs("\n]}\n", out);
}

static void write_metrics(FILE *out, const Monitor *monitor) {
    const DirectoryStats *stats = &monitor->stats;
    const DirectoryLimits *limits = &monitor->setup.limits;
    const Metric gauges[] = {
        {"directory_connections", "Servers, and players who join or list.", stats->connections},
        {"directory_servers", "Registered servers.", stats->servers},
        {"directory_listed_servers", "Those of them that are listed.", stats->listed},
        {"directory_max_servers", "The limit on servers.", (uint64_t)limits->max_servers},
        {"directory_relayed_players", "Players who are being relayed.", stats->relayed},
        {"directory_max_relayed", "The limit on those.", (uint64_t)limits->max_relayed},
        {"directory_uptime_seconds", "Time since the start.",
         (uint64_t)(clock_now_us() - monitor->started_us) / US_PER_S},
    };
    const Metric counters[] = {
        {"directory_registrations_total", "Servers admitted.", stats->registrations},
        {"directory_introductions_total", "Invites that led to a server.", stats->introductions},
        {"directory_unknown_invites_total", "Invites that led to none.", stats->unknown_invites},
        {"directory_relays_total", "Introductions that needed the relay.", stats->relays},
        {"directory_refusals_total", "Connections ended by a limit or a bad key.", stats->refusals},
        {"directory_bad_messages_total", "Connections ended by a bad message.",
         stats->bad_messages},
        {"directory_list_pages_total", "Pages of the list sent.", stats->pages},
        {"directory_relayed_datagrams_total", "Game datagrams carried.", stats->relayed_datagrams},
        {"directory_relayed_bytes_total", "Their bytes.", stats->relayed_bytes},
        {"directory_dropped_datagrams_total", "Over a rate, or for no relay.",
         stats->dropped_datagrams},
        {"directory_received_bytes_total", "Bytes of datagrams received.", stats->traffic.bytes_in},
        {"directory_sent_bytes_total", "Bytes of datagrams sent.", stats->traffic.bytes_out},
        {"directory_rejected_datagrams_total", "Unverified handshakes and excess probes.",
         stats->traffic.rejected},
        {"directory_forged_datagrams_total", "Datagrams that were damaged or not ours.",
         stats->traffic.forged},
        {"directory_socket_errors_total", "Datagrams that the system refused to send.",
         stats->traffic.socket_errors},
        {"directory_dropped_log_lines_total", "Lines left out of the log.",
         log_spool_dropped(monitor->setup.log_spool)},
    };
    prometheus_write_heading(out, "directory_build_info", "gauge", "The directory's version.");
    fputs("sortie_directory_build_info{version=\"" SORTIE_VERSION "\"} 1\n", out);
    prometheus_write(out, "gauge", gauges, COUNT_OF(gauges));
    prometheus_write(out, "counter", counters, COUNT_OF(counters));
    prometheus_write_process(out, monitor->started);
}

static HttpAnswer write_body(void *context, const char *path, FILE *body) {
    Monitor *monitor = context;
    if (strcmp(path, "/healthz") == 0) {
        const bool is_stalled = clock_now_us() - *monitor->setup.heartbeat_us > STALLED_AFTER_US;
        fputs(is_stalled ? "the main loop has stopped\n" : "ok\n", body);
        return (HttpAnswer){is_stalled ? HTTP_UNAVAILABLE : HTTP_OK, HTTP_PLAIN_TEXT};
    }
    if (strcmp(path, "/servers.json") == 0) {
        refresh(monitor);
        write_servers(body, monitor);
        return (HttpAnswer){HTTP_OK, "application/json"};
    }
    if (strcmp(path, "/metrics") == 0) {
        refresh(monitor);
        write_metrics(body, monitor);
        return (HttpAnswer){HTTP_OK, HTTP_METRICS_TEXT};
    }
    fputs("try /servers.json, /metrics or /healthz\n", body);
    return (HttpAnswer){HTTP_NOT_FOUND, HTTP_PLAIN_TEXT};
}

Monitor *monitor_start(MonitorSetup *setup, Error *error) {
    const intptr_t listener = http_listen(&setup->address, error);
    if (listener < 0) {
        return NULL;
    }
    Monitor *monitor =
        memory_alloc(1, sizeof *monitor + (size_t)setup->limits.max_servers * sizeof(ListEntry));
    monitor->setup = *setup;
    monitor->started_us = clock_now_us();
    monitor->started = time(NULL);
    monitor->daemon = http_daemon_start(listener, MAX_CONNECTIONS, write_body, monitor, error);
    if (monitor->daemon == NULL) {
        free(monitor);
        return NULL;
    }
    return monitor;
}

void monitor_stop(Monitor *monitor) {
    if (monitor != NULL) {
        http_daemon_stop(monitor->daemon);
        free(monitor);
    }
}
