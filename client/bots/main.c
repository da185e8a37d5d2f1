// sortie-bots: runs a load test or merges reports, judges the result and writes it out.
#include <stdlib.h>

#include "base/command_line.h"
#include "base/memory.h"
#include "client/bots/report/html.h"
#include "client/bots/report/report_json.h"
#include "client/bots/report/summary.h"
#include "client/bots/run/machine.h"
#include "client/bots/run/report_files.h"
#include "client/bots/run/run.h"

static ExitCode complain(const Error *error, ExitCode exit_code) {
    command_line_complain("sortie-bots", error);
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

// Finds all that is wrong with the command line before a run starts. A merge is then complete.
static bool prepare(const Config *config, Report *report, Report **baseline, Error *error) {
    if (!report_files_check(config, error) ||
        !report_files_read_baseline(config, baseline, error) ||
        (config->merge && !report_files_merge(config, report, error))) {
        return false;
    }
    report->baseline = *baseline;
    return conditions_check(&config->conditions, config->plan.find_limit || report->plan.find_limit,
                            *baseline, error);
}

static ExitCode carry_out(const Config *config, Report *report) {
    Error error;
    if (config->merge) {
        return conclude(config, report);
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
        Report *baseline = NULL;
        Error error;
        exit_code = prepare(&config, report, &baseline, &error) ? carry_out(&config, report)
                                                                : complain(&error, EXIT_BAD_USAGE);
        report_destroy(baseline);
        report_destroy(report);
    }
    return (int)exit_code;
}
