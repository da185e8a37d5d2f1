// sortie-trace: prints what the game's own motion functions give for a reference case.
#include <stdio.h>

#include "base/command_line.h"
#include "tests/sim/motion_case.h"

static bool take_path(void *values, const char *text, Error *error) {
    const char **path = values;
    const bool is_first = *path == NULL;
    *path = text;
    return is_first || error_set(error, "give one case at a time");
}

static void print_row(void *context, const CaseRow *row) {
    bool *has_header = context;
    printf("%s%d,%.3f,%.3f,%.3f\n", *has_header ? "" : "tick,x,y,heading\n", row->tick,
           row->result.position.x, row->result.position.y, row->result.heading_rad / RAD_PER_DEG);
    *has_header = true;
}

int main(int argc, char **argv) {
    const CommandLine program = {
        .name = "sortie-trace",
        .usage = "CASE.csv",
        .summary = "Runs the game's own motion functions on a reference case's start and inputs.",
        .examples = "  sortie-trace tests/sim/reference/missile-dodge.csv",
        .take_argument = take_path};
    const char *path = NULL;
    ExitCode code = EXIT_OK;
    if (!command_line_parse(&program, argc, argv, &path, &code)) {
        return code;
    }
    Error error = {"give a case to run (see --help)"};
    bool has_header = false;
    if (path != NULL && motion_case_run(path, print_row, &has_header, &error)) {
        if (has_header) {
            return EXIT_OK;
        }
        error_set(&error, "%s has no rows", path);
    }
    fprintf(stderr, "sortie-trace: %s.\n", error.message);
    return EXIT_BAD_USAGE;
}
