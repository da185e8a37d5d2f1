#include "client/bots/run/start.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "client/bots/run/machine.h"
#include "directory/invite_transport.h"
#include "net/probe.h"
#include "platform/clock.h"
#include "platform/udp.h"

enum {
    DAY_S = 24 * 60 * 60,
    RETRY_US = 200 * US_PER_MS,
    TRIAL_STEP_US = 10 * US_PER_MS,
    YEAR_2001_UNIX_S = 1000000000
};

// Returns what follows the time of day, or NULL.
static const char *parse_time_of_day(const char *text, struct tm *time, double *fraction_s) {
    time->tm_sec = 0;
    const char *rest = strptime(text, "%H:%M", time);
    if (rest != NULL && *rest == ':') {
        rest = strptime(rest, ":%S", time);
    }
    if (rest != NULL && *rest == '.') {
        char *end = NULL;
        *fraction_s = strtod(rest, &end);
        rest = end;
    }
    return rest;
}

static bool parse_calendar(const char *text, double now_unix_s, double *unix_s) {
    struct tm time = {0};
    const char *rest = strptime(text, "%Y-%m-%d", &time);
    const bool has_date = rest != NULL && (*rest == 'T' || *rest == ' ');
    if (!has_date) {
        localtime_r(&(time_t){(time_t)now_unix_s}, &time);
    }
    double fraction_s = 0;
    rest = parse_time_of_day(has_date ? rest + 1 : text, &time, &fraction_s);
    if (rest == NULL) {
        return false;
    }
    if (*rest == '\0') {
        time.tm_isdst = -1;
        *unix_s = (double)mktime(&time) + fraction_s;
    } else {
        rest = strptime(rest, "%z", &time);
        const long offset_s = time.tm_gmtoff;
        *unix_s = (double)(timegm(&time) - offset_s) + fraction_s;
    }
    if (!has_date) {
        *unix_s -= DAY_S * round((*unix_s - now_unix_s) / DAY_S);
    }
    return rest != NULL && *rest == '\0';
}

bool start_parse_time(const char *text, double now_unix_s, double *unix_s, Error *error) {
    char *end = NULL;
    *unix_s = strtod(text, &end);
    const bool is_number = *end == '\0' && *unix_s >= YEAR_2001_UNIX_S;
    if (!is_number && !parse_calendar(text, now_unix_s, unix_s)) {
        return error_set(error,
                         "start-at must be seconds since 1970, or a time such as 14:00:30 or "
                         "2030-01-31T14:00:30Z, not '%.80s'",
                         text);
    }
    return *unix_s <= now_unix_s + DAY_S ||
           error_set(error, "start-at '%.80s' is more than a day from now", text);
}

// Any version's answer will do: the join then says what is wrong with it.
static bool server_answers(UdpSocket udp, const AddressList *servers) {
    Probe probe = {.kind = PROBE_ASK_COOKIE, .version = PROTOCOL_VERSION};
    Datagram datagram = {0};
    datagram.size = (uint32_t)probe_write(&probe, datagram.bytes);
    for (uint32_t i = 0; i < servers->count; i++) {
        datagram.route.remote = servers->items[i];
        udp_send(udp, &datagram, 1);
    }
    udp_wait(udp, RETRY_US / US_PER_MS);
    return udp_receive(udp, &datagram, 1) == 1 &&
           probe_read(datagram.bytes, datagram.size, &probe) && probe.kind == PROBE_COOKIE;
}

// A directory that merely has no room counts as an answer: the join then says so.
static bool invite_leads_somewhere(const AddressList *directory, const InviteCode *code) {
    Transport *trial = invite_transport_dial(&(DialSetup){.servers = *directory}, code,
                                             clock_now_us(), &(Error){0});
    if (trial == NULL) {
        return true;
    }
    RendezvousState state;
    do {
        clock_sleep_until(clock_now_us() + TRIAL_STEP_US);
        trial->receive(trial, clock_now_us());
        state = rendezvous_state(invite_transport_path(trial));
    } while (!state.is_found && state.failure == REASON_NONE && !machine_stop_requested());
    trial->destroy(trial);
    return state.failure != REASON_NO_DIRECTORY && state.failure != REASON_UNKNOWN_INVITE;
}

ServerSearch start_find_server(const Endpoint *endpoint, double wait_s, AddressList *found) {
    Error error;
    UdpSocket udp;
    // Without a socket to wait on, the bots have none either, and say so.
    if (wait_s == 0 || udp_open(&(UdpSetup){0}, &udp, &error) != UDP_OPENED) {
        return endpoint_resolve(endpoint, found, &error) ? SERVER_FOUND : SERVER_UNKNOWN_HOST;
    }
    const int64_t deadline_us = clock_now_us() + (int64_t)(wait_s * US_PER_S);
    ServerSearch search = SERVER_UNKNOWN_HOST;
    do {
        const int64_t retry_us = clock_now_us() + RETRY_US;
        if (search == SERVER_SILENT || endpoint_resolve(endpoint, found, &error)) {
            const bool answers = endpoint_is_invite(endpoint)
                                     ? invite_leads_somewhere(found, &endpoint->invite)
                                     : server_answers(udp, found);
            search = answers ? SERVER_FOUND : SERVER_SILENT;
        }
        if (search != SERVER_FOUND) {
            clock_sleep_until(retry_us);
        }
    } while (search != SERVER_FOUND && clock_now_us() < deadline_us && !machine_stop_requested());
    udp_close(udp);
    return search;
}

void start_sleep_until(double unix_s) {
    while (machine_unix_s() < unix_s && !machine_stop_requested()) {
        const double nap_us = fmin((unix_s - machine_unix_s()) * US_PER_S, RETRY_US);
        clock_sleep_until(clock_now_us() + (int64_t)nap_us + 1);
    }
}
