// Spawns are where they appear, and nobody starts where they could not join the fight.
#include "base/memory.h"
#include "server/maps/playability.h"
#include "tests/maps/sample.h"

#define SHAPES(name, objects) "<objectgroup name='" name "'>" objects "</objectgroup>"
#define SPAWN(x, y) "<object name='spawn' x='" #x "' y='" #y "'/>"
#define WALL(x, y, width, height)                                                                  \
    "<object x='" #x "' y='" #y "' width='" #width "' height='" #height "'/>"
#define CORNER_WALL "<layer name='walls' width='1' height='1'><data>1</data></layer>"
#define SIDE_VIEW "<properties><property name='view' value='side'/></properties>"

static void assert_spawns(Map map, const Tile *spawns, size_t count) {
    assert_int_equal(map.spawn_count, count);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(map.spawns[i].x, spawns[i].x);
        assert_int_equal(map.spawns[i].y, spawns[i].y);
    }
    map_destroy(&map);
}

static Map adapt(char *text, Mode mode, MapWarnings *warnings) {
    const Rules rules = rules_preset(DIFFICULTY_NORMAL);
    Map map = sample_accept_with_warnings(text, warnings);
    playability_adapt(&map, mode, &rules, warnings);
    return map;
}

TEST(a_polygon_is_placed_by_its_bounds) {
    assert_spawns(sample_accept(sample_read("polygon-spawn.tmx")), &(Tile){4, 10}, 1);
}

TEST(a_tile_offset_is_stretched_with_the_object) {
    char *text =
        sample_tmx("<tileset firstgid='1' tilewidth='16' tileheight='16'><tileoffset x='32' "
                   "y='-16'/></tileset>" CORNER_WALL SHAPES(
                       "", "<object name='spawn' gid='1' y='128' width='32' height='32'/>"));
    assert_spawns(sample_accept(text), &(Tile){2, 2}, 1);
}

TEST(a_spawn_that_is_not_used_is_reported) {
    static const char *const cases[][2] = {
        {CORNER_WALL SHAPES(
             "", "<object name='spawn' x='40'><polygon points='0,0 -40,0 0,9'/></object>"),
         "the spawn at tile (0, 0) is in a wall, so nobody starts there"},
        {SHAPES("walls", WALL(0, 0, 20, 20) SPAWN(30, 30)), "(0, 0) is in a wall, so nobody"},
        {CORNER_WALL SHAPES("", "<object name='PlayerSpawn'/>"), "'PlayerSpawn' is ignored"},
        {CORNER_WALL SHAPES("Spawns", "<object/>"), "'Spawns' is ignored"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        MapWarnings warnings;
        assert_spawns(sample_accept_with_warnings(sample_tmx(cases[i][0]), &warnings), NULL, 0);
        sample_assert_warns(&warnings, cases[i][1]);
    }
}

TEST(a_sealed_spawn_is_dropped_for_tanks_but_not_for_planes) {
    MapWarnings warnings;
    assert_spawns(adapt(sample_read("sealed-spawn.tmx"), MODE_TEAMS, &warnings), &(Tile){14, 8}, 1);
    assert_int_equal(warnings.count, 2);
    assert_contains(warnings.lines[0], "the spawn at tile (1, 1) is cut off");
    assert_contains(warnings.lines[1], "everyone starts at tile (14, 8)");
    assert_spawns(adapt(sample_read("sealed-spawn.tmx"), MODE_COOP, &warnings),
                  (Tile[]){{1, 1}, {14, 8}}, 2);
    sample_assert_warns(&warnings, "");
}

TEST(a_pocket_is_never_the_main_area) {
    MapWarnings warnings;
    char *text = sample_edit(sample_read("sealed-spawn.tmx"), "x=\"464\" y=\"272\"", "");
    assert_spawns(adapt(text, MODE_DEATHMATCH, &warnings), NULL, 0);
    assert_int_equal(warnings.count, 2);
}

TEST(spawns_choose_the_area_that_pickups_fall_in_too) {
    MapWarnings warnings;
    Map map = adapt(
        sample_tmx(SHAPES("walls", WALL(192, 0, 32, 384) SPAWN(600, 0) SPAWN(0, 0) SPAWN(32, 0))),
        MODE_DEATHMATCH, &warnings);
    sample_assert_warns(&warnings, "(18, 0) is cut off");
    Tile *floor = NULL;
    assert_int_equal(map_find_floor(&map, &floor), 6 * 12);
    free(floor);
    assert_spawns(map, (Tile[]){{0, 0}, {1, 0}}, 2);
}

TEST(a_pit_is_too_deep_from_six_tiles) {
    static const char pit[] =
        SIDE_VIEW SHAPES("walls", WALL(64, 192, 576, 192) SPAWN(0, 360) SPAWN(96, 0) SPAWN(320, 0));
    MapWarnings warnings;
    assert_spawns(adapt(sample_tmx(pit), MODE_DEATHMATCH, &warnings), (Tile[]){{3, 0}, {10, 0}}, 2);
    sample_assert_warns(&warnings, "(0, 11) is in a pit");
    assert_spawns(
        adapt(sample_edit(sample_tmx(pit), "y='192'", "y='224'"), MODE_DEATHMATCH, &warnings),
        (Tile[]){{0, 11}, {3, 0}, {10, 0}}, 3);
}

TEST(a_layout_that_spoils_a_mode_is_reported) {
    static const struct {
        const char *content;
        Mode mode;
        const char *warning;
    } cases[] = {
        {SHAPES("walls", WALL(192, 0, 32, 384)), MODE_TEAMS, "the 72 open tiles from tile (0, 0)"},
        {SHAPES("walls", WALL(32, 0, 608, 384)), MODE_TEAMS, "only 12 open tiles"},
        {SHAPES("walls", WALL(32, 0, 608, 384)), MODE_COOP, "enemy tanks have no room"},
        {SHAPES("walls", ""), MODE_DEATHMATCH, "it has no walls"},
        {SHAPES("walls", ""), MODE_COOP, ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        MapWarnings warnings;
        assert_spawns(adapt(sample_tmx(cases[i].content), cases[i].mode, &warnings), NULL, 0);
        sample_assert_warns(&warnings, cases[i].warning);
    }
}

TEST(warnings_past_the_limit_are_counted) {
    char *many = sample_repeat("<objectgroup>", SPAWN(48, 48), 99, "");
    MapWarnings warnings;
    Map map = adapt(sample_edit(sample_read("sealed-spawn.tmx"), "<objectgroup>", many), MODE_TEAMS,
                    &warnings);
    assert_int_equal(warnings.count, MAP_MAX_WARNINGS);
    assert_string_equal(warnings.lines[MAP_MAX_WARNINGS - 1], "90 more warnings are not shown");
    map_destroy(&map);
    free(many);
}

static void assert_is_flawless(const char *choice, Mode mode) {
    const Rules rules = rules_preset(DIFFICULTY_NORMAL);
    Map map;
    MapWarnings warnings;
    Error error;
    require(catalog_load_with_warnings(choice, 16, 1, &map, &warnings, &error));
    playability_adapt(&map, mode, &rules, &warnings);
    assert_string_equal(warnings.lines[0], "");
    map_destroy(&map);
}

TEST(the_maps_that_come_with_the_game_give_no_warning) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        for (size_t i = 0; i < catalog_count(); i++) {
            assert_is_flawless(catalog_at(i)->name, mode);
        }
        assert_is_flawless("random", mode);
        assert_is_flawless(SORTIE_SOURCE_DIR "/data/maps/starter.tmx", mode);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_polygon_is_placed_by_its_bounds),
        cmocka_unit_test(a_tile_offset_is_stretched_with_the_object),
        cmocka_unit_test(a_spawn_that_is_not_used_is_reported),
        cmocka_unit_test(a_sealed_spawn_is_dropped_for_tanks_but_not_for_planes),
        cmocka_unit_test(a_pocket_is_never_the_main_area),
        cmocka_unit_test(spawns_choose_the_area_that_pickups_fall_in_too),
        cmocka_unit_test(a_pit_is_too_deep_from_six_tiles),
        cmocka_unit_test(a_layout_that_spoils_a_mode_is_reported),
        cmocka_unit_test(warnings_past_the_limit_are_counted),
        cmocka_unit_test(the_maps_that_come_with_the_game_give_no_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
