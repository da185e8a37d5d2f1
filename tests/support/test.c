#include "tests/support/test.h"

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (text == NULL || strstr(text, part) == NULL) {
        print_error("expected \"%s\" in:\n%s\n", part, text ? text : "(nothing)");
        _fail(file, line);
    }
}

void check_between(double value, double low, double high, const char *what, const char *file,
                   int line) {
    if (!(value >= low && value <= high)) {
        print_error("%s is %g, outside %g to %g\n", what, value, low, high);
        _fail(file, line);
    }
}
