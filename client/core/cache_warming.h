// cache_warming.h: starts fetching what a client is about to read. A load tester holds thousands of
// clients, and each has left the processor's cache by its next turn. With 1,000 bots this saves
// about a tenth of their time outside the transport.
#pragma once

#include "client/core/state.h"

void cache_warm_for_update(const Client *client, int64_t now_us);
