#include "server/outreach/router.h"

#include <stdio.h>
#include <stdlib.h>

#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>
#include <miniupnpc/upnperrors.h>

#include "base/memory.h"
#include "base/text.h"

enum {
    SEARCH_MS = 1000,
    SEARCH_HOPS = 2,
    PORTS_TO_TRY = 8,
    UPNP_PORT_IS_TAKEN = 718,
    UPNP_LEASE_MUST_BE_PERMANENT = 725,
};

typedef struct {
    const char *protocol;
    uint16_t inside;
    uint16_t outside; // 0 until it is mapped
} Mapping;

struct Router {
    Address game;
    Logger log;
    bool is_found;
    struct UPNPUrls urls;
    struct IGDdatas gateway;
    char own_host[IP_TEXT_BYTES]; // on the router's network
    Mapping udp, tcp;
};

typedef struct {
    char text[12];
} NumberText;

static NumberText number_text(uint32_t number) {
    NumberText out;
    snprintf(out.text, sizeof out.text, "%u", number);
    return out;
}

Router *router_create(Address game, uint16_t web_port, Logger log) {
    Router *router = memory_alloc(1, sizeof *router);
    router->game = game;
    router->log = log;
    router->udp = (Mapping){"UDP", address_port(game), 0};
    router->tcp = (Mapping){"TCP", web_port, 0};
    return router;
}

static void forget(Router *router) {
    FreeUPNPUrls(&router->urls);
    router->is_found = false;
}

static bool find(Router *router, Error *error) {
    const bool is_any = address_is_any(router->game);
    if (!is_any && (!address_is_ipv4(router->game) || address_is_loopback(router->game))) {
        return error_set(error, "a router cannot forward to %s; leave out bind",
                         address_host_text(router->game).text);
    }
    if (ip_networks().count == 0) {
        return error_set(error, "this computer is on no network");
    }
    const AddressText bound = address_host_text(router->game);
    struct UPNPDev *devices = upnpDiscover(SEARCH_MS, is_any ? NULL : bound.text, NULL,
                                           UPNP_LOCAL_PORT_ANY, 0, SEARCH_HOPS, &(int){0});
    // The library's versions number its verdicts differently, so the router is judged by its
    // answers.
    router->is_found = UPNP_GetValidIGD(devices, &router->urls, &router->gateway, router->own_host,
                                        sizeof router->own_host
#if MINIUPNPC_API_VERSION >= 18
                                        ,
                                        NULL, 0
#endif
                                        ) > 0 &&
                       router->gateway.first.servicetype[0] != '\0';
    freeUPNPDevlist(devices);
    if (!router->is_found) {
        forget(router);
        return error_set(error, "no router answered; UPnP may be switched off in its settings");
    }
    if (!is_any) {
        text_copy(router->own_host, sizeof router->own_host, bound.text);
    }
    return true;
}

static int ask_for(const Router *router, const Mapping *mapping, uint32_t outside,
                   uint32_t lease_s) {
    return UPNP_AddPortMapping(router->urls.controlURL, router->gateway.first.servicetype,
                               number_text(outside).text, number_text(mapping->inside).text,
                               router->own_host, "Sortie", mapping->protocol, NULL,
                               number_text(lease_s).text);
}

// Another machine in the house may have the port, so the next few are tried too.
static bool map(const Router *router, Mapping *mapping, Error *error) {
    const uint32_t first = mapping->outside != 0 ? mapping->outside : mapping->inside;
    int result = UPNP_PORT_IS_TAKEN;
    for (uint32_t outside = first;
         result == UPNP_PORT_IS_TAKEN && outside < first + PORTS_TO_TRY && outside <= UINT16_MAX;
         outside++) {
        result = ask_for(router, mapping, outside, ROUTER_LEASE_S);
        if (result == UPNP_LEASE_MUST_BE_PERMANENT) {
            result = ask_for(router, mapping, outside, 0);
        }
        if (result == UPNPCOMMAND_SUCCESS) {
            mapping->outside = (uint16_t)outside;
            return true;
        }
    }
    const char *cause = strupnperror(result);
    return error_set(error, "the router refused to forward %s port %u (%s)", mapping->protocol,
                     mapping->inside, cause != NULL ? cause : "no reason given");
}

static bool find_public_host(const Router *router, Address *host, Error *error) {
    char text[IP_TEXT_BYTES] = "";
    if (UPNP_GetExternalIPAddress(router->urls.controlURL, router->gateway.first.servicetype,
                                  text) != UPNPCOMMAND_SUCCESS ||
        !address_parse_host(text, host) || address_scope(*host) < SCOPE_PRIVATE) {
        return error_set(error, "the router has no public address; it may be offline, or behind "
                                "your provider's own router");
    }
    return address_scope(*host) == SCOPE_PUBLIC ||
           error_set(error, "the router is itself behind another, perhaps your provider's, so "
                            "forwarding a port would not help");
}

static void forward_web_port(Router *router, Address host) {
    const uint16_t before = router->tcp.outside;
    Error error;
    if (!map(router, &router->tcp, &error)) {
        log_write(&router->log, LOG_WARNING, "%s", error.message);
    } else if (router->tcp.outside != before) {
        log_write(&router->log, LOG_INFO, "browsers on the internet can play at http://%s/",
                  address_text(address_with_port(host, router->tcp.outside)).text);
    }
}

bool router_forward(Router *router, Address *forwarded, Error *error) {
    Address host = {0};
    // A router that has restarted may answer at another port.
    if (router->is_found && !find_public_host(router, &host, &(Error){0})) {
        forget(router);
    }
    if ((!router->is_found && !(find(router, error) && find_public_host(router, &host, error))) ||
        !map(router, &router->udp, error)) {
        return false;
    }
    if (router->tcp.inside != 0) {
        forward_web_port(router, host);
    }
    *forwarded = address_with_port(host, router->udp.outside);
    return true;
}

static void unmap(const Router *router, const Mapping *mapping) {
    if (router->is_found && mapping->outside != 0 &&
        UPNP_DeletePortMapping(router->urls.controlURL, router->gateway.first.servicetype,
                               number_text(mapping->outside).text, mapping->protocol,
                               NULL) == UPNPCOMMAND_SUCCESS) {
        log_write(&router->log, LOG_INFO, "the router no longer forwards %s port %u",
                  mapping->protocol, mapping->outside);
    }
}

void router_destroy(Router *router) {
    unmap(router, &router->udp);
    unmap(router, &router->tcp);
    forget(router);
    free(router);
}
