#include "client/bots/report/merge.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include <jansson.h>

static void merge_times(Report *into, const Report *other) {
    const bool first = into->part_count == 0;
    if (first || other->started_unix_s < into->started_unix_s) {
        into->started_unix_s = other->started_unix_s;
    }
    if (first || other->measured_s < into->measured_s) {
        into->measured_s = other->measured_s;
    }
    if (first || other->measured_until_unix_s < into->measured_until_unix_s) {
        into->measured_until_unix_s = other->measured_until_unix_s;
    }
    into->measured_from_unix_s = fmax(into->measured_from_unix_s, other->measured_from_unix_s);
}

// One report alone stays what it was, so that it can be judged again or compared.
static void take_lone_part(Report *into, const Report *other) {
    memcpy(into->description, other->source.description, sizeof into->description);
    memcpy(into->load, other->load, sizeof into->load);
    into->plan.find_limit = other->plan.find_limit;
    into->step_count = other->step_count;
    memcpy(into->steps, other->steps, other->step_count * sizeof other->steps[0]);
}

static void add_part(Report *into, const Report *other) {
    merge_times(into, other);
    into->requested += other->requested;
    into->playing += other->playing;
    into->interrupted |= other->interrupted;
    into->generator_load = fmax(into->generator_load, other->generator_load);
    into->generator_late_share = fmax(into->generator_late_share, other->generator_late_share);
    metrics_add(&into->metrics, &other->metrics);
    series_merge(&into->series, &other->series);
    report_add_runs(into, other->runs, other->run_count);
    into->parts[into->part_count++] = other->source;
    if (into->part_count == 1) {
        take_lone_part(into, other);
        return;
    }
    snprintf(into->description, sizeof into->description, "%" PRIu32 " reports, merged",
             into->part_count);
    if (strcmp(into->load, other->load) != 0) {
        snprintf(into->load, sizeof into->load, "a mix of setups");
    }
    // Each search's steps were its own, so the limits do not add up.
    into->plan.find_limit = false;
    into->step_count = 0;
}

typedef enum { CHOICE_OPEN, CHOICE_COUNTED, CHOICE_REPEAT } Choice;

// Those that hold more runs are chosen first, so that the order of the files does not matter.
static uint32_t largest_open(Report *const *reports, const Choice *choices, uint32_t count) {
    uint32_t best = count;
    for (uint32_t i = 0; i < count; i++) {
        if (choices[i] == CHOICE_OPEN &&
            (best == count || reports[i]->run_count > reports[best]->run_count)) {
            best = i;
        }
    }
    return best;
}

// `files_by_run` maps the id of each run that is already counted to the file that holds it.
static bool choose(const Report *report, json_t *files_by_run, Choice *choice, Error *error) {
    const char *other_file = NULL;
    uint32_t shared = 0;
    for (uint32_t i = 0; i < report->run_count; i++) {
        const char *file = json_string_value(json_object_get(files_by_run, report->runs[i].id));
        shared += file != NULL;
        other_file = file != NULL ? file : other_file;
    }
    // A merged report from version 0.1.0 names its parts, and not the runs within them.
    if (shared == report->run_count || json_object_get(files_by_run, report->source.id) != NULL) {
        *choice = CHOICE_REPEAT;
        return true;
    }
    if (other_file != NULL) {
        return error_set(error,
                         "%s and %s share some of their runs, which would count twice; merge the "
                         "runs' own reports instead",
                         other_file, report->source.file);
    }
    *choice = CHOICE_COUNTED;
    for (uint32_t i = 0; i < report->run_count; i++) {
        json_object_set_new(files_by_run, report->runs[i].id, json_string(report->source.file));
    }
    return json_object_size(files_by_run) <= MAX_RUNS ||
           error_set(error, "a merged report can hold at most %d runs", MAX_RUNS);
}

bool merge_reports(Report *into, Report *const *reports, uint32_t count, Error *error) {
    assert(count <= MAX_PARTS);
    Choice choices[MAX_PARTS] = {CHOICE_OPEN};
    json_t *files_by_run = json_object();
    bool can_merge = true;
    for (uint32_t chosen = 0; chosen < count && can_merge; chosen++) {
        const uint32_t next = largest_open(reports, choices, count);
        can_merge = choose(reports[next], files_by_run, &choices[next], error);
    }
    json_decref(files_by_run);
    for (uint32_t i = 0; i < count && can_merge; i++) {
        if (choices[i] == CHOICE_COUNTED) {
            add_part(into, reports[i]);
        } else if (into->repeat_count++ == 0) {
            memcpy(into->first_repeat, reports[i]->source.file, sizeof into->first_repeat);
        }
    }
    return can_merge;
}
