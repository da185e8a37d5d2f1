#include <string.h>

#include <jansson.h>

#include "base/memory.h"
#include "base/text.h"
#include "client/bots/report/report_json.h"

// A double holds every whole number up to this, and MAX_PARTS of them add up without overflow.
static const double LARGEST_NUMBER = 0x1p53;
static const double LATEST_UNIX_S = 0x1p35;

// Failure is sticky: the first error stands, and later reads give 0.
typedef struct {
    Error *error;
    bool failed;
    char place[FIGURE_NAME_BYTES]; // in front of a field's name in an error: "series[3]."
} Reader;

static void reject(Reader *reader, const char *name, const char *complaint) {
    if (!reader->failed) {
        error_set(reader->error, "%s%.60s %s", reader->place, name, complaint);
    }
    reader->failed = true;
}

// A name such as "rtt_ms.p99" goes one level down. NULL if it is missing.
static json_t *find(const json_t *object, const char *name) {
    const char *dot = strchr(name, '.');
    if (dot != NULL) {
        char group[FIGURE_NAME_BYTES];
        snprintf(group, sizeof group, "%.*s", (int)(dot - name), name);
        object = json_object_get(object, group);
    }
    return json_object_get(object, dot ? dot + 1 : name);
}

static json_t *get(Reader *reader, const json_t *object, const char *name) {
    json_t *value = find(object, name);
    if (value == NULL) {
        reject(reader, name, "is missing");
    }
    return value;
}

static json_t *get_list(Reader *reader, const json_t *object, const char *name) {
    json_t *list = get(reader, object, name);
    if (!json_is_array(list)) {
        reject(reader, name, "must be a list");
    }
    return list;
}

static bool is_amount(const json_t *value, double most) {
    return json_is_number(value) && json_number_value(value) >= 0 &&
           json_number_value(value) <= most;
}

static bool is_count(const json_t *value, double most) {
    return is_amount(value, most) && json_number_value(value) == floor(json_number_value(value));
}

static double read_amount(Reader *reader, const json_t *object, const char *name) {
    const json_t *value = get(reader, object, name);
    if (!is_amount(value, LARGEST_NUMBER)) {
        reject(reader, name, "must be a number from 0 to 2^53");
    }
    return reader->failed ? 0 : json_number_value(value);
}

static double read_amount_or_null(Reader *reader, const json_t *object, const char *name) {
    const json_t *value = get(reader, object, name);
    return json_is_null(value) ? (double)NAN : read_amount(reader, object, name);
}

static bool is_given(const json_t *object, const char *name) {
    const json_t *value = json_object_get(object, name);
    return value != NULL && !json_is_null(value);
}

// For a field that an earlier version did not write.
static double read_optional_amount(Reader *reader, const json_t *object, const char *name) {
    return is_given(object, name) ? read_amount(reader, object, name) : (double)NAN;
}

static uint64_t read_count(Reader *reader, const json_t *object, const char *name) {
    const json_t *value = get(reader, object, name);
    if (!is_count(value, LARGEST_NUMBER)) {
        reject(reader, name, "must be a whole number from 0 to 2^53");
    }
    return reader->failed ? 0 : (uint64_t)json_number_value(value);
}

static int64_t read_time(Reader *reader, const json_t *object, const char *name, int64_t since_s) {
    const int64_t unix_s = since_s + (int64_t)read_count(reader, object, name);
    if ((double)unix_s > LATEST_UNIX_S) {
        reject(reader, name, "is too far in the future");
    }
    return reader->failed ? 0 : unix_s;
}

static bool read_switch(Reader *reader, const json_t *object, const char *name) {
    const json_t *value = get(reader, object, name);
    if (!json_is_boolean(value)) {
        reject(reader, name, "must be true or false");
    }
    return json_is_true(value);
}

static void read_text(Reader *reader, const json_t *object, const char *name, char *out,
                      size_t capacity) {
    const char *text = json_string_value(get(reader, object, name));
    if (text == NULL) {
        reject(reader, name, "must be text");
    }
    text_clean(out, capacity, text ? text : "", capacity);
}

static void read_format(Reader *reader, const json_t *root) {
    const char *format = json_string_value(json_object_get(root, "format"));
    if (format == NULL || strcmp(format, REPORT_FORMAT) != 0) {
        reject(reader, "format", "is not \"" REPORT_FORMAT "\", so sortie-bots did not write this");
    }
    if (read_count(reader, root, "version") != REPORT_VERSION) {
        reject(reader, "version",
               "is one that this sortie-bots cannot read; use the one that wrote it");
    }
}

static Grade read_grade(Reader *reader, const json_t *root) {
    char name[FIGURE_NAME_BYTES];
    read_text(reader, root, "verdict", name, sizeof name);
    for (Grade grade = 0; grade < GRADE_COUNT; grade++) {
        if (strcmp(name, grade_names[grade]) == 0) {
            return grade;
        }
    }
    reject(reader, "verdict", "must be pass, fail or inconclusive");
    return GRADE_FAIL;
}

static void read_failures(Reader *reader, const json_t *root, Metrics *metrics) {
    json_t *failures = get(reader, root, "failures");
    if (!json_is_object(failures)) {
        reject(reader, "failures", "must be an object");
    }
    snprintf(reader->place, sizeof reader->place, "failures.");
    for (void *at = json_object_iter(failures); at; at = json_object_iter_next(failures, at)) {
        const char *name = json_object_iter_key(at);
        uint32_t failure = 0;
        while (failure < FAILURE_COUNT && strcmp(name, failure_name(failure)) != 0) {
            failure++;
        }
        if (failure < FAILURE_COUNT) {
            metrics->failures[failure] = read_count(reader, failures, name);
        } else {
            reject(reader, name, "is not a reason that this sortie-bots knows");
        }
    }
    reader->place[0] = '\0';
}

static void read_counters(Reader *reader, const json_t *root, Metrics *metrics) {
    for (size_t i = 0; i < COUNTER_COUNT; i++) {
        char name[FIGURE_NAME_BYTES];
        snprintf(name, sizeof name, "%s%s", i < FIRST_WINDOW_COUNTER ? "" : "counters.",
                 counter_names[i]);
        metrics->is_unknown[i] = i >= FIRST_OPTIONAL_COUNTER &&
                                 !is_given(json_object_get(root, "counters"), counter_names[i]);
        metrics->counters[i] = metrics->is_unknown[i] ? 0 : read_count(reader, root, name);
    }
    metrics->is_unknown[COUNTER_JOINED_BY_RELAY] = false; // there was no relay before this counter
}

// The first bucket from `first` on that counts this value; HISTOGRAM_BUCKETS if there is none.
static uint32_t bucket_of(double value, uint32_t first) {
    while (first < HISTOGRAM_BUCKETS && histogram_bucket_top(first) < value - 1e-6) {
        first++;
    }
    return first;
}

// Returns how many buckets there are up to the last that it filled.
static uint32_t read_buckets(Reader *reader, const json_t *root, const char *name,
                             Histogram *histogram) {
    const json_t *pairs = get_list(reader, root, name);
    uint32_t next = 0;
    for (size_t i = 0; i < json_array_size(pairs) && !reader->failed; i++) {
        const json_t *pair = json_array_get(pairs, i);
        const json_t *top = json_array_get(pair, 0);
        const json_t *count = json_array_get(pair, 1);
        const uint32_t bucket = bucket_of(json_number_value(top), next);
        if (json_array_size(pair) != 2 || !json_is_number(top) ||
            !is_count(count, LARGEST_NUMBER - (double)histogram->count)) {
            reject(reader, name, "must hold pairs of a value and a count");
        } else if (bucket == HISTOGRAM_BUCKETS ||
                   histogram_bucket_top(bucket) > json_number_value(top) + 1e-6) {
            reject(reader, name, "has a value that is out of order, or not the top of a bucket");
        } else {
            histogram->buckets[bucket] = (uint64_t)json_number_value(count);
            histogram->count += histogram->buckets[bucket];
            next = bucket + 1;
        }
    }
    return next;
}

static void read_distribution(Reader *reader, const json_t *root, const char *field,
                              Histogram *histogram) {
    char name[FIGURE_NAME_BYTES];
    snprintf(name, sizeof name, "histograms.%s", field);
    const uint32_t used = read_buckets(reader, root, name, histogram);
    snprintf(name, sizeof name, "%s.count", field);
    if (read_count(reader, root, name) != histogram->count) {
        reject(reader, name, "differs from the sum of its histogram");
    }
    if (histogram->count > 0) {
        snprintf(name, sizeof name, "%s.max", field);
        histogram->max = read_amount(reader, root, name);
        if (bucket_of(histogram->max, 0) + 1 != used) {
            reject(reader, name, "is not in the last bucket of its histogram");
        }
    }
}

static void read_series(Reader *reader, const json_t *root, Report *report) {
    const json_t *rows = get_list(reader, root, "series");
    int64_t previous_s = -1;
    for (size_t i = 0; i < json_array_size(rows) && !reader->failed; i++) {
        const json_t *row = json_array_get(rows, i);
        snprintf(reader->place, sizeof reader->place, "series[%zu].", i);
        Second second = {.unix_s = read_time(reader, row, "t_s", report->started_unix_s)};
        if (second.unix_s <= previous_s) {
            reject(reader, "t_s", "must be later than the one before");
        }
        previous_s = second.unix_s;
        second.measured = read_switch(reader, row, "measured");
        for (size_t column = 0; column < COLUMN_COUNT; column++) {
            const char *name = column_specs[column].name;
            second.values[column] = column < COLUMN_PLAYING
                                        ? read_amount_or_null(reader, row, name)
                                        : read_optional_amount(reader, row, name);
        }
        series_append(&report->series, &second);
    }
}

static void read_key_figures(Reader *reader, const json_t *row, double figures[KEY_FIGURE_COUNT]) {
    for (size_t i = 0; i < KEY_FIGURE_COUNT; i++) {
        char field[FIGURE_NAME_BYTES];
        report_key_figure_field(i, field);
        figures[i] = read_optional_amount(reader, row, field);
    }
}

static void read_steps(Reader *reader, const json_t *root, Report *report) {
    report->plan.find_limit = is_given(root, "steps");
    const json_t *rows = report->plan.find_limit ? get_list(reader, root, "steps") : NULL;
    if (json_array_size(rows) > MAX_STEPS) {
        reject(reader, "steps", "is too long");
    }
    uint64_t previous_bots = 0;
    for (size_t i = 0; i < json_array_size(rows) && !reader->failed; i++) {
        const json_t *row = json_array_get(rows, i);
        Step *step = &report->steps[report->step_count++];
        snprintf(reader->place, sizeof reader->place, "steps[%zu].", i);
        const uint64_t bots = read_count(reader, row, "bots");
        if (bots <= previous_bots || bots > MAX_BOTS) {
            reject(reader, "bots", "must be more than the step before had, and a possible count");
        }
        previous_bots = bots;
        step->bots = (uint32_t)bots;
        step->grade = read_grade(reader, row);
        read_text(reader, row, "cause", step->cause, sizeof step->cause);
        read_key_figures(reader, row, step->figures);
    }
    reader->place[0] = '\0';
}

static void read_part(Reader *reader, const json_t *object, Part *part) {
    read_text(reader, object, "id", part->id, sizeof part->id);
    read_text(reader, object, "description", part->description, sizeof part->description);
    part->grade = read_grade(reader, object);
    read_text(reader, object, "cause", part->cause, sizeof part->cause);
    part->requested = read_count(reader, object, "requested");
}

// A merged report from version 0.1.0 has no `runs`, and its parts are the nearest thing.
static void read_merged_runs(Reader *reader, const json_t *root, Report *report) {
    const bool has_runs = is_given(json_array_get(json_object_get(root, "runs"), 0), "file");
    const char *name = has_runs ? "runs" : "parts";
    const json_t *rows = get_list(reader, root, name);
    if (json_array_size(rows) == 0 || json_array_size(rows) > MAX_RUNS) {
        reject(reader, name, "is empty or too long");
        return;
    }
    report->runs = memory_alloc(json_array_size(rows), sizeof *report->runs);
    json_t *seen = json_object();
    for (size_t i = 0; i < json_array_size(rows) && !reader->failed; i++) {
        const json_t *row = json_array_get(rows, i);
        Part *run = &report->runs[report->run_count];
        snprintf(reader->place, sizeof reader->place, "%s[%zu].", name, i);
        read_text(reader, row, "file", run->file, sizeof run->file);
        read_part(reader, row, run);
        read_key_figures(reader, row, run->figures);
        report->run_count += json_object_get(seen, run->id) == NULL;
        json_object_set_new(seen, run->id, json_null());
    }
    json_decref(seen);
    reader->place[0] = '\0';
}

// A report from version 0.1.0 has no `load`, but has all that it is made from.
static void read_load(Reader *reader, const json_t *root, Report *report) {
    if (is_given(root, "load")) {
        read_text(reader, root, "load", report->load, sizeof report->load);
        return;
    }
    const char *skill_name = json_string_value(find(root, "setup.bot_skill"));
    BotSkill skill = SKILL_NORMAL;
    for (BotSkill i = 0; skill_name != NULL && bot_skill_names[i] != NULL; i++) {
        skill = strcmp(skill_name, bot_skill_names[i]) == 0 ? i : skill;
    }
    report_set_load(report, report->runs[0].description, skill);
}

// A figure that an earlier version did not write is worked out from its counters, if it can be.
static void read_stated_figures(Reader *reader, const json_t *root, Report *report) {
    report->stated = report_figures(report);
    for (size_t i = 0; i < report->stated.count; i++) {
        Figure *figure = &report->stated.items[i];
        const bool is_statistic = strstr(figure->name, "_ms.") || strstr(figure->name, "_px.");
        if (is_statistic || find(root, figure->name) != NULL) {
            figure->value = figure_round(read_amount_or_null(reader, root, figure->name));
        }
    }
}

static bool read_report(const json_t *root, bool is_baseline, Report *report, Error *error) {
    Reader *reader = &(Reader){.error = error};
    read_format(reader, root);
    read_part(reader, root, &report->source);
    report->requested = report->source.requested;
    report->playing = read_optional_amount(reader, root, "playing");
    report->interrupted = read_switch(reader, root, "interrupted");
    report->started_unix_s = read_time(reader, root, "started_unix_s", 0);
    report->measured_s = read_amount(reader, root, "measured_s");
    report->measured_from_unix_s = read_amount(reader, root, "measured_from_unix_s");
    report->measured_until_unix_s = read_amount(reader, root, "measured_until_unix_s");
    report->generator_load = read_amount_or_null(reader, root, "generator_load");
    report->generator_late_share = read_amount_or_null(reader, root, "generator_late_share");
    read_counters(reader, root, &report->metrics);
    read_failures(reader, root, &report->metrics);
    read_steps(reader, root, report);
    if (is_baseline) {
        read_stated_figures(reader, root, report);
    }
    for (size_t i = 0; i < DISTRIBUTION_COUNT && !is_baseline; i++) {
        read_distribution(reader, root, distribution_specs[i].name,
                          &report->metrics.distributions[i]);
    }
    report_key_figures(report, report->source.figures);
    report->was_merged = is_given(root, "parts");
    if (report->was_merged) {
        read_merged_runs(reader, root, report);
    } else {
        report_add_runs(report, &report->source, 1);
    }
    if (!reader->failed) {
        read_load(reader, root, report);
    }
    read_series(reader, root, report);
    return !reader->failed;
}

// Jansson spends up to some 200 bytes on a value, so their number is bounded before it sees them.
static bool check_size(const char *text, size_t size, Error *error) {
    if (size > REPORT_MAX_BYTES) {
        return error_set(error, "the file is too large; the limit is %d MiB",
                         REPORT_MAX_BYTES >> 20);
    }
    size_t values = 0;
    for (size_t i = 0; i < size; i++) {
        values += text[i] == ',' || text[i] == '[' || text[i] == '{';
    }
    return values <= REPORT_MAX_VALUES ||
           error_set(error, "the file holds over %d values", REPORT_MAX_VALUES);
}

static json_t *parse(const char *text, size_t size, Error *error) {
    static const char byte_order_mark[3] = {'\xEF', '\xBB', '\xBF'};
    if (size >= sizeof byte_order_mark && !memcmp(text, byte_order_mark, sizeof byte_order_mark)) {
        text += sizeof byte_order_mark;
        size -= sizeof byte_order_mark;
    }
    if (size == 0) {
        error_set(error, "the file is empty");
        return NULL;
    }
    if (size >= 4 && memchr(text, '\0', 4) != NULL) {
        error_set(error, "the file is not UTF-8 text; if it is UTF-16, save it as UTF-8");
        return NULL;
    }
    if (text[0] == '<') {
        error_set(error, "the file is a page, not JSON; give the one that --report wrote");
        return NULL;
    }
    if (!check_size(text, size, error)) {
        return NULL;
    }
    json_error_t fault;
    json_t *root = json_loadb(text, size, JSON_REJECT_DUPLICATES, &fault);
    if (root == NULL) {
        error_set(error, "line %d is not valid JSON: %s", fault.line, fault.text);
    }
    return root;
}

static Report *read_bytes(const char *name, const void *bytes, size_t size, bool is_baseline,
                          Error *error) {
    Report *report = report_create();
    text_clean(report->source.file, sizeof report->source.file, name, sizeof report->source.file);
    json_t *root = parse(bytes, size, error);
    if (root == NULL || !read_report(root, is_baseline, report, error)) {
        error_prefix(error, "%s: ", report->source.file);
        text_mask_controls(error->message);
        report_destroy(report);
        report = NULL;
    }
    json_decref(root);
    return report;
}

Report *report_read_json(const char *name, const void *bytes, size_t size, Error *error) {
    return read_bytes(name, bytes, size, false, error);
}

Report *report_read_baseline(const char *name, const void *bytes, size_t size, Error *error) {
    return read_bytes(name, bytes, size, true, error);
}
