// Reports on disk: those of the first release open whole, and no output destroys one.
#include <jansson.h>
#include <unistd.h>

#include "platform/file.h"
#include "tests/bots/sample_report.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

#define RELEASE SORTIE_SOURCE_DIR "/tests/release/e52843f/"

static char *read_text(const char *path) {
    FileBytes bytes;
    Error error;
    require(file_read(path, 1 << 20, &bytes, &error));
    return bytes.data;
}

static Report *released_report(void) {
    char *text = read_text(RELEASE "bots-report.json");
    Error error;
    Report *report = report_read_json("old.json", text, strlen(text), &error);
    require(report != NULL);
    free(text);
    return report;
}

// Also destroys the report.
static json_t *json_of(Report *report) {
    char *text = sample_text(report_write_json, report);
    json_t *root = json_loads(text, 0, NULL);
    require(root != NULL);
    free(text);
    report_destroy(report);
    return root;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the fixture
static void assert_holds(json_t *now, json_t *released, const char *name, bool same_values) {
    const char *key = NULL;
    size_t index = 0;
    json_t *value = NULL;
    if (now == NULL) {
        fail_msg("%s is gone", name);
    }
    json_object_foreach(released, key, value) {
        assert_holds(json_object_get(now, key), value, key, same_values);
    }
    json_array_foreach(released, index, value) {
        if (same_values || index < json_array_size(now)) {
            assert_holds(json_array_get(now, index), value, name, same_values);
        }
    }
    if (same_values && !json_is_object(released) && !json_is_array(released) &&
        !json_equal(now, released)) {
        fail_msg("%s has changed", name);
    }
}

TEST(a_released_report_merges_whole) {
    json_t *released = json_load_file(RELEASE "bots-report.json", 0, NULL);
    json_t *merged = json_of(SAMPLE_MERGE(released_report()));
    for (const char *const *name = ARGS("id", "description", "setup", "sortie_version");
         *name != NULL; name++) {
        require(json_object_del(released, *name) == 0); // these are the merge's own
    }
    assert_holds(merged, released, "the report", true);
    json_decref(merged);
    json_decref(released);
}

TEST(what_a_released_report_lacks_stays_unknown_through_every_merge) {
    Report *recent = sample_report(10, 20);
    Report *old = released_report();
    recent->series.seconds[0].unix_s = old->series.seconds[0].unix_s;
    recent->started_unix_s = old->started_unix_s;
    Report *merged = SAMPLE_MERGE(
        sample_reread("all.json", SAMPLE_MERGE(old, sample_reread("new.json", recent))));
    assert_int_equal(merged->requested, 12);
    for (const char *const *name = ARGS("playing", "input_loss_percent", "reordered_percent");
         *name != NULL; name++) {
        assert_true(isnan(sample_figure(merged, *name)));
        assert_true(isnan(second_value(&merged->series.seconds[0], *name)));
    }
    assert_int_equal(sample_judge(merged, NULL).grade, GRADE_PASS);
    assert_int_equal(sample_judge(merged, "playing>=1").grade, GRADE_FAIL);
    report_destroy(merged);
}

TEST(every_released_field_is_still_written) {
    json_t *released = json_load_file(RELEASE "bots-report.json", 0, NULL);
    json_t *now = json_of(sample_report(10, 20));
    require(json_object_size(released) > 40);
    assert_holds(now, released, "the report", false);
    json_decref(now);
    json_decref(released);
}

TEST(every_released_flag_is_still_offered) {
    Process bots = process_start(ARGS("sortie-bots", "--help"));
    assert_int_equal(process_wait(&bots), EXIT_OK);
    char *names = read_text(RELEASE "names.txt");
    int flags = 0;
    for (const char *line = names; (line = strstr(line, "\nsortie-bots --")) != NULL; line++) {
        const char *flag = strchr(line, ' ');
        char row[64];
        snprintf(row, sizeof row, " %.*s ", (int)strcspn(flag, "\n"), flag);
        assert_contains(bots.out, row);
        flags++;
    }
    assert_int_equal(flags, 23);
    free(names);
    process_destroy(&bots);
}

static void expect_exit(const char *const *arguments, ExitCode code, const char *cause) {
    Process bots = process_start(arguments);
    assert_int_equal(process_wait(&bots), code);
    assert_contains(code == EXIT_OK ? bots.out : bots.err, cause);
    process_destroy(&bots);
}

static TestPath write_sample(const TestPath *folder, const char *name, uint32_t bots) {
    Report *report = sample_report(bots, 20);
    char *text = sample_text(report_write_json, report);
    const TestPath path = scratch_write(folder, name, text, strlen(text));
    free(text);
    report_destroy(report);
    return path;
}

TEST(no_output_overwrites_another_or_a_run_that_is_being_merged) {
    const TestPath folder = scratch_create();
    const TestPath east = write_sample(&folder, "east.json", 1);
    const TestPath alias = scratch_path(&folder, "alias.json");
    const TestPath out = scratch_path(&folder, "out");
    const TestPath same_out = scratch_path(&folder, "./out");
    require(symlink(east.text, alias.text) == 0);
    char *before = read_text(east.text);

    expect_exit(ARGS("sortie-bots", "127.0.0.1", "--report", out.text, "--html", same_out.text),
                EXIT_BAD_USAGE, "are the same file");
    assert_int_not_equal(access(out.text, F_OK), 0);
    expect_exit(ARGS("sortie-bots", "127.0.0.1", "--report", east.text, "--html", alias.text),
                EXIT_BAD_USAGE, "are the same file");
    expect_exit(ARGS("sortie-bots", "--merge", east.text, "--html", alias.text), EXIT_BAD_USAGE,
                "--html would overwrite");
    expect_exit(ARGS("sortie-bots", "--merge", alias.text, "--report", east.text), EXIT_BAD_USAGE,
                "--report would overwrite");
    expect_exit(
        ARGS("sortie-bots", "--merge", east.text, "--report", "/dev/null", "--html", "/dev/null"),
        EXIT_OK, "PASS");
    char *after = read_text(east.text);
    assert_string_equal(after, before);
    free(after);
    free(before);
    scratch_remove(&folder);
}

TEST(a_merged_report_can_grow_in_place) {
    const TestPath folder = scratch_create();
    const TestPath east = write_sample(&folder, "east.json", 1);
    const TestPath west = write_sample(&folder, "west.json", 2);
    const TestPath all = scratch_path(&folder, "all.json");
    expect_exit(ARGS("sortie-bots", "--merge", east.text, "--report", all.text), EXIT_OK, "1 of 1");
    expect_exit(ARGS("sortie-bots", "--merge", all.text, west.text, "--report", all.text), EXIT_OK,
                "3 of 3");
    expect_exit(ARGS("sortie-bots", "--merge", all.text, east.text), EXIT_OK, "3 of 3");
    scratch_remove(&folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_released_report_merges_whole),
        cmocka_unit_test(what_a_released_report_lacks_stays_unknown_through_every_merge),
        cmocka_unit_test(every_released_field_is_still_written),
        cmocka_unit_test(every_released_flag_is_still_offered),
        cmocka_unit_test(no_output_overwrites_another_or_a_run_that_is_being_merged),
        cmocka_unit_test(a_merged_report_can_grow_in_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
