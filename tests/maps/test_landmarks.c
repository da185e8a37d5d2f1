// Flags, zones and teams' spawns in a Tiled file. A bad one is left out, and the map still loads.
#include "base/memory.h"
#include "server/maps/playability.h"
#include "tests/maps/sample.h"

#define CORNER_WALL "<layer name='walls' width='1' height='1'><data>1</data></layer>"
#define OBJECTS(objects) CORNER_WALL "<objectgroup>" objects "</objectgroup>"
#define AT(name, x, y) "<object name='" name "' x='" #x "' y='" #y "'/>"
#define FOR(team, name, x, y)                                                                      \
    "<object class='" name "' x='" #x "' y='" #y                                                   \
    "'><properties><property name='team' value='" team "'/></properties></object>"

TEST(objects_take_a_team_and_a_copy_of_the_map_keeps_them) {
    MapWarnings warnings;
    Map read = sample_accept_with_warnings(
        sample_tmx(OBJECTS(FOR("Red", "flag", 70, 100) FOR("blue", "flag", 500, 100)
                               FOR("red", "spawn", 70, 200) AT("spawn", 300, 200)
                                   FOR("blue", "zone", 400, 300) AT("Zone", 200, 300))),
        &warnings);
    sample_assert_warns(&warnings, "");
    Map map = map_clone(&read);
    assert_true(map.flag_count == 2 && map.zone_count == 2 && map.spawn_count == 2);
    assert_true(map.flags[0].team == TEAM_RED && map.flags[0].tile.x == 2);
    assert_true(map.flags[1].team == TEAM_BLUE && map.flags[1].tile.x == 15);
    assert_true(map.spawn_teams[0] == TEAM_RED && map.spawn_teams[1] == TEAM_NONE);
    assert_true(map.zones[0].team == TEAM_BLUE && map.zones[1].team == TEAM_NONE);
    map_destroy(&map);
    map_destroy(&read);
}

TEST(a_flag_with_no_team_goes_to_the_team_that_lacks_one) {
    static const struct {
        const char *text;
        Team first;
    } cases[] = {
        {OBJECTS(AT("flag", 500, 100) AT("flag", 70, 100)), TEAM_RED},
        {OBJECTS(AT("flag", 70, 100) FOR("blue", "flag", 500, 100)), TEAM_RED},
        {OBJECTS(FOR("blue", "flag", 500, 100) AT("flag", 70, 100)), TEAM_BLUE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Map map = sample_accept(sample_tmx(cases[i].text));
        assert_int_equal(map.flags[0].team, cases[i].first);
        assert_int_equal(map.flags[1].team, team_opponent(cases[i].first));
        map_destroy(&map);
    }
}

TEST(what_cannot_be_used_is_reported) {
    static const char *const cases[][2] = {
        {OBJECTS(AT("flag", 5, 5)), "the flag at tile (0, 0) is in a wall"},
        {OBJECTS(AT("zone", 5000, 5)), "the zone at tile (156, 0) is outside the map"},
        {OBJECTS(AT("zone", wide, 5)), "so it is left out"},
        {OBJECTS(FOR("green", "spawn", 70, 70)), "the team 'green', which is ignored"},
        {OBJECTS(FOR("red", "flag", 70, 70) FOR("red", "flag", 500, 70)), "its team's second"},
        {OBJECTS(AT("flag", 70, 70) AT("flag", 100, 70)), "too near the other"},
        {OBJECTS(AT("flag", 70, 70) AT("flag", 300, 70) AT("flag", 500, 70)), "a third one"},
    };
    MapWarnings warnings;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Map map = sample_accept_with_warnings(sample_tmx(cases[i][0]), &warnings);
        sample_assert_warns(&warnings, cases[i][1]);
        map_destroy(&map);
    }
    char *zones = sample_repeat(CORNER_WALL "<objectgroup>", AT("zone", 70, 70), MAP_MAX_ZONES + 1,
                                "</objectgroup>");
    Map map = sample_accept_with_warnings(sample_tmx(zones), &warnings);
    sample_assert_warns(&warnings, "past the limit of 25");
    map_destroy(&map);
    free(zones);
}

TEST(a_flag_that_no_tank_can_reach_is_left_out) {
    const Rules rules = rules_preset(DIFFICULTY_NORMAL);
    MapWarnings warnings;
    Map map =
        sample_accept_with_warnings(sample_edit(sample_read("sealed-spawn.tmx"), "<objectgroup>",
                                                "<objectgroup>" AT("flag", 48, 48)),
                                    &warnings);
    playability_adapt(&map, MODE_CTF, &rules, &warnings);
    assert_int_equal(map.flag_count, 0);
    assert_contains(warnings.lines[1], "the flag at tile (1, 1) is cut off");
    map_destroy(&map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_take_a_team_and_a_copy_of_the_map_keeps_them),
        cmocka_unit_test(a_flag_with_no_team_goes_to_the_team_that_lacks_one),
        cmocka_unit_test(what_cannot_be_used_is_reported),
        cmocka_unit_test(a_flag_that_no_tank_can_reach_is_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
