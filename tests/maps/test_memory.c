// Whichever allocation fails, the map is refused with that cause, and the program carries on.
#include "base/memory.h"
#include "tests/maps/sample.h"

// The linker sends the project's calls here, and with them Jansson's. Wrappers take no context.
static size_t allocations_until_failure;

static bool should_fail(void) {
    return allocations_until_failure > 0 && --allocations_until_failure == 0;
}

void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *failing_malloc(size_t size) __asm__("__wrap_malloc");
void *failing_calloc(size_t count, size_t size) __asm__("__wrap_calloc");

void *failing_malloc(size_t size) {
    return should_fail() ? NULL : real_malloc(size);
}

void *failing_calloc(size_t count, size_t size) {
    return should_fail() ? NULL : real_calloc(count, size);
}

// False once the map loads with fewer allocations than that.
static bool fail_allocation(const char *text, size_t number) {
    Map map;
    MapWarnings warnings;
    Error error;
    allocations_until_failure = number;
    const bool loaded = catalog_parse("a", text, strlen(text), &map, &warnings, &error);
    const bool has_failed = allocations_until_failure == 0;
    allocations_until_failure = 0;
    assert_int_equal(loaded, !has_failed);
    if (has_failed) {
        assert_string_equal(error.message, "a: there is not enough memory to read it");
        assert_null(map.walls);
    }
    map_destroy(&map);
    return has_failed;
}

TEST(each_failed_allocation_is_an_error) {
    static const char *const fixtures[] = {"shapes.tmx", "shapes.tmj", "infinite-zstd.tmx",
                                           "csv.tmj",    "xml.tmx",    "wall-objects.tmx"};
    for (size_t i = 0; i < COUNT_OF(fixtures); i++) {
        char *text = sample_read(fixtures[i]);
        size_t number = 1;
        while (fail_allocation(text, number)) {
            number++;
        }
        assert_between(number, 50, 5000);
        free(text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_failed_allocation_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
