// lan.h: two network namespaces of the test's own, joined by a virtual cable, with no route out.
//
// The test and its client are at the end called `near`, and the server at `far`. Each end's last
// number is 1 or 2, in the networks 10.74.60.0/24, fd74::/64 and fe80::/64.
#pragma once

#include "tests/ui/rig.h"

typedef enum { LAN_IPV4 = 1, LAN_IPV6 = 2, LAN_BOTH = LAN_IPV4 | LAN_IPV6 } LanFamilies;

// Skips the test, saying why, where it cannot be made. Starts `rig->server` on port 7463.
void lan_start(Rig *rig, LanFamilies families, const char *const *server_flags);
// Stops the server and starts another at its end of the cable.
void lan_restart_server(Rig *rig, const char *const *server_flags);
// Runs a line of shell at the near end, which must succeed.
void lan_run(const char *script);
