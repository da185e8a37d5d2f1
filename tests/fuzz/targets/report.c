// A report given to `sortie-bots --merge` and `--baseline`, through to all that is written about
// it.
#include <stdlib.h>
#include <string.h>

#include <jansson.h>

#include "base/memory.h"
#include "client/bots/report/html.h"
#include "client/bots/report/merge.h"
#include "client/bots/report/report_json.h"
#include "client/bots/report/summary.h"
#include "tests/fuzz/checks.h"

typedef void (*Writer)(FILE *file, const Report *report, const Verdict *verdict);

static char *written_by(Writer writer, const Report *report, const Verdict *verdict) {
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    check(file != NULL);
    writer(file, report, verdict);
    fclose(file);
    check(is_plain_lines(text));
    return text;
}

static void check_output(const Report *report) {
    Verdict *verdict = memory_alloc(1, sizeof *verdict);
    verdict_judge(verdict, report, &(Conditions){0});
    free(written_by(summary_write, report, verdict));

    char *page = written_by(html_write, report, verdict);
    check(strcasestr(page, "<script") == NULL);
    free(page);

    char *json = written_by(report_write_json, report, verdict);
    json_t *root = json_loads(json, JSON_REJECT_DUPLICATES, NULL);
    check(root != NULL);
    json_decref(root);
    free(json);
    free(verdict);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    Report *first = report_read_json("first.json", data, size, &error);
    if (first == NULL) {
        check(is_plain_line(error.message));
        return 0;
    }
    // Again as another run, so that the largest values meet in sums.
    Report *second = report_read_json("second.json", data, size, &error);
    check(second != NULL);
    second->run_count = 1;
    memcpy(second->runs[0].id, second->id, sizeof second->id);
    memcpy(second->source.id, second->id, sizeof second->id);
    Report *merged = report_create();
    Report *baseline = report_read_baseline("baseline.json", data, size, &error);
    merged->baseline = baseline;
    // Only a report that is merged alone keeps its steps.
    if (merge_reports(merged, (Report *[]){first, second}, first->step_count > 0 ? 1 : 2, &error)) {
        check_output(merged);
    }
    report_destroy(merged);
    report_destroy(baseline);
    report_destroy(second);
    report_destroy(first);
    return 0;
}
