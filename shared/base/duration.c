#include "base/duration.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static const struct {
    double seconds;
    const char *names[5];
} units[] = {
    {7 * 86400, {"w", "week", "weeks"}},
    {86400, {"d", "day", "days"}},
    {3600, {"h", "hr", "hrs", "hour", "hours"}},
    {60, {"m", "min", "mins", "minute", "minutes"}},
    {1, {"s", "sec", "secs", "second", "seconds"}},
    {0.001, {"ms", "msec", "millisecond", "milliseconds"}},
};

// In seconds, or 0 if no unit is next.
static double take_unit(const char **cursor) {
    char word[16] = "";
    for (size_t i = 0; i + 1 < sizeof word && isalpha((unsigned char)**cursor); i++) {
        word[i] = (char)tolower((unsigned char)*(*cursor)++);
    }
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        for (size_t j = 0; j < COUNT_OF(units[i].names) && units[i].names[j] != NULL; j++) {
            if (strcmp(word, units[i].names[j]) == 0) {
                return units[i].seconds;
            }
        }
    }
    return 0;
}

bool duration_parse(const char *text, double unit_s, double *count) {
    char *end = NULL;
    *count = strtod(text, &end);
    if (end != text && *end == '\0') {
        return fabs(*count) < HUGE_VAL;
    }
    double total_s = 0;
    double previous_unit_s = HUGE_VAL;
    do {
        text += strspn(text, " ");
        const double amount = strtod(text, &end);
        if (end == text || end != text + strspn(text, "0123456789.")) {
            return false;
        }
        text = end + strspn(end, " ");
        const double this_unit_s = take_unit(&text);
        // Units get smaller: "5m5m" is a slip, perhaps for "5m5s".
        if (this_unit_s == 0 || this_unit_s >= previous_unit_s) {
            return false;
        }
        total_s += amount * this_unit_s;
        previous_unit_s = this_unit_s;
    } while (*text != '\0');
    // Without rounding, 1.1 hours would not be a whole number of seconds.
    *count = round(total_s / unit_s * 1e6) / 1e6;
    return fabs(*count) < HUGE_VAL;
}
