// sieve.h: reads a path that a game shares with a directory link, and keeps the game's datagrams.
#pragma once

#include "net/path.h"

// Takes the datagram for itself, or returns true. It may first unwrap it in place.
typedef bool (*IsForGame)(NetPath *owner, Datagram *datagram, int64_t now_us);

// As NetPath's receive. A short batch would tell the wire that the socket is dry, so it reads again
// to fill the gaps, a bounded number of times.
size_t sieve_receive(NetPath *udp, NetPath *owner, IsForGame is_for_game, int64_t now_us,
                     Datagram *datagrams, size_t capacity);
