#include "server/store/term.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

#include "base/memory.h"
#include "platform/clock.h"

// A stored end may be anything, and must not overflow in microseconds.
#define LONGEST_STORED_S (INT64_C(1000) * 365 * 86400)

Term term_start(int64_t seconds, int64_t now_us) {
    const int64_t now_unix_s = time(NULL);
    return term_resume(seconds == TERM_FOR_EVER ? TERM_FOR_EVER : now_unix_s + seconds, now_unix_s,
                       now_us);
}

Term term_resume(int64_t expires_unix_s, int64_t now_unix_s, int64_t now_us) {
    Term term = {.expires_unix_s = expires_unix_s};
    if (expires_unix_s == TERM_FOR_EVER || expires_unix_s > now_unix_s + LONGEST_STORED_S) {
        term.ends_us = INT64_MAX;
    } else if (expires_unix_s > now_unix_s) {
        term.ends_us = now_us + (expires_unix_s - now_unix_s) * US_PER_S;
    }
    return term;
}

TimeText time_span_text(int64_t seconds) {
    static const struct {
        const char *name;
        int64_t seconds;
    } units[] = {{"day", 86400}, {"hour", 3600}, {"minute", 60}, {"second", 1}};
    size_t unit = 0;
    while (unit + 1 < COUNT_OF(units) && seconds < 2 * units[unit].seconds) {
        unit++;
    }
    const int64_t count = (seconds + units[unit].seconds / 2) / units[unit].seconds;
    TimeText span;
    snprintf(span.text, sizeof span.text, "%" PRId64 " %s%s", count, units[unit].name,
             count == 1 ? "" : "s");
    return span;
}

TimeText term_text(Term term, int64_t now_us) {
    TimeText left = {"for ever"};
    if (term.ends_us != INT64_MAX) {
        snprintf(left.text, sizeof left.text, "for %.32s",
                 time_span_text((term.ends_us - now_us + US_PER_S - 1) / US_PER_S).text);
    }
    return left;
}
