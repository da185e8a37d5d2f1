#include "server/maps/allocation.h"

#include <jansson.h>
#include <stdlib.h>

// Jansson's allocator takes no context.
static _Thread_local enum { NOT_READING, READING, RAN_OUT } state;

static void *allocate_for_jansson(size_t size) {
    void *memory = state == RAN_OUT ? NULL : malloc(size);
    if (memory == NULL) {
        allocation_fail();
    }
    return memory;
}

// Runs before main, since the allocator must not change while another thread uses Jansson.
__attribute__((constructor)) static void watch_jansson(void) {
    json_set_alloc_funcs(allocate_for_jansson, free);
}

void allocation_begin(void) {
    state = READING;
}

bool allocation_end(Error *error) {
    const bool ran_out = allocation_has_failed();
    state = NOT_READING;
    return !ran_out || error_set(error, "there is not enough memory to read it");
}

bool allocation_has_failed(void) {
    return state == RAN_OUT;
}

void *allocation_try(size_t count, size_t size) {
    void *memory = state == RAN_OUT ? NULL : calloc(count > 0 ? count : 1, size);
    if (memory == NULL) {
        allocation_fail();
    }
    return memory;
}

bool allocation_fail(void) {
    if (state == READING) {
        state = RAN_OUT;
    }
    return false;
}
