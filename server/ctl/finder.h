// finder.h: finds the local server that the user means.
#pragma once

#include <stdint.h>

#include "platform/control.h"
#include "server/store/database_file.h"

// NULL, with the cause, on failure. With an empty `folder` it tries the user's state
// folder, then the service's. With port 0 it takes the default port's server, or else the only one.
ControlConnection *finder_connect(const char *folder, uint16_t port, Error *error);
// The database of the server that finder_connect would reach. With no server running, that of the
// only one of those folders that has one.
bool finder_locate_database(const char *folder, uint16_t port, DatabasePath *path, Error *error);
