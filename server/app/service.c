#include "server/app/service.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "net/enet_transport.h"
#include "net/udp_path.h"
#include "platform/clock.h"
#include "platform/service_manager.h"
#include "platform/signals.h"
#include "platform/tcp.h"
#include "server/admin/admin.h"
#include "server/admin/parent.h"
#include "server/app/loop.h"
#include "server/app/storage.h"
#include "server/host/status.h"
#include "server/http/http.h"
#include "server/threads/worker.h"

// By when each step of stopping is over, whatever players, terminals and disks do.
enum { GOODBYE_MS = 500, ADMIN_MS = 700, STORE_MS = 1500, RESULTS_MS = 1600, LOG_MS = 1700 };

typedef struct {
    HostSetup setup;
    char state_folder[PATH_BYTES]; // empty if there is none
    LogSpool *log_spool;
    NetPath *udp;
    NetPath *path; // holds `udp`, until the transport takes both over
    Transport *transport;
    intptr_t http_listener;
    TickQueue *tick_queue;
    Host *host;
    Http *http;
    Admin *admin;
    atomic_int_fast64_t heartbeat_us;
} Service;

static bool write_report(const char *path, const Status *status, Error *error) {
    FILE *file = file_open(path, "wb");
    if (file != NULL) {
        status_write_report(file, status);
        const bool was_written = !ferror(file);
        if (fclose(file) == 0 && was_written) {
            return true;
        }
    }
    return error_set(error, "cannot write the report %s: %s", path, strerror(errno));
}

static ExitCode open_web(Service *service, const Config *config, Error *error) {
    WebSetup setup;
    if (!config_web_setup(config, &setup)) {
        return EXIT_OK;
    }
    setup.log = service->setup.log;
    return web_open(&setup, &service->setup.web, error);
}

static bool open_sockets(Service *service, const Config *config, Error *error) {
    Address address = {0};
    address_parse_host(config->bind, &address);
    service->udp = udp_path_listen(address_with_port(address, (uint16_t)config->port), error);
    if (service->udp == NULL) {
        return false;
    }
    // Scripts read "0.0.0.0" as every address, so that stands for IPv6's too.
    const Address bound = udp_path_address(service->udp);
    service->setup.address = config->bind[0] != '\0' ? bound : address_ipv4(0, address_port(bound));
    service->path = service->udp;
    if (!config_http_address(config, &service->setup.http_address)) {
        return true;
    }
    service->http_listener = http_listen(&service->setup.http_address, error);
    return service->http_listener >= 0;
}

static void open_outreach(Service *service, const Config *config, const Identity *identity) {
    const Web *web = service->setup.web;
    const OutreachSetup setup = {.directory = config->directory,
                                 .registrant = {*identity, config->directory_key,
                                                udp_path_address(service->udp), config->listed,
                                                (uint32_t)config->invite_number},
                                 .state_folder = service->state_folder,
                                 .asks_router = config->upnp,
                                 .web_port = web != NULL && !address_is_loopback(web_address(web))
                                                 ? address_port(web_address(web))
                                                 : 0,
                                 .log = service->setup.log,
                                 .tell_parent = config->child ? parent_tell_outreach : NULL};
    service->setup.outreach = outreach_create(&setup, &service->path);
}

static bool start_transport(Service *service, const Config *config, const Identity *identity,
                            Error *error) {
    if (service->setup.web != NULL) {
        service->path = web_merge_path(service->setup.web, service->path);
    }
    const ListenSetup game = {.max_clients = (uint32_t)config->max_players, .identity = *identity};
    service->transport = enet_transport_listen(service->path, &game, error);
    service->path = NULL;
    return service->transport != NULL;
}

static void close_sockets(const Service *service) {
    if (service->path != NULL) {
        service->path->destroy(service->path);
    }
    if (service->transport != NULL) {
        service->transport->destroy(service->transport);
    }
    web_close(service->setup.web);
    if (service->http_listener >= 0) {
        tcp_close(service->http_listener);
    }
}

static ExitCode open_all(Service *service, const Config *config, Error *error) {
    if (!storage_check_outputs(config, error)) {
        return EXIT_BAD_USAGE;
    }
    const ExitCode web_code = open_web(service, config, error);
    if (web_code != EXIT_OK) {
        return web_code;
    }
    if (!open_sockets(service, config, error)) {
        return EXIT_FAILED;
    }
    Identity identity;
    const ExitCode code = storage_open(config, service->setup.log, service->state_folder,
                                       &service->setup.store, &identity, error);
    if (code != EXIT_OK) {
        return code;
    }
    open_outreach(service, config, &identity);
    return start_transport(service, config, &identity, error) &&
                   storage_start_recorder(config, &service->transport->server_key,
                                          service->setup.log, &service->setup.recorder, error)
               ? EXIT_OK
               : EXIT_FAILED;
}

// A system with IPv6 switched off may still give out sockets for it, but has no ::1.
static bool machine_has_ipv6(void) {
    UdpSocket trial;
    if (udp_open(&(UdpSetup){.address = address_ipv6_loopback()}, &trial, &(Error){0}) !=
        UDP_OPENED) {
        return false;
    }
    udp_close(trial);
    return true;
}

static void log_start(const Service *service) {
    const Logger *log = &service->setup.log;
    log_write(log, LOG_INFO, "sortie-server %s started on %s with seed %llu", SORTIE_VERSION,
              address_text(service->setup.address).text, (unsigned long long)service->setup.seed);
    const Address bound = udp_path_address(service->udp);
    if (address_is_any(bound) && !address_is_ipv4(bound) && machine_has_ipv6()) {
        log_write(log, LOG_INFO, "IPv6 is on: %s takes both IPv6 and IPv4",
                  address_text(bound).text);
    } else if (address_is_any(bound)) {
        log_write(log, LOG_INFO, "IPv6 is off: %s",
                  strcmp(service->host->config.bind, "0.0.0.0") == 0
                      ? "bind = 0.0.0.0 takes only IPv4; leave it out for both"
                      : "this machine has none");
    }
    log_write(log, LOG_INFO, "the server's fingerprint is %s",
              fingerprint_of(&service->transport->server_key).text);
}

static void wake_tick_thread(void *tick_queue) {
    wakeup_signal(tick_queue_wakeup(tick_queue));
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
    if (service->setup.web != NULL) {
        web_start(service->setup.web, wake_tick_thread, service->tick_queue);
        log_write(&service->setup.log, LOG_INFO, "browsers can play at %s",
                  web_link(service->setup.web).text);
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
    log_start(service);
    config_warn(&host->config, &service->setup.log);
    signals_catch(tick_queue_wakeup(service->tick_queue));
    printf("listening on %s\n", address.text);
    fflush(stdout);
    if (host->config.child && service->setup.web != NULL) {
        parent_tell_link(service->setup.web);
    }
    if (host->config.child) {
        parent_tell_port(service->setup.address.port);
    }
    service_manager_notify(SERVICE_READY);
    outreach_start(service->setup.outreach, &service->transport->info, service->tick_queue);

    loop_run(host, service->udp, service->tick_queue, &service->heartbeat_us);

    const int64_t stopped_us = clock_now_us();
    service_manager_notify(SERVICE_STOPPING);
    log_write(&service->setup.log, LOG_INFO, "stopping: %s", host->stop_cause);
    tick_queue_close(service->tick_queue);
    outreach_begin_stopping(service->setup.outreach);
    Status *last = status_create(host);
    loop_say_goodbye(host, stopped_us + GOODBYE_MS * US_PER_MS);
    if (host->config.report[0] != '\0' && !write_report(host->config.report, last, error)) {
        *code = EXIT_FAILED;
    }
    free(last);
    return stopped_us;
}

// Whatever a stuck thread may still touch is left for the end of the process to free.
static void close_all(Service *service, int64_t stopped_us, ExitCode *code, Error *error) {
    signals_block();
    http_stop(service->http);
    const bool admin_stopped = admin_stop(service->admin, stopped_us + ADMIN_MS * US_PER_MS);
    if (admin_stopped && service->host != NULL) {
        host_destroy(service->host);
    }
    close_sockets(service);
    const bool store_stopped = store_stop(service->setup.store, stopped_us + STORE_MS * US_PER_MS);
    Error loss;
    if (!store_kept_everything(service->setup.store, &loss)) {
        if (*code != EXIT_OK) {
            error_prefix(&loss, "%s; also, ", error->message);
        }
        *error = loss;
        *code = EXIT_FAILED;
    }
    const bool outreach_stopped =
        outreach_stop(service->setup.outreach, stopped_us + STORE_MS * US_PER_MS);
    const bool results_stopped =
        results_file_stop(service->setup.results, stopped_us + RESULTS_MS * US_PER_MS);
    const bool recorder_stopped =
        recorder_stop(service->setup.recorder, stopped_us + RESULTS_MS * US_PER_MS);
    const bool log_stopped = log_spool_stop(service->log_spool, stopped_us + LOG_MS * US_PER_MS);
    if (admin_stopped && outreach_stopped) {
        tick_queue_destroy(service->tick_queue);
    }
    if (admin_stopped && store_stopped) {
        store_destroy(service->setup.store);
    }
    if (admin_stopped && store_stopped && outreach_stopped && results_stopped && recorder_stopped &&
        log_stopped) {
        log_spool_destroy(service->log_spool);
    }
}

ExitCode service_run(Arguments arguments, Config config, Rotation rotation, uint64_t seed,
                     Error *error) {
    signals_block();
    Service service = {.log_spool = log_spool_create(stderr),
                       .http_listener = -1,
                       .tick_queue = tick_queue_create()};
    service.setup = (HostSetup){.arguments = arguments,
                                .max_players = config.max_players,
                                .seed = seed,
                                .started_us = clock_now_us(),
                                .log = log_spool_logger(service.log_spool, config.log_level)};
    ExitCode code = open_all(&service, &config, error);
    if (code == EXIT_OK && config.results[0] != '\0') {
        service.setup.results = results_file_start(config.results, service.setup.log);
    }
    if (code == EXIT_OK) {
        service.host = host_create(&service.setup, config, rotation, service.transport);
        code = start_threads(&service, error) ? EXIT_OK : EXIT_FAILED;
    } else {
        config_destroy(&config);
        rotation_destroy(&rotation);
    }
    const int64_t stopped_us =
        code == EXIT_OK ? run_and_report(&service, &code, error) : clock_now_us();
    close_all(&service, stopped_us, &code, error);
    return code;
}

static void choose_any_port(char *address) {
    char *colon = strrchr(address, ':');
    if (address[0] != '\0') {
        memcpy(colon != NULL ? colon + 1 : address, "0", sizeof "0");
    }
}

ExitCode service_check(const Config *config, const Logger *log, Error *error) {
    if (!storage_check_outputs(config, error)) {
        return EXIT_BAD_USAGE;
    }
    // Any free ports stand in for the real ones, which the server to be replaced may still hold.
    Config trial = *config;
    trial.port = 0;
    choose_any_port(trial.http);
    choose_any_port(trial.web);
    Service service = {.http_listener = -1};
    const ExitCode web_code = open_web(&service, &trial, error);
    if (web_code != EXIT_OK) {
        return web_code;
    }
    const bool can_listen = open_sockets(&service, &trial, error) &&
                            start_transport(&service, &trial, &(Identity){0}, error);
    close_sockets(&service);
    return can_listen ? storage_check(config, log, error) : EXIT_FAILED;
}
