// Sweeps, rays, the grid and random maps, each against a slow and obvious way to the same answer.
#include "base/angle.h"
#include "base/rng.h"
#include "sim/motion/map_random.h"
#include "sim/motion/shape.h"
#include "sim/world/grid.h"
#include "sim/world/selection.h"
#include "tests/support/test.h"

static Vec2 random_point(Rng *rng, float low, float high) {
    const float x = rng_float(rng, low, high);
    return (Vec2){x, rng_float(rng, low, high)};
}

static Sweep random_sweep(Rng *rng) {
    const Shape shapes[] = {{0, 0, 5}, {17.5F, 0, 4.5F}, {12, 0, 8}, {24, 16, 0}};
    Sweep sweep = {.shape = shapes[rng_below(rng, 4)]};
    sweep.heading_rad = rng_chance(rng, 0.3F) ? 0 : rng_float(rng, -3, 3);
    sweep.from = random_point(rng, -60, 60);
    sweep.to = random_point(rng, -60, 60);
    return sweep;
}

static float distance_to(const Sweep *sweep, float when, Vec2 point) {
    const Vec2 local = vec2_rotate(vec2_sub(point, vec2_lerp(sweep->from, sweep->to, when)),
                                   angle_direction(-sweep->heading_rad));
    const Rect core =
        rect_around((Vec2){0, 0}, sweep->shape.half_length_px, sweep->shape.half_width_px);
    return vec2_distance(local, rect_clamp(core, local)) - sweep->shape.radius_px;
}

// Walks round the outline of a's core.
static float outline_gap(const Sweep *a, const Sweep *b, float when) {
    float gap = INFINITY;
    for (int32_t step = 0; step < 4 * 49; step++) {
        const float along = (float)(step >> 2) / 24 - 1;
        const float side = step % 2 ? 1.0F : -1.0F;
        const Vec2 unit = step % 4 < 2 ? (Vec2){along, side} : (Vec2){side, along};
        const Vec2 local = {unit.x * a->shape.half_length_px, unit.y * a->shape.half_width_px};
        const Vec2 point = vec2_add(vec2_lerp(a->from, a->to, when),
                                    vec2_rotate(local, angle_direction(a->heading_rad)));
        gap = min_float(gap, distance_to(b, when, point) - a->shape.radius_px);
    }
    return gap;
}

TEST(sweeps_meet_when_the_shapes_first_touch) {
    Rng rng = {1};
    int32_t hits = 0;
    for (int32_t round = 0; round < 300; round++) {
        const Sweep a = random_sweep(&rng);
        const Sweep b = random_sweep(&rng);
        float when = 0;
        const bool meets = sweeps_meet(&a, &b, &when);
        hits += meets;
        for (int32_t step = 0; step <= 40 && (!meets || (float)step / 40 < when - 0.001F); step++) {
            assert_true(outline_gap(&a, &b, (float)step / 40) > 0 &&
                        outline_gap(&b, &a, (float)step / 40) > 0);
        }
        assert_true(!meets ||
                    min_float(outline_gap(&a, &b, when), outline_gap(&b, &a, when)) < 0.6F);
    }
    assert_between(hits, 80, 250);
}

TEST(a_ray_stops_at_the_first_wall) {
    Map map = map_random(40, 40, 5);
    Rng rng = {2};
    for (int32_t round = 0; round < 3000; round++) {
        const Vec2 from = random_point(&rng, 0, 1280);
        const Vec2 to = round % 5 ? random_point(&rng, -100, 1400) : (Vec2){from.x, 1400};
        const WallHit hit = map_raycast(&map, from, to);
        for (int32_t step = 0; (float)step / 200 < hit.share - 0.001F; step++) {
            const Vec2 point = vec2_lerp(from, to, (float)step / 200);
            assert_false(map_is_wall(&map, map_tile_of(point.x), map_tile_of(point.y)));
        }
        assert_true(!hit.hit || map_box_hits_wall(
                                    &map, rect_around(vec2_lerp(from, to, hit.share), 0.1F, 0.1F)));
    }
    map_destroy(&map);
}

TEST(the_grid_finds_each_overlapping_box_once) {
    enum { BOXES = 500 };
    Grid grid = grid_create(BOXES);
    Rng rng = {3};
    for (int32_t round = 0; round < 300; round++) {
        const float extent = rng_float(&rng, 1, round % 2 ? 33000.0F : 900.0F);
        const uint32_t count = rng_below(&rng, BOXES + 1);
        Rect boxes[BOXES];
        grid_clear(&grid);
        for (uint32_t i = 0; i < count; i++) {
            const Vec2 half = random_point(&rng, 0, i % 50 ? 40.0F : 3000.0F);
            boxes[i] = rect_around(random_point(&rng, -200, extent), half.x, half.y);
            grid_add(&grid, boxes[i], i);
        }
        grid_build(&grid);
        const Rect area = rect_around(random_point(&rng, -900, extent + 900), 640, 360);
        uint32_t found[BOXES + 1];
        int32_t times[BOXES] = {0};
        for (uint32_t i = grid_query(&grid, area, found); i-- > 0;) {
            times[found[i]]++;
        }
        for (uint32_t i = 0; i < count; i++) {
            assert_between(times[i], rect_overlaps(boxes[i], area),
                           rect_overlaps(boxes[i], rect_grow(area, 4.1F)));
        }
    }
    grid_destroy(&grid);
}

TEST(selection_keeps_the_most_urgent_in_order) {
    uint32_t items[] = {10, 11, 12, 13, 14, 15};
    assert_int_equal(selection_keep(items, (const uint8_t[]){9, 3, 127, 9, 0, 9}, 6, 4), 4);
    assert_memory_equal(items, ((const uint32_t[]){10, 11, 13, 14}), 4 * sizeof *items);
}

TEST(random_maps_are_connected_seeded_and_sized_for_their_players) {
    for (int32_t seed = 0; seed < 60; seed++) {
        Map map = map_random(20 + seed, 12 + seed, (uint64_t)seed);
        Map again = map_random(20 + seed, 12 + seed, (uint64_t)seed);
        Tile *floor = NULL;
        assert_int_equal(map_find_floor(&map, &floor),
                         (uint32_t)(map.width * map.height) - map_wall_count(&map));
        assert_memory_equal(map.walls, again.walls, map_wall_bytes(&map));
        assert_true(seed < 10 || map_wall_count(&map) > 0);
        free(floor);
        map_destroy(&map);
        map_destroy(&again);
    }
    Map map = map_random_for_players(1000, 1);
    assert_near(map.width * map.height, 90000, 500);
    map_destroy(&map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sweeps_meet_when_the_shapes_first_touch),
        cmocka_unit_test(a_ray_stops_at_the_first_wall),
        cmocka_unit_test(the_grid_finds_each_overlapping_box_once),
        cmocka_unit_test(selection_keeps_the_most_urgent_in_order),
        cmocka_unit_test(random_maps_are_connected_seeded_and_sized_for_their_players),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
