// browser.h: the server list: those on the LAN, then recent ones. A thread does the asking, so that
// a ping is not rounded up to a frame.
#pragma once

#include "client/ui/profile/logbook.h"
#include "net/discovery.h"

typedef struct {
    Endpoint endpoint;
    bool nearby;
    bool answers;
    FoundServer found; // if it answers
} ServerRow;

typedef struct {
    uint32_t count;
    ServerRow rows[DISCOVERY_MAX_SERVERS + MAX_RECENT_SERVERS];
} ServerList;

typedef struct Browser Browser;

// Without `broadcast` it asks only this machine and the recent servers.
Browser *browser_start(const Logbook *logbook, bool broadcast, Error *error);
// Safe on NULL.
void browser_stop(Browser *browser);
void browser_list(Browser *browser, ServerList *list);
