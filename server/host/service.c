#include "server/host/service.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/text.h"
#include "net/enet_transport.h"
#include "server/host/admin.h"
#include "server/host/http.h"
#include "server/host/loop.h"
#include "server/host/status.h"
#include "server/host/supervisor.h"

// By when each step of stopping is over, whatever players, terminals and disks do.
enum { GOODBYE_MS = 500, ADMIN_MS = 700, STORE_MS = 1500, LOG_MS = 1700 };

typedef struct {
    HostSetup setup;
    char state_folder[PATH_BYTES]; // empty if there is none
    LogSpool *log_spool;
    Transport *transport;
    int http_listener;
    TickQueue *tick_queue;
    Host *host;
    Http *http;
    Admin *admin;
    atomic_int_fast64_t heartbeat_us;
} Service;

// A mistyped path should not show only after an hour's run.
static bool check_report_path(const char *path, Error *error) {
    char folder[PATH_BYTES];
    text_copy(folder, sizeof folder, path);
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    errno = EISDIR;
    const bool is_writable = exists ? !S_ISDIR(status.st_mode) && access(path, W_OK) == 0
                                    : access(dirname(folder), W_OK | X_OK) == 0;
    return is_writable || error_set(error, "cannot write the report %s: %s", path, strerror(errno));
}

static bool write_report(const char *path, const Status *status, Error *error) {
    FILE *file = fopen(path, "we");
    if (file != NULL) {
        status_write_report(file, status);
        const bool was_written = !ferror(file);
        if (fclose(file) == 0 && was_written) {
            return true;
        }
    }
    return error_set(error, "cannot write the report %s: %s", path, strerror(errno));
}

static bool open_sockets(Service *service, const Config *config, Error *error) {
    ListenSetup game = {.address = {.port = (uint16_t)config->port},
                        .max_clients = (uint32_t)config->max_players};
    address_parse_host(config->bind, &game.address.host);
    service->transport = enet_transport_listen(game, error);
    if (service->transport == NULL) {
        return false;
    }
    service->setup.address = enet_transport_address(service->transport);
    if (!config_http_address(config, &service->setup.http_address)) {
        return true;
    }
    service->http_listener = http_listen(&service->setup.http_address, error);
    return service->http_listener >= 0;
}

// A folder that the host asked for must work. The default one is not worth refusing a game for.
static ExitCode open_store(Service *service, const Config *config, Error *error) {
    char *folder = service->state_folder;
    HostSetup *setup = &service->setup;
    const bool is_chosen = config->state_dir[0] != '\0';
    text_copy(folder, PATH_BYTES, config->state_dir);
    const bool has_folder = (is_chosen || state_folder_default(folder) ||
                             error_set(error, "there is no home folder")) &&
                            state_folder_create(folder, error);
    DatabaseOpening opening =
        has_folder ? store_open(folder, setup->log, &setup->store, error) : DATABASE_UNAVAILABLE;
    if (opening == DATABASE_UNAVAILABLE && !is_chosen) {
        log_write(&setup->log, LOG_WARNING,
                  "%s; scores and bans will be forgotten at exit, unless you set state-dir",
                  error->message);
        opening = store_open(NULL, setup->log, &setup->store, error);
    }
    if (!has_folder) {
        folder[0] = '\0';
    }
    if (opening == DATABASE_REFUSED) {
        return EXIT_BAD_USAGE;
    }
    return opening == DATABASE_OPENED ? EXIT_OK : EXIT_FAILED;
}

static ExitCode open_all(Service *service, const Config *config, Error *error) {
    if (config->report[0] != '\0' && !check_report_path(config->report, error)) {
        return EXIT_BAD_USAGE;
    }
    return open_sockets(service, config, error) ? open_store(service, config, error) : EXIT_FAILED;
}

static bool start_threads(Service *service, Error *error) {
    service->heartbeat_us = clock_now_us();
    if (service->http_listener >= 0) {
        const HttpSetup setup = {service->http_listener, service->host, service->tick_queue,
                                 service->log_spool, &service->heartbeat_us};
        service->http_listener = -1;
        service->http = http_start(&setup, error);
        if (service->http == NULL) {
            return false;
        }
        log_write(&service->setup.log, LOG_INFO, "serving HTTP on %s",
                  address_text(service->setup.http_address).text);
    }
    const char *folder = service->state_folder;
    service->admin =
        admin_start(service->host, service->tick_queue, folder[0] != '\0' ? folder : NULL);
    return true;
}

// Returns when the loop ended.
static int64_t run_and_report(Service *service, ExitCode *code, Error *error) {
    Host *host = service->host;
    const AddressText address = address_text(service->setup.address);
    log_write(&service->setup.log, LOG_INFO, "sortie-server %s started on %s with seed %llu",
              SORTIE_VERSION, address.text, (unsigned long long)service->setup.seed);
    config_warn(&host->config, &service->setup.log);
    signals_catch(tick_queue_wakeup(service->tick_queue));
    printf("listening on %s\n", address.text);
    fflush(stdout);
    systemd_notify("READY=1");

    loop_run(host, service->tick_queue, &service->heartbeat_us);

    const int64_t stopped_us = clock_now_us();
    systemd_notify("STOPPING=1");
    log_write(&service->setup.log, LOG_INFO, "stopping: %s", host->stop_cause);
    tick_queue_close(service->tick_queue);
    Status *last = status_create(host);
    loop_say_goodbye(host, stopped_us + GOODBYE_MS * US_PER_MS);
    if (host->config.report[0] != '\0' && !write_report(host->config.report, last, error)) {
        *code = EXIT_FAILED;
    }
    free(last);
    return stopped_us;
}

// Whatever a stuck thread may still touch is left for the end of the process to free.
static void close_all(Service *service, int64_t stopped_us) {
    signals_block();
    http_stop(service->http);
    const bool admin_stopped = admin_stop(service->admin, stopped_us + ADMIN_MS * US_PER_MS);
    if (admin_stopped && service->host != NULL) {
        host_destroy(service->host);
    }
    if (service->transport != NULL) {
        service->transport->destroy(service->transport);
    }
    if (service->http_listener >= 0) {
        close(service->http_listener);
    }
    const bool store_stopped = store_stop(service->setup.store, stopped_us + STORE_MS * US_PER_MS);
    const bool log_stopped = log_spool_stop(service->log_spool, stopped_us + LOG_MS * US_PER_MS);
    if (admin_stopped) {
        tick_queue_destroy(service->tick_queue);
    }
    if (admin_stopped && store_stopped) {
        store_destroy(service->setup.store);
    }
    if (admin_stopped && store_stopped && log_stopped) {
        log_spool_destroy(service->log_spool);
    }
}

ExitCode service_run(Arguments arguments, Config config, Rotation rotation, uint64_t seed,
                     Error *error) {
    signals_block();
    Service service = {.log_spool = log_spool_create(STDERR_FILENO),
                       .http_listener = -1,
                       .tick_queue = tick_queue_create()};
    service.setup = (HostSetup){.arguments = arguments,
                                .max_players = config.max_players,
                                .seed = seed,
                                .started_us = clock_now_us(),
                                .log = log_spool_logger(service.log_spool, config.log_level)};
    ExitCode code = open_all(&service, &config, error);
    if (code == EXIT_OK) {
        service.host = host_create(&service.setup, config, rotation, service.transport);
        code = start_threads(&service, error) ? EXIT_OK : EXIT_FAILED;
    } else {
        config_destroy(&config);
        rotation_destroy(&rotation);
    }
    close_all(&service, code == EXIT_OK ? run_and_report(&service, &code, error) : clock_now_us());
    return code;
}
