// web.h: --web. A thread of its own serves the browser client's page, and carries browsers'
// datagrams over WebSockets.
#pragma once

#include "base/qr_code.h"
#include "net/address.h"
#include "net/path.h"
#include "platform/log.h"

typedef struct {
    uint32_t connections, connections_per_address;
    int32_t request_ms;  // to send the whole request
    int32_t download_ms; // to take the whole answer
    int32_t unused_ms;   // for a WebSocket that carries no connection of the game
} WebLimits;

WebLimits web_limits(int32_t players_per_address);

typedef struct {
    Address address;     // port 0 picks a free one
    bool takes_any_port; // if that one is taken
    const char *root;    // empty for the page that was built or installed with this program
    bool has_proxy;
    AddressRange proxy; // whose X-Forwarded-For is believed
    WebLimits limits;
    Logger log;
} WebSetup;

typedef struct {
    uint64_t connections, sockets; // open now; the first includes the second
    uint64_t pages, refusals, dropped_in, dropped_out;
} WebStats;

typedef struct {
    char text[sizeof "http:///" + ADDRESS_TEXT_BYTES];
} WebLink;

QrCode web_qr_code(const WebLink *link);
// Whether a page was built or installed with this program.
bool web_has_own_page(void);

typedef struct Web Web;

// Reads the page into memory, and takes the port. A missing page is EXIT_BAD_USAGE.
ExitCode web_open(const WebSetup *setup, Web **opened, Error *error);
// The path that carries both browsers' datagrams and those of `udp`, which it takes over. It
// belongs to one thread, and must be destroyed before web_close.
NetPath *web_merge_path(Web *web, NetPath *udp);
// The web thread calls `wake` when datagrams start to wait in the path.
void web_start(Web *web, void (*wake)(void *context), void *context);
// Safe on NULL.
void web_close(Web *web);

// Any thread may call these three.
Address web_address(const Web *web);
// Where it listens on every address, the link names the machine's own on its network.
WebLink web_link(const Web *web);
WebStats web_stats(const Web *web);
