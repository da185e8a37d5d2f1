#include "server/directory/service.h"

#include "base/text.h"
#include "net/fingerprint.h"
#include "net/key_file.h"
#include "net/udp_path.h"
#include "platform/clock.h"
#include "platform/folder.h"
#include "platform/service_manager.h"
#include "platform/signals.h"
#include "server/directory/monitor.h"

enum { LOG_PATIENCE_US = US_PER_S };

typedef struct {
    const DirectoryConfig *config;
    Logger log;
    NetPath *udp; // the directory's
    Directory *directory;
    TickQueue *queue;
    atomic_int_fast64_t heartbeat_us;
} Service;

static ExitCode open_key(const DirectoryConfig *config, Identity *identity, Error *error) {
    char folder[PATH_BYTES];
    text_copy(folder, sizeof folder, config->state_dir);
    if (folder[0] == '\0' && !folder_server_state(folder)) {
        error_set(error, "there is no home folder to keep the key in; give --state-dir");
        return EXIT_FAILED;
    }
    char path[PATH_BYTES + sizeof "/directory.key"];
    snprintf(path, sizeof path, "%s/directory.key", folder);
    auth_random(identity, sizeof *identity);
    if (!file_exists(path) &&
        !(folder_create_for(path, error) &&
          key_file_create(path, "Servers know this directory by this key. Keep it secret.",
                          identity, error))) {
        return EXIT_FAILED;
    }
    if (!key_file_read(path, identity, error)) {
        error_prefix(error, "cannot use the directory's key, so restore or delete it: ");
        return EXIT_BAD_USAGE;
    }
    return EXIT_OK;
}

static void announce(const Service *service) {
    const Address bound = udp_path_address(service->udp);
    // Scripts read "0.0.0.0" as every address, so that stands for IPv6's too.
    const AddressText address =
        address_text(address_is_any(bound) ? address_ipv4(0, address_port(bound)) : bound);
    const DirectoryLimits *limits = &service->config->limits;
    const ServerKey key = directory_key(service->directory);
    log_write(&service->log, LOG_INFO,
              "sortie-directory %s started on %s, for %d servers and %d relayed players",
              SORTIE_VERSION, address.text, limits->max_servers, limits->max_relayed);
    log_write(&service->log, LOG_INFO, "the directory's fingerprint is %s",
              fingerprint_of(&key).text);
    printf("listening on %s\n", address.text);
    fflush(stdout);
}

// Returns why it ended.
static const char *run_loop(Service *service) {
    UdpSocket sockets[UDP_PATH_MAX_SOCKETS];
    const size_t socket_count = udp_path_sockets(service->udp, sockets);
    const Wakeup *wakeup = tick_queue_wakeup(service->queue);
    const double duration_s = (double)service->config->duration_s;
    const int64_t ends_us =
        duration_s > 0 ? clock_now_us() + (int64_t)(duration_s * US_PER_S) : INT64_MAX;
    const int64_t patience_us = service_manager_patience_us();
    int64_t watchdog_us = patience_us > 0 ? 0 : INT64_MAX;
    signals_catch(wakeup);
    service_manager_notify(SERVICE_READY);
    for (int64_t now_us = clock_now_us(); now_us < ends_us; now_us = clock_now_us()) {
        const int64_t wait_us = directory_update(service->directory, now_us) - now_us;
        tick_queue_serve(service->queue);
        service->heartbeat_us = now_us;
        if (now_us >= watchdog_us) {
            watchdog_us = now_us + patience_us / 3;
            service_manager_notify(SERVICE_ALIVE);
        }
        if (signals_stop_cause() != NULL) {
            return signals_stop_cause();
        }
        if (udp_wait_any(sockets, socket_count, wakeup, wait_us > 0 ? wait_us : 0)) {
            wakeup_clear(wakeup);
        }
    }
    return "its duration is over";
}

ExitCode directory_service_run(const DirectoryConfig *config, Error *error) {
    signals_block();
    Identity identity;
    const ExitCode key_code = open_key(config, &identity, error);
    if (key_code != EXIT_OK) {
        return key_code;
    }
    NetPath *udp = udp_path_listen(address_with_port(config->bind, (uint16_t)config->port), error);
    if (udp == NULL) {
        return EXIT_FAILED;
    }
    LogSpool *log_spool = log_spool_create(stderr);
    Service service = {.config = config,
                       .log = log_spool_logger(log_spool, config->log_level),
                       .udp = udp,
                       .queue = tick_queue_create(),
                       .heartbeat_us = clock_now_us()};
    service.directory = directory_create(udp, &identity, config->limits, service.log);
    MonitorSetup http = {config->http,  service.directory, config->limits,
                         service.queue, log_spool,         &service.heartbeat_us};
    Monitor *monitor = config->serves_http ? monitor_start(&http, error) : NULL;
    const bool can_run = monitor != NULL || !config->serves_http;
    if (monitor != NULL) {
        log_write(&service.log, LOG_INFO, "serving HTTP on %s", address_text(http.address).text);
    }
    if (can_run) {
        announce(&service);
        log_write(&service.log, LOG_INFO, "stopping: %s", run_loop(&service));
        service_manager_notify(SERVICE_STOPPING);
    }
    signals_block();
    tick_queue_close(service.queue);
    monitor_stop(monitor);
    directory_destroy(service.directory);
    tick_queue_destroy(service.queue);
    if (log_spool_stop(log_spool, clock_now_us() + LOG_PATIENCE_US)) {
        log_spool_destroy(log_spool);
    }
    return can_run ? EXIT_OK : EXIT_FAILED;
}
