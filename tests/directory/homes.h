// homes.h: a small internet of the test's own network namespaces, with no route out.
//
// The directory is at 11.0.0.1, since miniupnpd refuses the ranges that are kept for examples. Home
// H's router is 11.0.H.2 outside. Its machine M is 192.168.M.2, and with IPv6 2001:db8:H:M::2.
#pragma once

#include "tests/support/process.h"

typedef enum {
    ROUTER_STRICT = 1, // each destination sees another port
    ROUTER_IPV6 = 2,   // with a firewall that lets in only answers
} RouterTraits;

typedef struct {
    int descriptor;
} Namespace;

typedef struct {
    Namespace router;
    int number, machines;
    RouterTraits traits;
} Home;

// Skips the test, saying why, where it cannot be made. What it makes lasts until the program ends.
Namespace homes_create_internet(void);
Home home_create(Namespace internet, int number, RouterTraits traits);
Namespace home_add_machine(Home *home);

Process namespace_start(Namespace where, const char *const *arguments);
// A script for `sh -e`. Returns whether it succeeded.
bool namespace_run(Namespace where, const char *format, ...) PRINTF_LIKE(2, 3);
