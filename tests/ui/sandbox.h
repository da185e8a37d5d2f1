// sandbox.h: a network of the test's own, so that nothing it sends or opens reaches a real one.
#pragma once

#include <stdbool.h>

// Moves the program into a new network namespace with only loopback. Call it first in main, before
// any thread starts. It needs no root where user namespaces are allowed.
bool sandbox_enter(void);
// Skips the test, saying why, unless sandbox_enter worked.
void sandbox_require(void);
