// service.h: a server's whole life: opening its files and sockets, running, and closing them in
// time.
#pragma once

#include "server/host/rotation.h"

// Takes over the config and the rotation. The error is set unless it returns EXIT_OK.
ExitCode service_run(Arguments arguments, Config config, Rotation rotation, uint64_t seed,
                     Error *error);
// Fails as service_run would in starting, except for a port in use. Makes and changes nothing.
ExitCode service_check(const Config *config, const Logger *log, Error *error);
