// sortie-bots: runs a load test or merges reports, judges the result and writes it out.
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "client/bots/report/html.h"
#include "client/bots/report/report_json.h"
#include "client/bots/report/summary.h"
#include "client/bots/run/machine.h"
#include "client/bots/run/run.h"

typedef void (*ReportWriter)(FILE *file, const Report *report, const Verdict *verdict);

static ExitCode complain(Error *error, ExitCode exit_code) {
    text_mask_controls(error->message);
    fprintf(stderr, "sortie-bots: %s.\n", error->message);
    return exit_code;
}

// Before the run, so that an hour's result is not lost to a typo. Leaves the file as it was.
static bool check_writable(const char *path, Error *error) {
    if (path[0] == '\0') {
        return true;
    }
    const int created = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (created >= 0) {
        close(created);
        unlink(path);
        return true;
    }
    struct stat status;
    if (errno == EEXIST && stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        errno = EISDIR;
    }
    return (errno == EEXIST && access(path, W_OK) == 0) ||
           error_set(error, "cannot write %s: %s", path, strerror(errno));
}

static bool save(const char *path, ReportWriter writer, const Report *report,
                 const Verdict *verdict) {
    if (path[0] == '\0') {
        return true;
    }
    FILE *file = fopen(path, "w");
    bool saved = file != NULL;
    if (saved) {
        writer(file, report, verdict);
        saved = !ferror(file);
        saved &= fclose(file) == 0;
    }
    if (!saved) {
        Error error;
        error_set(&error, "cannot write %s: %s", path, strerror(errno));
        complain(&error, EXIT_FAILED);
    }
    return saved;
}

static bool merge_files(const Config *config, Report *report, Error *error) {
    bool merged = true;
    for (uint32_t i = 0; i < config->argument_count && merged; i++) {
        const char *path = config->arguments[i];
        FileBytes bytes;
        merged = file_read(path, REPORT_MAX_BYTES, &bytes, error) &&
                 report_merge_json(report, path, bytes.data, bytes.size, error);
        free(bytes.data);
    }
    return merged;
}

static ExitCode conclude(const Config *config, const Report *report) {
    Verdict *verdict = memory_alloc(1, sizeof *verdict);
    verdict_judge(verdict, report, &config->conditions);
    bool saved = save(config->report_path, report_write_json, report, verdict);
    saved &= save(config->html_path, html_write, report, verdict);
    summary_write(stdout, report, verdict);
    const ExitCode exit_code = saved ? verdict_exit_code(verdict) : EXIT_FAILED;
    free(verdict);
    return exit_code;
}

static ExitCode carry_out(const Config *config, Report *report) {
    Error error;
    if (!check_writable(config->report_path, &error) ||
        !check_writable(config->html_path, &error)) {
        return complain(&error, EXIT_BAD_USAGE);
    }
    if (config->merge) {
        return merge_files(config, report, &error) ? conclude(config, report)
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
