#include "client/bots/report/condition.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/options.h"
#include "client/bots/report/report.h"

typedef struct {
    const char *sign;
    bool if_below, if_equal, if_above;
} Comparison;

// Longer signs come first.
static const Comparison comparisons[] = {
    {"<=", true, true, false}, {">=", false, true, true}, {"==", false, true, false},
    {"!=", true, false, true}, {"<", true, false, false}, {">", false, false, true},
    {"=", false, true, false},
};

static bool check_field(const char *field, Error *error) {
    Report *empty = report_create();
    const Figures figures = report_figures(empty);
    report_destroy(empty);
    if (figures_find(&figures, field) != NULL) {
        return true;
    }
    char member[FIGURE_NAME_BYTES + 8];
    snprintf(member, sizeof member, "%s.p99", field);
    if (figures_find(&figures, member) != NULL) {
        return error_set(error, "%s needs .count, .p50, .p95, .p99 or .max after it", field);
    }
    OptionSpec names[MAX_FIGURES] = {0};
    for (size_t i = 0; i < figures.count; i++) {
        names[i].name = figures.items[i].name;
    }
    return error_set(error, "the report has no field '%s'; the nearest is %s", field,
                     options_nearest((OptionTable){names, figures.count}, field));
}

static const Comparison *comparison_at(const char *text) {
    for (size_t i = 0; i < COUNT_OF(comparisons); i++) {
        if (strncmp(text, comparisons[i].sign, strlen(comparisons[i].sign)) == 0) {
            return &comparisons[i];
        }
    }
    return NULL;
}

static const char *skip_blanks(const char *text) {
    return text + strspn(text, " \t\r\n");
}

static bool parse(const char *text, Condition *condition, Error *error) {
    const char *field = skip_blanks(text);
    const int field_length = (int)strcspn(field, "<>=! \t");
    const char *sign = skip_blanks(field + field_length);
    const Comparison *comparison = comparison_at(sign);
    if (field_length == 0 || comparison == NULL) {
        return error_set(error, "expected a field, one of < <= == != >= >, and a number, in quotes "
                                "for the shell, such as 'rtt_ms.p99<50'");
    }
    const char *number = skip_blanks(sign + strlen(comparison->sign));
    char *end = NULL;
    *condition = (Condition){.if_below = comparison->if_below,
                             .if_equal = comparison->if_equal,
                             .if_above = comparison->if_above,
                             .limit = strtod(number, &end)};
    if (end == number || *skip_blanks(end) != '\0' || !isfinite(condition->limit)) {
        return error_set(error, "'%.40s' is not a plain number", number);
    }
    snprintf(condition->field, sizeof condition->field, "%.*s", field_length, field);
    snprintf(condition->text, sizeof condition->text, "%.*s%s%.12g", field_length, field,
             comparison->sign, condition->limit);
    return check_field(condition->field, error);
}

bool conditions_add(Conditions *conditions, const char *text, Error *error) {
    if (conditions->count == MAX_CONDITIONS) {
        return error_set(error, "there may be at most %d conditions", MAX_CONDITIONS);
    }
    if (!parse(text, &conditions->items[conditions->count], error)) {
        return error_prefix(error, "--require '%.80s': ", text);
    }
    conditions->count++;
    return true;
}

bool condition_holds(const Condition *condition, double value) {
    return (condition->if_below && value < condition->limit) ||
           (condition->if_equal && value == condition->limit) ||
           (condition->if_above && value > condition->limit);
}
