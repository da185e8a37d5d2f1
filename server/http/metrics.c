#include "server/http/metrics.h"

#include <inttypes.h>

#include "base/memory.h"
#include "server/http_daemon/prometheus.h"

static void write_by_reason(FILE *out, const char *name, const char *help,
                            const uint64_t counts[REASON_COUNT]) {
    prometheus_write_heading(out, name, "counter", help);
    for (Reason reason = 0; reason < REASON_COUNT; reason++) {
        fprintf(out, "sortie_%s{reason=\"%s\"} %" PRIu64 "\n", name, reason_name(reason),
                counts[reason]);
    }
}

static void write_tick_times(FILE *out, const Histogram *tick_ms) {
    static const double bounds_ms[] = {0.05, 0.1, 0.25, 0.5, 1, 2, 4, 8, 12, 16.7, 33, 100};
    prometheus_write_heading(out, "tick_seconds", "histogram",
                             "All of a tick's work, network included.");
    uint64_t count = 0;
    uint32_t bucket = 0;
    for (size_t i = 0; i < COUNT_OF(bounds_ms); i++) {
        for (; histogram_bucket_top(bucket) <= bounds_ms[i]; bucket++) {
            count += tick_ms->buckets[bucket];
        }
        fprintf(out, "sortie_tick_seconds_bucket{le=\"%g\"} %" PRIu64 "\n", bounds_ms[i] / 1000,
                count);
    }
    fprintf(out, "sortie_tick_seconds_bucket{le=\"+Inf\"} %" PRIu64 "\n", tick_ms->count);
    fprintf(out, "sortie_tick_seconds_sum %.6f\n", tick_ms->sum / 1000);
    fprintf(out, "sortie_tick_seconds_count %" PRIu64 "\n", tick_ms->count);
}

static void write_links(FILE *out, const char *name, const char *help,
                        const double bounds[LINK_BOUNDS],
                        const LinkHistogram histograms[CLIENT_KIND_COUNT]) {
    static const char *const labels[CLIENT_KIND_COUNT] = {
        [CLIENT_PERSON] = "kind=\"person\"", [CLIENT_LOAD_TEST_BOT] = "kind=\"load_test_bot\""};
    prometheus_write_heading(out, name, "histogram", help);
    for (ClientKind kind = 0; kind < CLIENT_KIND_COUNT; kind++) {
        const char *label = labels[kind];
        uint64_t count = 0;
        for (uint32_t i = 0; i < LINK_BOUNDS; i++) {
            count += histograms[kind].counts[i];
            fprintf(out, "sortie_%s_bucket{%s,le=\"%g\"} %" PRIu64 "\n", name, label, bounds[i],
                    count);
        }
        count += histograms[kind].counts[LINK_BOUNDS];
        fprintf(out, "sortie_%s_bucket{%s,le=\"+Inf\"} %" PRIu64 "\n", name, label, count);
        fprintf(out, "sortie_%s_sum{%s} %.6f\n", name, label, histograms[kind].sum);
        fprintf(out, "sortie_%s_count{%s} %" PRIu64 "\n", name, label, count);
    }
}

static uint64_t count_clients(const Status *status, ClientKind kind) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < status->player_count; i++) {
        const PlayerInfo *player = &status->players[i];
        count += player_is_connected(player) && client_kind_of(player) == kind;
    }
    return count;
}

void status_write_metrics(FILE *out, const Status *status, uint64_t dropped_log_lines) {
    const ServerStats *server = &status->server;
    const TransportTotals *traffic = &status->traffic;
    const Metric gauges[] = {
        {"players", "People and load-test bots connected, spectators included.", server->people},
        {"people", "Those of them that are people.", count_clients(status, CLIENT_PERSON)},
        {"load_test_bots", "Those of them that say they are bots.",
         count_clients(status, CLIENT_LOAD_TEST_BOT)},
        {"spectators", "People watching.", server->spectators},
        {"bots", "The server's own bots.", server->bots},
        {"max_players", "Slots for people and bots.", (uint64_t)status->max_players},
        {"peak_players", "The most players at once.", server->peak_players},
        {"draining", "1 if the server ends after this round.", status->draining},
        {"last_reload_failed", "1 from a failed reload until one succeeds.",
         status->last_reload_failed},
        {"store_waiting_changes", "Scores and bans not yet saved.", status->store.waiting},
        {"web_connections", "TCP connections to the web port.", status->web.connections},
        {"web_sockets", "Those of them that are WebSockets.", status->web.sockets},
        {"directory_wanted", "1 if the server is set to register at a directory.",
         status->wants_directory},
        {"port_forward_wanted", "1 if it is set to ask the router.", status->wants_router},
        {"registered", "1 while the server is registered at its directory.",
         status->outreach.directory == OUTREACH_WORKS},
        {"port_forwarded", "1 while the router forwards the game's port by UPnP.",
         status->outreach.router == OUTREACH_WORKS},
        {"uptime_seconds", "Time since the start.", (uint64_t)status->uptime_s},
    };
    const Metric counters[] = {
        {"ticks_total", "Ticks with someone connected.", status->ticks.ticks},
        {"skipped_snapshots_total", "Snapshots left out to keep ticks on time.",
         server->skipped_snapshots},
        {"late_ticks_total", "Ticks that began over a tick late.", status->ticks.late_ticks},
        {"skipped_ticks_total", "Ticks given up when too far behind.", status->ticks.skipped_ticks},
        {"rounds_total", "Rounds started.", server->rounds},
        {"kills_total", "Enemies and players destroyed by players.", server->kills},
        {"joins_total", "People admitted.", server->joins},
        {"snapshots_total", "Snapshots sent.", server->snapshots},
        {"full_snapshots_total", "Snapshots in which bodies had to wait.", server->full_snapshots},
        {"late_inputs_total", "Inputs that missed their tick.", server->late_inputs},
        {"refused_spawns_total", "Things that found their pool full.", server->refused_spawns},
        {"received_bytes_total", "Bytes of datagrams received.", traffic->bytes_in},
        {"sent_bytes_total", "Bytes of datagrams sent.", traffic->bytes_out},
        {"received_datagrams_total", "Datagrams received.", traffic->datagrams_in},
        {"sent_datagrams_total", "Datagrams sent.", traffic->datagrams_out},
        {"rejected_datagrams_total", "Unverified handshakes and excess probes.", traffic->rejected},
        {"forged_datagrams_total", "Datagrams that were damaged or not ours.", traffic->forged},
        {"repeated_datagrams_total", "Datagrams that had come before.", traffic->repeated},
        {"address_changes_total", "Times that a player went on from another address.",
         traffic->moves},
        {"socket_errors_total", "Datagrams that the system refused to send.",
         traffic->socket_errors},
        {"web_pages_total", "Times that the page was served.", status->web.pages},
        {"web_refusals_total", "Web connections refused, or ended to make way.",
         status->web.refusals},
        {"web_dropped_received_total", "Browsers' datagrams that came too fast.",
         status->web.dropped_in},
        {"web_dropped_sent_total", "Datagrams that a browser's socket could not take in time.",
         status->web.dropped_out},
        {"reload_failures_total", "Reloads that changed nothing, for a mistake or a stalled disk.",
         status->reload_failures},
        {"store_failures_total", "Failed attempts to use the database.", status->store.failures},
        {"store_lost_changes_total", "Scores with no room to wait in.", status->store.lost},
        {"dropped_log_lines_total", "Lines left out of the log.", dropped_log_lines},
    };
    prometheus_write_heading(out, "build_info", "gauge", "The server's version.");
    fputs("sortie_build_info{version=\"" SORTIE_VERSION "\"} 1\n", out);
    prometheus_write(out, "gauge", gauges, COUNT_OF(gauges));
    prometheus_write(out, "counter", counters, COUNT_OF(counters));
    write_tick_times(out, &status->ticks.tick_ms);
    write_links(out, "player_ping_seconds", "Each player's round trip, sampled every second.",
                link_ping_bounds_s, status->links.ping_s);
    write_links(out, "player_loss_ratio",
                "The share of each player's packets lost or overtaken, sampled every second.",
                link_loss_bounds, status->links.loss);
    write_by_reason(out, "refusals_total", "Connections ended before joining.", server->refusals);
    write_by_reason(out, "drops_total", "Connections ended after joining.", server->drops);
}
