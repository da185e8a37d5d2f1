// term.h: how long a ban or a mute lasts.
#pragma once

#include <stdint.h>

enum { TERM_FOR_EVER = 0 };

// The stored end is by the wall clock. A running server goes by the monotonic one, so setting the
// date neither ends nor lengthens a term.
typedef struct {
    int64_t expires_unix_s; // or TERM_FOR_EVER
    int64_t ends_us;
} Term;

// `seconds` may be TERM_FOR_EVER.
Term term_start(int64_t seconds, int64_t now_us);
// From its stored end.
Term term_resume(int64_t expires_unix_s, int64_t now_unix_s, int64_t now_us);

typedef struct {
    char text[40];
} TimeText;

// Rounded, as in "2 hours".
TimeText time_span_text(int64_t seconds);
// "for ever", or the time left, as in "for 2 hours".
TimeText term_text(Term term, int64_t now_us);
