// browser.h: the server list: those on the LAN, remembered ones, and a directory's. Threads do the
// asking, so that a ping is not rounded up to a frame.
#pragma once

#include "client/ui/profile/logbook.h"
#include "client/ui/session/server_list.h"

typedef struct Browser Browser;

// Without `broadcast` it asks only this machine and the remembered servers. `directory` may be
// empty.
Browser *browser_start(const Logbook *logbook, bool broadcast, const char *directory, Error *error);
// Safe on NULL.
void browser_stop(Browser *browser);
// The rows last until the next call. The logbook says which are favourites.
void browser_list(Browser *browser, const Logbook *logbook, const ServerFilter *filter,
                  ServerList *list);
