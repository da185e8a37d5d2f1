// The real server, two real clients and eight bots, on loopback.
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include <jansson.h>

#include "base/file.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

enum { PLAYERS = 10, LEAST_KILLS = 5, MOST_POLLS = 600 };

static json_t *ask(const Process *server, uint16_t port, const char *path) {
    (void)port;
    return json_load_file(scratch_path(&server->folder, path).text, 0, NULL);
}
