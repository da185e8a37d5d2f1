// link.h: one sealed connection to a directory, over a path that it shares with a game.
#pragma once

#include "directory/message.h"
#include "net/fingerprint.h"

typedef struct DirectoryLink DirectoryLink;

// The path is only borrowed, and only sent on. `required` may be zeroed.
DirectoryLink *directory_link_dial(NetPath *path, const AddressList *directory,
                                   const Fingerprint *required, int64_t now_us);
// Says goodbye. Safe on NULL.
void directory_link_destroy(DirectoryLink *link);

// Keeps the timers, and sends what is queued.
void directory_link_tend(DirectoryLink *link, int64_t now_us);
bool directory_link_owns(const DirectoryLink *link, const Datagram *datagram);
// The message in a datagram that it owns, or NULL. It lasts until the next call.
const DirectoryMessage *directory_link_read(DirectoryLink *link, const Datagram *datagram,
                                            int64_t now_us);
// Only queues. False if the link is not open, or the message is too large.
bool directory_link_send(DirectoryLink *link, DirectoryMessage *message);
void directory_link_flush(DirectoryLink *link);

bool directory_link_is_open(const DirectoryLink *link);
// Whether it is over, and why: the wire's reason, or the one in the directory's goodbye.
bool directory_link_has_ended(const DirectoryLink *link, Reason *reason);
// These two are for an open link.
HandshakeHash directory_link_handshake(const DirectoryLink *link);
Address directory_link_address(const DirectoryLink *link);
// Whether an address that the directory passed on may be sent to. Loopback there is not ours.
bool directory_link_can_reach(const DirectoryLink *link, Address address);
