#include "tests/bots/load_test.h"

#include "platform/file.h"
#include "tests/support/test.h"

enum { MAX_ARGUMENTS = 40 };

static Process start_with(const char *const *fixed, const char *const *flags) {
    const char *arguments[MAX_ARGUMENTS] = {0};
    size_t count = 0;
    for (; *fixed != NULL; fixed++) {
        arguments[count++] = *fixed;
    }
    for (; *flags != NULL; flags++) {
        require(count + 1 < MAX_ARGUMENTS);
        arguments[count++] = *flags;
    }
    return process_start(arguments);
}

TestServer test_server_start(const char *const *flags) {
    TestServer server = {
        .process = start_with(ARGS("sortie-server", "--bind", "127.0.0.1", "--port", "0", "--bots",
                                   "0", "--mode", "deathmatch", "--map", "random:30x20", "--set",
                                   "score-limit=0", "--set", "time-limit=0"),
                              flags)};
    server.port = process_await_port(&server.process);
    return server;
}

LoadTest load_test_start(uint16_t port, const char *const *flags) {
    LoadTest test = {.folder = scratch_create()};
    test.report_path = scratch_path(&test.folder, "report.json");
    test.page_path = scratch_path(&test.folder, "report.html");
    char target[32];
    snprintf(target, sizeof target, "127.0.0.1:%d", port);
    test.process =
        start_with(ARGS("sortie-bots", target, "--ramp", "0.1", "--seed", "1", "--report",
                        test.report_path.text, "--html", test.page_path.text),
                   flags);
    return test;
}

int load_test_wait(LoadTest *test) {
    static const char *const words[][2] = {
        {"pass", "PASS: "}, {"fail", "FAIL: "}, {"", ""}, {"inconclusive", "INCONCLUSIVE: "}};
    const int exit_code = process_wait(&test->process);
    test->report = json_load_file(test->report_path.text, 0, NULL);
    if (test->report == NULL || exit_code > EXIT_INCONCLUSIVE) {
        fail_msg("exit %d:\n%s", exit_code, test->process.err);
        abort();
    }
    assert_string_equal(json_string_value(json_object_get(test->report, "verdict")),
                        words[exit_code][0]);
    assert_contains(test->process.out, words[exit_code][1]);
    FileBytes page;
    Error error;
    require(file_read(test->page_path.text, 1 << 20, &page, &error));
    assert_contains(page.data, "</html>");
    free(page.data);
    return exit_code;
}

double load_test_figure(const LoadTest *test, const char *name) {
    const size_t length = strcspn(name, ".");
    char first[64];
    snprintf(first, sizeof first, "%.*s", (int)length, name);
    const json_t *value = json_object_get(test->report, first);
    value = name[length] == '.' ? json_object_get(value, name + length + 1) : value;
    if (!json_is_number(value)) {
        fail_msg("%s is no number in the report:\n%s", name, test->process.out);
    }
    return json_number_value(value);
}

void load_test_destroy(LoadTest *test) {
    json_decref(test->report);
    scratch_remove(&test->folder);
    process_destroy(&test->process);
}
