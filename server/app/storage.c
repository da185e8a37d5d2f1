#include "server/app/storage.h"

#include <string.h>

#include "base/text.h"
#include "net/fingerprint.h"
#include "platform/file.h"
#include "server/store/server_key.h"

static bool choose_folder(const Config *config, char folder[PATH_BYTES], Error *error) {
    text_copy(folder, PATH_BYTES, config->state_dir);
    if (folder[0] != '\0' || folder_server_state(folder)) {
        return true;
    }
    folder[0] = '\0';
    return error_set(error, "there is no home folder");
}

// A folder that the host asked for must work, and so must a database that exists, since it may hold
// bans. A default folder with nothing in it is not worth refusing a game for.
static bool may_go_without(const Config *config, const char *folder, const Logger *log,
                           const Error *cause) {
    const DatabasePath path = database_path(folder);
    if (config->state_dir[0] != '\0' || (folder[0] != '\0' && file_exists(path.text))) {
        return false;
    }
    log_write(log, LOG_WARNING,
              "%s; scores and bans will be forgotten at exit, unless you set state-dir",
              cause->message);
    return true;
}

static ExitCode exit_code_for(DatabaseOpening opening) {
    if (opening == DATABASE_REFUSED) {
        return EXIT_BAD_USAGE;
    }
    return opening == DATABASE_OPENED ? EXIT_OK : EXIT_FAILED;
}

ExitCode storage_open(const Config *config, Logger log, char folder[PATH_BYTES], Store **store,
                      Identity *identity, Error *error) {
    const bool has_folder =
        choose_folder(config, folder, error) && state_folder_create(folder, error);
    if (has_folder && !server_key_check(folder, &log, error)) {
        return EXIT_BAD_USAGE;
    }
    DatabaseOpening opening =
        has_folder ? store_open(folder, log, store, error) : DATABASE_UNAVAILABLE;
    if (opening != DATABASE_OPENED && may_go_without(config, folder, &log, error)) {
        opening = store_open(NULL, log, store, error);
    }
    if (!has_folder) {
        folder[0] = '\0';
    }
    if (opening != DATABASE_OPENED) {
        return exit_code_for(opening);
    }
    if (!server_key_open(folder, &log, identity, error)) {
        return EXIT_BAD_USAGE;
    }
    store_guard_key(*store, identity);
    return EXIT_OK;
}

static DatabaseOpening check_database(const char *folder, Error *error) {
    const DatabasePath path = database_path(folder);
    if (file_exists(folder) && !file_check_writable(path.text, error)) {
        error_prefix(error, "cannot use %s: ", path.text);
        return DATABASE_UNAVAILABLE;
    }
    Database *database = NULL;
    const DatabaseOpening opening = file_exists(path.text)
                                        ? database_open_to_read(path.text, &database, error)
                                        : DATABASE_OPENED;
    database_close(database);
    return opening;
}

ExitCode storage_check(const Config *config, const Logger *log, Error *error) {
    char folder[PATH_BYTES];
    const bool has_folder =
        choose_folder(config, folder, error) && state_folder_check(folder, error);
    if (has_folder && !server_key_check(folder, log, error)) {
        return EXIT_BAD_USAGE;
    }
    const DatabaseOpening opening =
        has_folder ? check_database(folder, error) : DATABASE_UNAVAILABLE;
    if (opening != DATABASE_OPENED && may_go_without(config, folder, log, error)) {
        return EXIT_OK;
    }
    return exit_code_for(opening);
}

// Also if neither exists yet.
static bool is_same_path(const char *path, const char *other_path) {
    return file_is_same(path, other_path) || strcmp(path, other_path) == 0;
}

static bool check_output(const Config *config, const char *path, Error *error) {
    if (path[0] == '\0') {
        return true;
    }
    if (!file_check_writable(path, error)) {
        return false;
    }
    char folder[PATH_BYTES];
    const bool has_folder = choose_folder(config, folder, error);
    if (has_folder && is_same_path(path, database_path(folder).text)) {
        return error_set(error, "it is the database");
    }
    if (has_folder && is_same_path(path, server_key_path(folder).text)) {
        return error_set(error, "it is the server's key");
    }
    // A terminal can be both.
    return !file_is_regular(path) || !file_is_same(path, config->file) ||
           error_set(error, "it is the settings file");
}

static bool check_results(const Config *config, Error *error) {
    const char *path = config->results;
    const bool can_be_overwritten =
        path[0] != '\0' && (file_is_regular(path) || !file_exists(path));
    return can_be_overwritten && is_same_path(path, config->report)
               ? error_set(error, "it is the report")
               : check_output(config, path, error);
}

// A folder that is absent will be made, if the one that holds it may be written.
static bool check_record(const char *folder, Error *error) {
    FileStatus status;
    if (folder[0] == '\0') {
        return true;
    }
    if (!file_status(folder, &status, error)) {
        return file_check_writable(folder, error);
    }
    Path trial;
    snprintf(trial.text, sizeof trial.text, "%.4000s/trial" REPLAY_SUFFIX, folder);
    return status.kind == FILE_FOLDER ? file_check_writable(trial.text, error)
                                      : error_set(error, "it is not a folder");
}

// Its files are tagged with the start of its fingerprint, so that servers may share a folder.
bool storage_start_recorder(const Config *config, const ServerKey *key, Logger log,
                            Recorder **recorder, Error *error) {
    if (config->record[0] == '\0') {
        return true;
    }
    Shelf shelf = {.budget_bytes = (int64_t)config->record_mb * 1000 * 1000};
    const Fingerprint own = fingerprint_of(key);
    snprintf(shelf.tag, sizeof shelf.tag, "%.4s%.4s", own.text, own.text + 5);
    text_copy(shelf.folder.text, sizeof shelf.folder.text, config->record);
    *recorder = recorder_start(&shelf, log, error);
    return *recorder != NULL || error_prefix(error, "cannot record: ");
}

bool storage_check_outputs(const Config *config, Error *error) {
    if (!check_record(config->record, error)) {
        return error_prefix(error, "cannot record to %s: ", config->record);
    }
    if (!check_output(config, config->report, error)) {
        return error_prefix(error, "cannot write the report %s: ", config->report);
    }
    return check_results(config, error) ||
           error_prefix(error, "cannot write the results %s: ", config->results);
}
