// internet.h: paths that reach each other by address, in memory, with a directory among them.
#pragma once

#include "directory/link.h"
#include "server/directory/directory.h"

typedef struct Machine Machine;

enum { INTERNET_MAX_MACHINES = 2100 };

typedef struct {
    int64_t now_us;
    Directory *directory; // NULL while it is down
    DirectoryLimits limits;
    Logger log;
    bool directory_is_cut_off;
    // Sees each datagram that is sent. It may be NULL.
    void (*tap)(void *context, Address from, const Datagram *datagram);
    void *context;
    uint32_t machine_count;
    Machine *machines[INTERNET_MAX_MACHINES];
} Internet;

// With the directory's usual limits, but not yet started.
Internet *internet_create(void);
// After every path but the directory's has been destroyed.
void internet_destroy(Internet *internet);

AddressList internet_directory_address(void);
void internet_start_directory(Internet *internet);
void internet_stop_directory(Internet *internet);
// Moves the clock on, and lets the directory work.
void internet_step(Internet *internet, int64_t step_us);

// A walled machine hears only the directory, as behind a strict router.
NetPath *internet_attach(Internet *internet, Address address, bool is_walled);
// Its router gives it another address.
void internet_move(NetPath *path, Address address);

// A connection to the directory on a machine of its own, to say anything by.
typedef struct {
    NetPath *path;
    DirectoryLink *link;
} Caller;

// Steps until the link is open, or has failed.
Caller caller_connect(Internet *internet, Address address);
void caller_hang_up(Caller *caller);
void caller_say(const Caller *caller, DirectoryMessage message);
// The next message that has come, or NULL.
const DirectoryMessage *caller_hear(const Caller *caller, int64_t now_us);
// A listed server's, properly signed.
DirectoryMessage caller_registration(const Caller *caller, const Identity *identity);
