// list_edit.h: how an ordered list differs from an older one: which entries left, and which are
// new.
#pragma once

#include "base/stream.h"

enum { LIST_MAX_ENTRIES = 256, LIST_NEW_ENTRY = UINT16_MAX };

typedef struct {
    uint32_t count;
    uint16_t sources[LIST_MAX_ENTRIES]; // where each was in the older list, or LIST_NEW_ENTRY
} ListEdit;

// A writer fills in `edit`, and a reader gets it.
void list_edit_serialize(BitStream *stream, uint32_t old_count, ListEdit *edit);
