// What `--map` may name.
#include "base/memory.h"
#include "tests/maps/sample.h"

static Map load(const char *choice, int32_t player_slots, uint64_t seed) {
    Map map;
    Error error;
    if (!catalog_load(choice, player_slots, seed, &map, &error)) {
        fail_msg("%s", error.message);
    }
    return map;
}

TEST(each_built_in_map_is_what_the_list_says) {
    for (size_t i = 0; i < catalog_count(); i++) {
        const BuiltInMap *listed = catalog_at(i);
        Map map = load(listed->name, 0, 0);
        assert_string_equal(map.name, listed->name);
        assert_int_equal(map.side_view, listed->side_view);
        assert_false(catalog_is_file(listed->name));
        map_destroy(&map);
    }
    assert_ptr_equal(catalog_find("FRONTIER"), catalog_at(0));
}

TEST(a_file_is_named_after_its_stem) {
    assert_true(catalog_is_file("frontier.tmx") && catalog_is_file("random.tmx"));
    Map map = load(FIXTURES "zstd.tmj", 0, 0);
    assert_string_equal(map.name, "zstd");
    sample_assert_is_source(map);
    map = load(SORTIE_SOURCE_DIR "/data/maps/starter.tmx", 0, 0);
    assert_int_equal(map.spawn_count, 4);
    map_destroy(&map);
}

TEST(a_random_map_follows_its_size_slots_and_seed) {
    Map first = load("random:64x36", 1, 1);
    Map again = load("RANDOM:64X36", 9, 1);
    Map other = load("random:64x36", 1, 2);
    assert_int_equal(first.width, 64);
    assert_int_equal(first.height, 36);
    assert_memory_equal(first.walls, again.walls, map_wall_bytes(&first));
    assert_memory_not_equal(first.walls, other.walls, map_wall_bytes(&first));
    map_destroy(&first);
    map_destroy(&again);
    map_destroy(&other);

    Map crowded = load("random", 200, 1);
    assert_near(crowded.width * crowded.height, 200 * 90, 1000);
    map_destroy(&crowded);
}

TEST(a_bad_choice_is_refused_with_the_cause) {
    static const char *const cases[][2] = {
        {"fruntier", "fruntier: there is no such file or map; the built-in maps are frontier, "},
        {"absent.tmx", "absent.tmx: No such file"},
        {FIXTURES, "Is a directory"},
        {"/dev/zero", "too large"},
        {"random:", "as in random:64x36"},
        {"random:64", "as in random:64x36"},
        {"random:64x36x2", "as in random:64x36"},
        {"random:-64x36", "as in random:64x36"},
        {"random:19x12", "random:19x12: 19x12 tiles is too small; the least is 20x12"},
        {"random:4294967360x36", "too large"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Map map;
        Error error;
        assert_false(catalog_load(cases[i][0], 8, 1, &map, &error));
        assert_contains(error.message, cases[i][1]);
        assert_null(map.walls);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_built_in_map_is_what_the_list_says),
        cmocka_unit_test(a_file_is_named_after_its_stem),
        cmocka_unit_test(a_random_map_follows_its_size_slots_and_seed),
        cmocka_unit_test(a_bad_choice_is_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
