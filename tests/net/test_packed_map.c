#include "protocol/message.h"
#include "protocol/packed_map.h"
#include "tests/net/samples.h"
#include "tests/support/test.h"

static Map scattered_map(Rng *rng, int32_t width, int32_t height, float wall_share) {
    Map map = map_create("scattered", width, height);
    for (int32_t tile = 0; tile < width * height; tile++) {
        if (rng_chance(rng, wall_share)) {
            map_set_wall(&map, tile % width, tile / width);
        }
    }
    return map;
}

static void assert_arrives(Map map) {
    const PackedMap packed = packed_map_make(&map);
    Map copy = map_create("copy", map.width, map.height);
    assert_true(packed.size <= PACKED_MAP_MAX_BYTES && packed_map_open(packed, &copy));
    assert_memory_equal(copy.walls, map.walls, map_wall_bytes(&map));
    map_destroy(&copy);
    map_destroy(&map);
    free(packed.bytes);
}

TEST(any_map_arrives_whole_even_the_largest_noise) {
    Rng rng = {1};
    for (int round = 0; round < 100; round++) {
        const int32_t width = rng_int(&rng, MAP_MIN_WIDTH, 150);
        const int32_t height = rng_int(&rng, MAP_MIN_HEIGHT, 150);
        assert_arrives(scattered_map(&rng, width, height, (float)(round % 5) / 4));
    }
    assert_arrives(scattered_map(&rng, MAP_MAX_SIDE, MAP_MAX_SIDE, 0.5F));
}

static bool opens_as(PackedMap packed, int32_t width, int32_t height) {
    Map map = map_create("copy", width, height);
    const bool opened = packed_map_open(packed, &map);
    map_destroy(&map);
    return opened;
}

TEST(walls_that_are_too_many_too_few_or_damaged_are_refused) {
    Map map = scattered_map(&(Rng){2}, 40, 30, 0.2F);
    const PackedMap packed = packed_map_make(&map);
    assert_true(opens_as(packed, 40, 30));
    assert_false(opens_as(packed, 40, 29));
    assert_false(opens_as(packed, 40, 31));
    assert_false(opens_as((PackedMap){packed.bytes, packed.size - 1}, 40, 30));
    assert_false(opens_as((PackedMap){packed.bytes, 0}, 40, 30));
    packed.bytes[packed.size / 2] ^= 1;
    assert_false(opens_as(packed, 40, 30));
    free(packed.bytes);
    map_destroy(&map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_map_arrives_whole_even_the_largest_noise),
        cmocka_unit_test(walls_that_are_too_many_too_few_or_damaged_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
