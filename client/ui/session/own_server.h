// own_server.h: the sortie-server that Solo and Host start. It ends when we do.
#pragma once

#include "base/qr_code.h"
#include "client/ui/profile/settings.h"
#include "platform/child.h"
#include "protocol/map_sketch.h"

typedef struct {
    Child *child;
    int32_t slots;
    uint16_t port;     // 0 until it listens
    uint16_t web_port; // 0 unless it serves browsers
    char web_link[2 * ADDRESS_TEXT_BYTES];
    QrCode web_code;
    EndpointText invite, forwarded; // each is empty unless it works now
    Error no_invite, not_forwarded; // why not; empty too until the first try has ended
    bool ended;
    int exit_code;
    Error failure;      // why it ended, if it said
    Error refusal;      // why it refused a command; the reader empties it
    Error last_printed; // on stderr; only ever quoted, for one that ends before it can say why
} OwnServer;

typedef struct {
    bool open_to_others; // else it listens on loopback only, and has no warm-up
    bool serves_browsers;
    const char *directory; // NULL or empty for none
    bool is_listed, asks_router;
    const char *name;
    const char *password;
    const MatchChoice *match;
} OwnServerSetup;

// A free one that LAN discovery looks at; 0, for any port, if all of those are taken.
uint16_t own_server_discoverable_port(void);

bool own_server_start(OwnServer *server, const OwnServerSetup *setup, Error *error);
// Reads its messages. Call it every frame, or the server blocks on a full pipe.
void own_server_poll(OwnServer *server);
// Types a line on its console.
void own_server_command(OwnServer *server, const char *format, ...) PRINTF_LIKE(2, 3);
// Safe on a zeroed server, and leaves one.
void own_server_stop(OwnServer *server);

enum { MAX_LISTED_MAPS = 32 };

typedef struct {
    char name[MAP_NAME_BYTES];
    bool suits[MODE_COUNT];
    bool side_view;
    MapSketch sketch;
} ListedMap;

typedef struct {
    uint32_t count;
    ListedMap maps[MAX_LISTED_MAPS];
    bool has_page; // the server could serve browsers
    Child *child;  // until all are read
} MapList;

// Asks sortie-server for its maps. The list starts with `random`, and grows as it is polled.
void map_list_start(MapList *list);
void map_list_poll(MapList *list);
void map_list_stop(MapList *list);
