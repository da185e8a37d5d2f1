#include "client/bots/report/condition.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/duration.h"
#include "base/memory.h"
#include "base/options.h"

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

// In seconds, or 0 if the field is no length of time.
static double time_unit_s(const char *field) {
    if (strstr(field, "_ms.") != NULL && strstr(field, ".count") == NULL) {
        return 0.001;
    }
    return strcmp(field, "measured_s") == 0 ? 1 : 0;
}

// A number, a length of time if the field is one, "baseline" or "N*baseline".
static bool parse_threshold(const char *text, Condition *condition, Error *error) {
    static const char word[] = "baseline";
    char *end = NULL;
    const double number = strtod(text, &end);
    const bool has_number = end != text;
    const char *rest = skip_blanks(end);
    const bool is_factor = has_number && *rest == '*';
    rest = is_factor ? skip_blanks(rest + 1) : rest;
    condition->is_relative = is_factor == has_number && strncmp(rest, word, strlen(word)) == 0;
    condition->number = has_number ? number : 1;
    const bool is_whole = condition->is_relative ? *skip_blanks(rest + strlen(word)) == '\0'
                                                 : has_number && !is_factor && *rest == '\0';
    const double unit_s = time_unit_s(condition->field);
    if ((is_whole && isfinite(condition->number)) ||
        (unit_s > 0 && duration_parse(text, unit_s, &condition->number))) {
        return true;
    }
    return error_set(error, "'%.40s' is not a plain number, %sbaseline or N*baseline", text,
                     unit_s > 0 ? "a length of time, " : "");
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
    *condition = (Condition){.if_below = comparison->if_below,
                             .if_equal = comparison->if_equal,
                             .if_above = comparison->if_above};
    snprintf(condition->field, sizeof condition->field, "%.*s", field_length, field);
    if (!check_field(condition->field, error) ||
        !parse_threshold(skip_blanks(sign + strlen(comparison->sign)), condition, error)) {
        return false;
    }
    char threshold[32] = "baseline";
    if (!condition->is_relative || condition->number != 1) {
        snprintf(threshold, sizeof threshold, "%.12g%s", condition->number,
                 condition->is_relative ? "*baseline" : "");
    }
    snprintf(condition->text, sizeof condition->text, "%.*s%s%s", field_length, field,
             comparison->sign, threshold);
    return true;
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

static bool check(const Condition *condition, bool has_limit, const Report *baseline,
                  Error *error) {
    if (condition_is_on_limit(condition) && !has_limit) {
        return error_set(error,
                         "a limit comes from --find-limit, or from merging one report of it");
    }
    if (condition->is_relative && baseline == NULL) {
        return error_set(error, "name the earlier report with --baseline FILE");
    }
    if (isnan(condition_threshold(condition, baseline))) {
        return error_set(error, "the baseline, %s, has no %s: %s", baseline->source.file,
                         condition->field,
                         condition_is_on_limit(condition)
                             ? "it is not the report of one --find-limit"
                             : "it had no samples, or is from a version without that field");
    }
    return true;
}

bool conditions_check(const Conditions *conditions, bool has_limit, const Report *baseline,
                      Error *error) {
    for (uint32_t i = 0; i < conditions->count; i++) {
        if (!check(&conditions->items[i], has_limit, baseline, error)) {
            return error_prefix(error, "--require '%s': ", conditions->items[i].text);
        }
    }
    return true;
}

bool condition_is_on_limit(const Condition *condition) {
    return strcmp(condition->field, LIMIT_FIELD) == 0;
}

// Rounded as the figures are, so that 110 is exactly 1.1 times 100.
double condition_threshold(const Condition *condition, const Report *baseline) {
    if (!condition->is_relative) {
        return condition->number;
    }
    return figure_round(condition->number * figures_value(&baseline->stated, condition->field));
}

bool condition_holds(const Condition *condition, double value, double threshold) {
    return (condition->if_below && value < threshold) ||
           (condition->if_equal && value == threshold) ||
           (condition->if_above && value > threshold);
}
