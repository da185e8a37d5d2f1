// outreach.h: how a server behind a router lets itself be reached: --directory and --upnp. Looking
// up a name and asking a router both wait, so each has a thread of its own.
#pragma once

#include "directory/registrant.h"
#include "platform/log.h"
#include "server/threads/tick_queue.h"

enum { MAX_INVITE_NUMBER = 1000 };

typedef enum { OUTREACH_UNKNOWN, OUTREACH_WORKS, OUTREACH_FAILS } OutreachState;

typedef struct {
    OutreachState directory, router;
    EndpointText invite; // empty until it has first registered
    Address forwarded;   // the public end
    Error directory_trouble, router_trouble;
} OutreachNews;

typedef struct {
    const char *directory;      // checked; empty for none
    RegistrantSetup registrant; // an invite number of 0 stands for the lowest that is free
    const char
        *state_folder; // where servers with one key tell each other their numbers; may be empty
    bool asks_router;
    uint16_t web_port; // to forward too; 0 for none
    Logger log;
    void (*tell_parent)(const OutreachNews *news); // may be NULL; called at each change
} OutreachSetup;

typedef struct Outreach Outreach;

// NULL if there is nothing to do, and the rest are safe on that. With a directory, it puts a path
// in front of `*path`, which must last until the tick queue is closed.
Outreach *outreach_create(const OutreachSetup *setup, NetPath **path);
// For the tick thread. Nothing is sent before this.
void outreach_start(Outreach *outreach, const ServerInfo *info, TickQueue *tick_queue);
OutreachNews outreach_news(const Outreach *outreach);
// Starts to remove the router's mappings.
void outreach_begin_stopping(Outreach *outreach);
// Frees it. False if a thread is still waiting at the deadline; the log and the tick queue must
// then be left alone.
bool outreach_stop(Outreach *outreach, int64_t deadline_us);
