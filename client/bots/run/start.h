// start.h: what comes before the first bot: --wait and --start-at.
#pragma once

#include "net/address.h"

// Takes seconds since 1970, "2030-01-31T14:00:00Z" (with any offset, or none for local time), or
// "14:00" and "14:00:30", which mean the nearest such local time. Refuses what is over a day ahead.
bool start_parse_time(const char *text, double now_unix_s, double *unix_s, Error *error);

typedef enum { SERVER_FOUND, SERVER_UNKNOWN_HOST, SERVER_SILENT } ServerSearch;

// Looks the name up. With a wait, keeps trying that long, until a server answers there.
ServerSearch start_find_server(const Endpoint *endpoint, double wait_s, AddressList *found);

// Returns at once if the time has passed, and early if the run is asked to stop.
void start_sleep_until(double unix_s);
