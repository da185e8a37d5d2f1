// allocation.h: memory for reading a map, whose shortage refuses the map and spares the server.
//
// Jansson drops what it cannot store and carries on, so no single result shows that memory ran out.
// Between begin and end, this thread's first failure is therefore remembered, and fails every later
// allocation too, Jansson's included.
#pragma once

#include <stddef.h>

#include "base/error.h"

void allocation_begin(void);
// False, and an error that replaces any other, if memory ran out.
bool allocation_end(Error *error);
bool allocation_has_failed(void);

// Zeroed memory, released with free, or NULL.
void *allocation_try(size_t count, size_t size);
// Records a shortage that a library reported. Returns false.
bool allocation_fail(void);
