// lookup.h: resolves a host name on a thread of its own, so that the window never waits for it.
#pragma once

#include "net/address.h"

typedef struct Lookup Lookup;
typedef enum { LOOKUP_PENDING, LOOKUP_FOUND, LOOKUP_FAILED } LookupState;

Lookup *lookup_start(const Endpoint *endpoint);
LookupState lookup_poll(Lookup *lookup, AddressList *found, Error *error);
// Returns at once, even while it is pending. Safe on NULL.
void lookup_release(Lookup *lookup);
