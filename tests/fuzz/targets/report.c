// A report given to `sortie-bots --merge`, through to all that is written about it.
#include <stdlib.h>
#include <string.h>

#include <jansson.h>

#include "base/memory.h"
#include "client/bots/report/html.h"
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
    Report *merged = report_create();
    Error error;
    if (report_merge_json(merged, "first.json", data, size, &error)) {
        // Twice, so that the largest values meet in sums.
        check(report_merge_json(merged, "second.json", data, size, &error));
        check_output(merged);
    } else {
        check(merged->part_count == 0 && is_plain_line(error.message));
    }
    report_destroy(merged);
    return 0;
}
