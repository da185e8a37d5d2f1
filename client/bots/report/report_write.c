#include <string.h>

#include <jansson.h>

#include "client/bots/report/report_json.h"

static const size_t DUMP_FLAGS = JSON_ENCODE_ANY | JSON_REAL_PRECISION(15);

static json_t *number_json(double value) {
    if (!isfinite(value)) {
        return json_null();
    }
    const bool is_integer = value == floor(value) && fabs(value) < 0x1p62;
    return is_integer ? json_integer((json_int_t)value) : json_real(value);
}

// A name such as "rtt_ms.p99" goes one level down.
static void put_number(json_t *object, const char *name, double value) {
    const char *dot = strchr(name, '.');
    if (dot != NULL) {
        char group[FIGURE_NAME_BYTES];
        snprintf(group, sizeof group, "%.*s", (int)(dot - name), name);
        if (json_object_get(object, group) == NULL) {
            json_object_set_new(object, group, json_object());
        }
        object = json_object_get(object, group);
    }
    json_object_set_new(object, dot ? dot + 1 : name, number_json(value));
}

static void put_verdict(json_t *root, const Verdict *verdict) {
    json_t *findings = json_array();
    for (uint32_t i = 0; i < verdict->finding_count; i++) {
        const Finding *finding = &verdict->findings[i];
        const char *level = finding->grade == GRADE_PASS ? "note" : grade_names[finding->grade];
        json_array_append_new(findings,
                              json_pack("{ss ss}", "level", level, "text", finding->text));
    }
    json_t *checks = json_array();
    for (uint32_t i = 0; i < verdict->check_count; i++) {
        const Check *check = &verdict->checks[i];
        json_array_append_new(checks,
                              json_pack("{ss so so sb}", "require", check->condition.text, "value",
                                        number_json(check->value), "threshold",
                                        number_json(check->threshold), "holds", check->holds));
    }
    json_object_update_new(root,
                           json_pack("{ss ss ss so so}", "verdict", grade_names[verdict->grade],
                                     "headline", verdict->headline, "cause", verdict_cause(verdict),
                                     "findings", findings, "conditions", checks));
}

// Leaves out failures that did not occur, and the limit of what was no search.
static void put_figures(json_t *object, const Figures *figures) {
    for (size_t i = 0; i < figures->count; i++) {
        put_number(object, figures->items[i].name, figures->items[i].value);
    }
    json_t *failures = json_object_get(object, "failures");
    for (uint32_t failure = 0; failure < FAILURE_COUNT; failure++) {
        if (json_number_value(json_object_get(failures, failure_name(failure))) == 0) {
            json_object_del(failures, failure_name(failure));
        }
    }
    if (isnan(figures_value(figures, LIMIT_FIELD))) {
        json_object_del(object, LIMIT_FIELD);
    }
}

void report_key_figure_field(size_t index, char field[FIGURE_NAME_BYTES]) {
    snprintf(field, FIGURE_NAME_BYTES, "%s", key_figures[index].name);
    char *dot = strchr(field, '.');
    if (dot != NULL) {
        *dot = '_';
    }
}

static void put_key_figures(json_t *row, const double figures[KEY_FIGURE_COUNT]) {
    for (size_t i = 0; i < KEY_FIGURE_COUNT; i++) {
        char field[FIGURE_NAME_BYTES];
        report_key_figure_field(i, field);
        put_number(row, field, figures[i]);
    }
}

static double flag_value(float value) {
    return round((double)value * 1000) / 1000;
}

static json_t *setup_json(const Report *report) {
    const Plan *plan = &report->plan;
    json_t *setup =
        json_pack("{ss ss ss sb si si}", "target", report->target, "server_name",
                  report->server_name, "bot_skill", bot_skill_names[plan->skill], "hold_fire",
                  plan->hold_fire, "seed", plan->seed, "threads", plan->threads);
    put_number(setup, "duration", flag_value(plan->duration_s));
    put_number(setup, "lag", flag_value(plan->impairment.lag_ms));
    put_number(setup, "jitter", flag_value(plan->impairment.jitter_ms));
    put_number(setup, "loss", flag_value(plan->impairment.loss_percent));
    put_number(setup, "churn", flag_value(plan->churn_per_s));
    return setup;
}

static void put_search(json_t *root, const Report *report) {
    json_t *steps = json_array();
    for (const Step *step = report->steps; step < report->steps + report->step_count; step++) {
        json_t *row = json_pack("{si ss ss}", "bots", (int)step->bots, "verdict",
                                grade_names[step->grade], "cause", step->cause);
        put_key_figures(row, step->figures);
        json_array_append_new(steps, row);
    }
    const Step *gave_way = report_gave_way(report);
    json_object_update_new(
        root, json_pack("{ss? so}", "gave_way", gave_way ? gave_way->cause : NULL, "steps", steps));
}

static json_t *part_json(const Part *part) {
    return json_pack("{ss ss ss sI ss ss}", "file", part->file, "id", part->id, "description",
                     part->description, "requested", (json_int_t)part->requested, "verdict",
                     grade_names[part->grade], "cause", part->cause);
}

static json_t *parts_json(const Part *parts, uint32_t count) {
    json_t *rows = json_array();
    for (uint32_t i = 0; i < count; i++) {
        json_t *row = part_json(&parts[i]);
        put_key_figures(row, parts[i].figures);
        json_array_append_new(rows, row);
    }
    return rows;
}

static json_t *baseline_json(const Report *baseline) {
    json_t *object = part_json(&baseline->source);
    put_number(object, "started_unix_s", (double)baseline->started_unix_s);
    put_figures(object, &baseline->stated);
    return object;
}

static json_t *counters_json(const Metrics *metrics) {
    json_t *counters = json_object();
    for (size_t i = FIRST_WINDOW_COUNTER; i < COUNTER_COUNT; i++) {
        put_number(counters, counter_names[i],
                   metrics->is_unknown[i] ? (double)NAN : (double)metrics->counters[i]);
    }
    return counters;
}

static json_t *histograms_json(const Metrics *metrics) {
    json_t *histograms = json_object();
    for (size_t i = 0; i < DISTRIBUTION_COUNT; i++) {
        json_t *buckets = json_array();
        for (uint32_t bucket = 0; bucket < HISTOGRAM_BUCKETS; bucket++) {
            const uint64_t count = metrics->distributions[i].buckets[bucket];
            if (count > 0) {
                json_array_append_new(buckets,
                                      json_pack("[oo]", number_json(histogram_bucket_top(bucket)),
                                                number_json((double)count)));
            }
        }
        json_object_set_new(histograms, distribution_specs[i].name, buckets);
    }
    return histograms;
}

static json_t *head_json(const Report *report, const Verdict *verdict) {
    json_t *root = json_pack("{ss si ss ss ss ss}", "format", REPORT_FORMAT, "version",
                             REPORT_VERSION, "sortie_version", SORTIE_VERSION, "id", report->id,
                             "description", report->description, "load", report->load);
    put_verdict(root, verdict);
    json_object_set_new(root, "interrupted", json_boolean(report->interrupted));
    if (report->part_count > 0) {
        json_object_set_new(root, "parts", parts_json(report->parts, report->part_count));
        json_object_set_new(root, "runs", parts_json(report->runs, report->run_count));
    } else {
        json_object_set_new(root, "setup", setup_json(report));
    }
    if (report->plan.find_limit) {
        put_search(root, report);
    }
    put_number(root, "started_unix_s", (double)report->started_unix_s);
    put_number(root, "measured_from_unix_s", report->measured_from_unix_s);
    put_number(root, "measured_until_unix_s", report->measured_until_unix_s);
    const Figures figures = report_figures(report);
    put_figures(root, &figures);
    if (report->baseline != NULL) {
        json_object_set_new(root, "baseline", baseline_json(report->baseline));
    }
    json_object_set_new(root, "counters", counters_json(&report->metrics));
    json_object_set_new(root, "histograms", histograms_json(&report->metrics));
    return root;
}

// A second at a time, since a day's worth would be large as one Jansson value.
static void write_series(FILE *file, const Report *report) {
    fputs("  \"series\": [", file);
    for (size_t i = 0; i < report->series.count; i++) {
        const Second *second = &report->series.seconds[i];
        json_t *row =
            json_pack("{sI sb}", "t_s", (json_int_t)(second->unix_s - report->started_unix_s),
                      "measured", second->measured);
        for (size_t column = 0; column < COLUMN_COUNT; column++) {
            put_number(row, column_specs[column].name, second->values[column]);
        }
        fputs(i > 0 ? ",\n    " : "\n    ", file);
        json_dumpf(row, file, DUMP_FLAGS);
        json_decref(row);
    }
    fputs("\n  ]\n", file);
}

// One field to a line, so that the file reads well in a pager and in a diff.
void report_write_json(FILE *file, const Report *report, const Verdict *verdict) {
    json_t *head = head_json(report, verdict);
    const char *key = NULL;
    json_t *value = NULL;
    fputs("{\n", file);
    json_object_foreach(head, key, value) {
        fprintf(file, "  \"%s\": ", key);
        json_dumpf(value, file, DUMP_FLAGS);
        fputs(",\n", file);
    }
    json_decref(head);
    write_series(file, report);
    fputs("}\n", file);
}
