// Stands in for the folder above in a build without libwebsockets.
#include "server/web/web.h"

WebLimits web_limits(int32_t players_per_address) {
    (void)players_per_address;
    return (WebLimits){0};
}

QrCode web_qr_code(const WebLink *link) {
    (void)link;
    return (QrCode){0};
}

bool web_has_own_page(void) {
    return false;
}

ExitCode web_open(const WebSetup *setup, Web **opened, Error *error) {
    (void)setup, (void)opened;
    error_set(error, "this build of sortie-server cannot serve the browser client, so leave out "
                     "--web, or host on Linux");
    return EXIT_BAD_USAGE;
}

NetPath *web_merge_path(Web *web, NetPath *udp) {
    (void)web;
    return udp;
}

void web_start(Web *web, void (*wake)(void *context), void *context) {
    (void)web, (void)wake, (void)context;
}

void web_close(Web *web) {
    (void)web;
}

Address web_address(const Web *web) {
    (void)web;
    return (Address){0};
}

WebLink web_link(const Web *web) {
    (void)web;
    return (WebLink){""};
}

WebStats web_stats(const Web *web) {
    (void)web;
    return (WebStats){0};
}
