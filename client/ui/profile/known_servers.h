// known_servers.h: the key that each server had at the last visit, by its address as typed.
//
// Every call reads the file afresh, since several clients may share it.
#pragma once

#include "net/address.h"
#include "net/fingerprint.h"

enum { MAX_KNOWN_SERVERS = 1000 }; // past that, the one visited longest ago is forgotten

// Leaves `known` zeroed for a stranger. In a damaged file, the lines before the damage count.
bool known_servers_find(const char *path, const Endpoint *server, Fingerprint *known, Error *error);
// Does nothing for loopback, where servers come and go, or for an invite, which names its key.
// Never writes over a damaged file.
bool known_servers_remember(const char *path, const Endpoint *server, const Fingerprint *key,
                            Error *error);
