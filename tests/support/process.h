// process.h: runs the real programs from a test, with their output kept in a temporary folder.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#include "net/fingerprint.h"

enum { TEST_PATH_BYTES = 512 };

typedef struct {
    char text[TEST_PATH_BYTES];
} TestPath;

TestPath scratch_create(void);
void scratch_remove(const TestPath *folder);
TestPath scratch_path(const TestPath *folder, const char *name);
TestPath scratch_write(const TestPath *folder, const char *name, const void *bytes, size_t size);

typedef struct {
    pid_t pid;
    int stdin_fd;
    TestPath folder; // also its HOME and XDG folders
    char *out;       // stdout and stderr, as of the last wait
    char *err;
} Process;

#define ARGS(...) ((const char *const[]){__VA_ARGS__, NULL})

// Starts build/bin/ARGUMENTS[0], or else that program on PATH. SDL gets its dummy drivers. The
// child dies with the test.
Process process_start(const char *const *arguments);
void process_type(const Process *process, const char *line);
// Waits for `text` on stdout or stderr and returns where it starts. Fails after a minute.
const char *process_await(Process *process, const char *text);
// Waits for a server's "listening on ADDR:PORT" line.
uint16_t process_await_port(Process *process);
// Waits for the one that a server logs as it starts.
Fingerprint process_await_fingerprint(Process *process);
// Returns the exit code, or 128 plus the signal. Fails after two minutes.
int process_wait(Process *process);
// Kills it if it still runs, and removes its folder.
void process_destroy(Process *process);
