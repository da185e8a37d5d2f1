// sortie-bots: runs a load test or merges reports, judges the result and writes it out.
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "client/bots/report/html.h"
#include "client/bots/report/report_json.h"
#include "client/bots/report/summary.h"
#include "client/bots/run/machine.h"
#include "client/bots/run/report_files.h"
#include "client/bots/run/run.h"

static ExitCode complain(Error *error, ExitCode exit_code) {
    text_mask_controls(error->message);
    fprintf(stderr, "sortie-bots: %s.\n", error->message);
    return exit_code;
}

static bool save(const Config *config, const char *path, ReportWriter writer, const Report *report,
                 const Verdict *verdict) {
    Error error;
    const bool saved = report_files_save(config, path, writer, report, verdict, &error);
    if (!saved) {
        complain(&error, EXIT_FAILED);
    }
    return saved;
}

static ExitCode conclude(const Config *config, const Report *report) {
    Verdict *verdict = memory_alloc(1, sizeof *verdict);
    verdict_judge(verdict, report, &config->conditions);
    bool saved = save(config, config->report_path, report_write_json, report, verdict);
    saved &= save(config, config->html_path, html_write, report, verdict);
    summary_write(stdout, report, verdict);
    const ExitCode exit_code = saved ? verdict_exit_code(verdict) : EXIT_FAILED;
    free(verdict);
    return exit_code;
}

static ExitCode carry_out(const Config *config, Report *report) {
    Error error;
    if (!report_files_check(config, &error)) {
        return complain(&error, EXIT_BAD_USAGE);
    }
    if (config->merge) {
        return report_files_merge(config, report, &error) ? conclude(config, report)
                                                          : complain(&error, EXIT_BAD_USAGE);
    }
    machine_tune_allocator();
    machine_catch_signals();
    return run_load_test(config, report, &error) ? conclude(config, report)
                                                 : complain(&error, EXIT_INCONCLUSIVE);
}

int main(int argc, char **argv) {
    Config config;
    ExitCode exit_code = EXIT_OK;
    if (config_parse(&config, argc, argv, &exit_code)) {
        Report *report = report_create();
        exit_code = carry_out(&config, report);
        report_destroy(report);
    }
    return (int)exit_code;
}
