// Stands in for libFuzzer in ordinary builds: runs a target once on each file or folder named.
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

#include "platform/file.h"
#include "tests/fuzz/checks.h"

enum { INPUT_MAX_BYTES = 1 << 20, PATTERN_BYTES = 4096 };

static bool replay_file(const char *path) {
    FileBytes input;
    Error error;
    if (!file_read(path, INPUT_MAX_BYTES, &input, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return false;
    }
    fprintf(stderr, "%s\n", path);
    LLVMFuzzerTestOneInput((const uint8_t *)input.data, input.size);
    free(input.data);
    return true;
}

// A folder that is missing or empty is taken for a file, and so fails.
static bool replay(const char *path) {
    char pattern[PATTERN_BYTES];
    snprintf(pattern, sizeof pattern, "%s/*", path);
    glob_t found;
    bool succeeded = glob(pattern, 0, NULL, &found) == 0 || replay_file(path);
    for (size_t i = 0; i < found.gl_pathc && succeeded; i++) {
        succeeded = replay_file(found.gl_pathv[i]);
    }
    globfree(&found);
    return succeeded;
}

int main(int argc, char **argv) {
    bool succeeded = argc > 1;
    for (int i = 1; i < argc && succeeded; i++) {
        succeeded = replay(argv[i]);
    }
    return succeeded ? EXIT_OK : EXIT_FAILED;
}
