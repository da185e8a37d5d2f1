// service.h: a directory's whole life: its key, its sockets, its loop and its end.
#pragma once

#include "platform/file.h"
#include "server/directory/directory.h"

typedef struct {
    Address bind, http;
    bool serves_http;
    int32_t port;
    char state_dir[PATH_BYTES];
    DirectoryLimits limits;
    LogLevel log_level;
    float duration_s;
} DirectoryConfig;

// The error is set unless it returns EXIT_OK.
ExitCode directory_service_run(const DirectoryConfig *config, Error *error);
