#include "ai/route.h"
#include "base/rng.h"
#include "tests/ai/sandbox.h"
#include "tests/support/test.h"

// clang-format off
static const char *const maze[] = {
    "......................",
    ".########.###########.",
    ".#......#.#.........#.",
    ".#.####.#.#.#######.#.",
    ".#.#.B#.#.#.#..F..#.#.",
    ".#.#.##.#.#.#.....#.#.",
    ".#.#....#.#.#####.#.#.",
    ".#.######.#.......#.#.",
    ".#........#########.#.",
    ".##########.........#.",
    "............#########.",
    "......................",
    NULL};

static const char *const tower[] = {
    "..........................",
    "..F.......................",
    "######....................",
    ".....#....................",
    ".....####...####..........",
    "..........................",
    "..................####....",
    "..........................",
    ".......................###",
    "..........................",
    "..................####....",
    ".B........................",
    "##########################",
    NULL};

static const char *const cellar[] = {
    "......................",
    "..B...................",
    "###############.######",
    "......................",
    "......................",
    "......................",
    "......................",
    "######.###############",
    "......................",
    "......................",
    "......................",
    "....................F.",
    NULL};
// clang-format on

// Whether bot B gets a clear shot at the rival F, who stands still, in time.
static bool hunts_down(const char *const *rows, bool side_view, const Rules *rules, uint64_t seed) {
    Sandbox *sandbox = sandbox_create(MODE_DEATHMATCH, rules, sandbox_map(rows, side_view),
                                      sandbox_find(rows, 'B'),
                                      (BrainSetup){.skill = (BotSkill)(seed % 3), .seed = seed});
    const Vec2 rival = sandbox_add(sandbox, BODY_PLAYER_TANK, sandbox_find(rows, 'F'))->position;
    bool found = false;
    for (int32_t tick = 0; tick < 30 * TICKS_PER_S && !found; tick++) {
        sandbox_step(sandbox);
        found = !map_raycast(&sandbox->arena.map, sandbox->scene.vehicle.position, rival).hit;
    }
    sandbox_destroy(sandbox);
    return found;
}

static void assert_always_hunts_down(const char *const *rows, bool side_view, const Rules *rules) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        if (!hunts_down(rows, side_view, rules, seed)) {
            fail_msg("the bot with seed %d did not get there", (int)seed);
        }
    }
}

TEST(a_bot_drives_through_a_maze_one_tile_wide) {
    const Rules rules = rules_preset(DIFFICULTY_NORMAL);
    assert_always_hunts_down(maze, false, &rules);
}

TEST(a_bot_jumps_up_ledges_that_first_lead_away) {
    const Rules rules = rules_preset(DIFFICULTY_NORMAL);
    assert_always_hunts_down(tower, true, &rules);
}

TEST(a_bot_jumps_by_the_rules_in_force) {
    Rules rules = rules_preset(DIFFICULTY_NORMAL);
    rules.acceleration = 1.5F;
    rules.resistance = 0.8F;
    rules.gravity = 1;
    rules.jump = 12;
    assert_always_hunts_down(tower, true, &rules);
    rules.jump = 6;
    assert_false(hunts_down(tower, true, &rules, 1));
}

TEST(a_bot_drops_through_holes_one_tile_wide) {
    const Rules rules = rules_preset(DIFFICULTY_NORMAL);
    assert_always_hunts_down(cellar, true, &rules);
}

TEST(a_bot_follows_the_radar_across_a_big_map) {
    const Rules rules = rules_preset(DIFFICULTY_NORMAL);
    Sandbox *sandbox =
        sandbox_create(MODE_DEATHMATCH, &rules, map_create("open", MAP_MAX_SIDE, MAP_MAX_SIDE),
                       (Vec2){29000, 30000}, (BrainSetup){.skill = SKILL_NORMAL});
    const Blip blip = {510, 510, BLIP_FOE};
    sandbox->scene.radar = (Radar){.count = 1, .blips = {blip}};
    float nearest_px = 1e6F;
    for (int32_t tick = 0; tick < 40 * TICKS_PER_S; tick++) {
        sandbox_step(sandbox);
        nearest_px = min_float(nearest_px,
                               vec2_distance(sandbox->scene.vehicle.position, blip_position(blip)));
    }
    assert_between(nearest_px, 0, 2 * TILE_PX);
    sandbox_destroy(sandbox);
}

// Widths that are no multiple of 8 start each row of walls in the middle of a byte.
TEST(routes_are_unbroken_and_never_cross_a_wall) {
    Rng rng = {1};
    int32_t arrivals = 0;
    for (int32_t round = 0; round < 300; round++) {
        const int32_t width = rng_int(&rng, MAP_MIN_WIDTH, 90);
        const int32_t height = rng_int(&rng, MAP_MIN_HEIGHT, 90);
        Map map = map_create("rubble", width, height);
        for (int32_t i = 0; i < width * height; i++) {
            if (rng_chance(&rng, 0.25F)) {
                map_set_wall(&map, i % width, i / width);
            }
        }
        Tile at = {(uint16_t)rng_int(&rng, 0, width - 1), (uint16_t)(height - 1)};
        const Tile goal = {(uint16_t)(width - 1), (uint16_t)rng_int(&rng, 0, height - 1)};
        Route route;
        route_plan(&route, &map, map_tile_centre(at), map_tile_centre(goal));
        for (int32_t i = 0; i < route.count; i++) {
            assert_int_equal(abs(route.tiles[i].x - at.x) + abs(route.tiles[i].y - at.y), 1);
            at = route.tiles[i];
            assert_false(map_is_wall(&map, at.x, at.y));
        }
        arrivals += at.x == goal.x && at.y == goal.y;
        map_destroy(&map);
    }
    assert_between(arrivals, 100, 300);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bot_drives_through_a_maze_one_tile_wide),
        cmocka_unit_test(a_bot_jumps_up_ledges_that_first_lead_away),
        cmocka_unit_test(a_bot_jumps_by_the_rules_in_force),
        cmocka_unit_test(a_bot_drops_through_holes_one_tile_wide),
        cmocka_unit_test(a_bot_follows_the_radar_across_a_big_map),
        cmocka_unit_test(routes_are_unbroken_and_never_cross_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
