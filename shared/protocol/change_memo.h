// change_memo.h: how a body changed between two ticks is the same for everyone who sees it, so a
// server encodes that once and reuses the bits.
#pragma once

#include "sim/content/tick.h"

enum { MEMO_WAYS = 7, MEMO_BODIES = 2048, MEMO_WORD_BITS = 56 };

typedef struct {
    uint64_t words[2];
    Tick tick;
    uint16_t index;
    uint8_t since_ticks;
    uint8_t bit_count; // 0 if the entry is empty
} MemoEntry;

// Zeroed is empty.
typedef struct {
    MemoEntry entries[MEMO_WAYS][MEMO_BODIES];
} ChangeMemo;
