// config.h: the command line of sortie-bots.
#pragma once

#include "client/bots/report/condition.h"
#include "client/bots/report/report.h"
#include "net/address.h"
#include "net/fingerprint.h"
#include "platform/file.h"

typedef struct {
    Plan plan;
    Endpoint target;
    Fingerprint fingerprint;
    char name[4 * NAME_BYTES];
    char password[PASSWORD_BYTES];
    float wait_s;
    double start_unix_s; // 0: at once
    Conditions conditions;
    char baseline_path[PATH_BYTES], report_path[PATH_BYTES], html_path[PATH_BYTES];
    bool merge;
    uint32_t argument_count;
    const char *arguments[MAX_PARTS]; // the files to merge, or the target
} Config;

// Returns false if the program should end now with `*exit_code`, having said why.
bool config_parse(Config *config, int argc, char *const *argv, ExitCode *exit_code);
