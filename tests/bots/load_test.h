// load_test.h: the real sortie-bots against the real server, and the report that it writes.
#pragma once

#include <jansson.h>

#include "tests/support/process.h"

typedef struct {
    Process process;
    uint16_t port;
} TestServer;

// A deathmatch without end on loopback. `flags` are added to that.
TestServer test_server_start(const char *const *flags);

typedef struct {
    Process process;
    TestPath folder, report_path, page_path;
    json_t *report; // once it has ended
} LoadTest;

LoadTest load_test_start(uint16_t port, const char *const *flags);
// Returns the exit code, having checked that the report, the page and the summary agree with it.
// A busy machine may turn any pass into something else, so tests ask for facts and not for exit 0.
int load_test_wait(LoadTest *test);
// By a name such as "rtt_ms.p99". It must be a number in the report.
double load_test_figure(const LoadTest *test, const char *name);
void load_test_destroy(LoadTest *test);
