#include "base/memory.h"
#include "platform/file.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

TEST(a_file_is_read_whole_up_to_exactly_the_limit) {
    static const size_t sizes[] = {0, 1, 65535, 65536, 65537, 300000};
    const TestPath folder = scratch_create();
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const size_t size = sizes[i];
        char *bytes = memory_alloc(size + 1, 1);
        for (size_t at = 0; at < size; at++) {
            bytes[at] = (char)(at % 101);
        }
        const TestPath path = scratch_write(&folder, "file", bytes, size);
        FileBytes file;
        Error error;
        require(file_read(path.text, size, &file, &error));
        assert_int_equal(file.size, size);
        assert_memory_equal(file.data, bytes, size + 1);
        free(file.data);
        free(bytes);
        assert_true(size == 0 || !file_read(path.text, size - 1, &file, &error));
    }
    scratch_remove(&folder);
}

static void assert_refused(const char *path, const char *cause) {
    FileBytes file;
    Error error;
    assert_false(file_read(path, 2048, &file, &error));
    assert_null(file.data);
    assert_contains(error.message, path);
    assert_contains(error.message, cause);
}

TEST(a_refusal_names_the_file_and_the_cause) {
    const TestPath folder = scratch_create();
    const TestPath missing = scratch_path(&folder, "missing");
    assert_refused(missing.text, "No such file");
    assert_refused(folder.text, "Is a directory");
    assert_refused("/dev/zero", "the limit is 2 KiB");
    scratch_remove(&folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_read_whole_up_to_exactly_the_limit),
        cmocka_unit_test(a_refusal_names_the_file_and_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
