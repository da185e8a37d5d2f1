#include "client/bots/run/report_files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "client/bots/report/merge.h"
#include "client/bots/report/report_json.h"
#include "platform/file.h"

static bool cannot_write(const char *path, Error *error) {
    return error_set(error, "cannot write %s: %s", path, strerror(errno));
}

// Devices and pipes are left out, since writing to one twice overwrites nothing.
static bool is_same_file(const char *path, const char *other_path) {
    return file_is_regular(path) && file_is_same(path, other_path);
}

static bool summary_would_overwrite(const char *path) {
    return is_same_file(path, "/dev/stdout") && (fcntl(STDOUT_FILENO, F_GETFL) & O_APPEND) == 0;
}

static bool check_writable(const char *path, bool *created, Error *error) {
    if (path[0] == '\0') {
        return true;
    }
    const int handle = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    *created = handle >= 0;
    if (*created) {
        close(handle);
        return true;
    }
    struct stat status;
    if (errno == EEXIST && stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        errno = EISDIR;
    }
    if (errno != EEXIST || access(path, W_OK) != 0) {
        return cannot_write(path, error);
    }
    return !summary_would_overwrite(path) ||
           error_set(error, "the summary is redirected to %s too, and would overwrite the report",
                     path);
}

// Only the file system knows which spellings name one file, so both exist while they are compared.
bool report_files_check(const Config *config, Error *error) {
    bool created_report = false;
    bool created_html = false;
    const bool is_safe =
        check_writable(config->report_path, &created_report, error) &&
        check_writable(config->html_path, &created_html, error) &&
        (!is_same_file(config->report_path, config->html_path) ||
         error_set(error, "--report and --html are the same file, %s; give each its own",
                   config->html_path));
    if (created_report) {
        unlink(config->report_path);
    }
    if (created_html) {
        unlink(config->html_path);
    }
    return is_safe;
}

// A merged report may be replaced by one that holds all its runs.
static bool check_input_survives(const Config *config, const char *path, const Report *input,
                                 Error *error) {
    const bool is_html = is_same_file(path, config->html_path);
    if (is_html || (!input->was_merged && is_same_file(path, config->report_path))) {
        return error_set(error, "%s would overwrite %s, which is being merged; name another file",
                         is_html ? "--html" : "--report", path);
    }
    return true;
}

bool report_files_merge(const Config *config, Report *report, Error *error) {
    Report *inputs[MAX_PARTS] = {0};
    bool is_fine = true;
    for (uint32_t i = 0; i < config->argument_count && is_fine; i++) {
        const char *path = config->arguments[i];
        FileBytes bytes;
        if (file_read(path, REPORT_MAX_BYTES, &bytes, error)) {
            inputs[i] = report_read_json(path, bytes.data, bytes.size, error);
            free(bytes.data);
        }
        is_fine = inputs[i] != NULL && check_input_survives(config, path, inputs[i], error);
    }
    is_fine = is_fine && merge_reports(report, inputs, config->argument_count, error);
    for (uint32_t i = 0; i < config->argument_count; i++) {
        report_destroy(inputs[i]);
    }
    return is_fine;
}

bool report_files_read_baseline(const Config *config, Report **baseline, Error *error) {
    const char *path = config->baseline_path;
    *baseline = NULL;
    if (path[0] == '\0') {
        return true;
    }
    const bool is_html = is_same_file(path, config->html_path);
    if (is_html || is_same_file(path, config->report_path)) {
        return error_set(error, "%s would overwrite %s, which is the baseline; name another file",
                         is_html ? "--html" : "--report", path);
    }
    FileBytes bytes;
    if (file_read(path, REPORT_MAX_BYTES, &bytes, error)) {
        *baseline = report_read_baseline(path, bytes.data, bytes.size, error);
        free(bytes.data);
    }
    return *baseline != NULL || error_prefix(error, "--baseline: ");
}

// Closes the file, which may be NULL.
static bool write_to(FILE *file, ReportWriter writer, const Report *report,
                     const Verdict *verdict) {
    if (file == NULL) {
        return false;
    }
    writer(file, report, verdict);
    const bool is_written = !ferror(file);
    return fclose(file) == 0 && is_written;
}

// The old file stays whole until the new one is, in case the disk fills.
static bool replace(const char *path, ReportWriter writer, const Report *report,
                    const Verdict *verdict, Error *error) {
    struct stat status;
    FileDraft draft;
    if (stat(path, &status) != 0) {
        return cannot_write(path, error);
    }
    if (!file_draft_create(path, &draft, error)) {
        return error_prefix(error, "cannot write %s: ", path);
    }
    const bool is_written = write_to(fopen(draft.path, "w"), writer, report, verdict) &&
                            chmod(draft.path, status.st_mode) == 0;
    const bool is_replaced = is_written ? file_draft_publish(&draft, FILE_REPLACE, error)
                                        : error_set(error, "%s", strerror(errno));
    file_draft_destroy(&draft);
    return is_replaced || error_prefix(error, "cannot write %s: ", path);
}

bool report_files_save(const Config *config, const char *path, ReportWriter writer,
                       const Report *report, const Verdict *verdict, Error *error) {
    for (uint32_t i = 0; config->merge && i < config->argument_count; i++) {
        if (is_same_file(path, config->arguments[i])) {
            return replace(path, writer, report, verdict, error);
        }
    }
    return path[0] == '\0' || write_to(fopen(path, "w"), writer, report, verdict) ||
           cannot_write(path, error);
}
