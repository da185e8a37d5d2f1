// Walls are found however people draw them, and what is passed over is reported.
#include "base/memory.h"
#include "tests/maps/sample.h"

// A tile layer whose first four cells are given.
#define LAYER(name, cells)                                                                         \
    "<layer name='" name "' width='4' height='1'><data>" cells "</data></layer>"
#define SHAPES(name, objects) "<objectgroup name='" name "'>" objects "</objectgroup>"
#define BOX(attributes) "<object " attributes " y='32' width='64' height='32'/>"
#define PROPERTY(name, value)                                                                      \
    "<properties><property name='" name "' value='" value "'/></properties>"
#define GROUND LAYER("ground", "1,1,1,1")
#define SOLID_TILE_2                                                                               \
    "<tileset firstgid='1'><tile id='1'><objectgroup><object y='24' width='32' height='8'/>"       \
    "</objectgroup></tile></tileset>"

typedef struct {
    const char *content, *walls, *warning;
} Case;

static void assert_cases(char *(*wrap)(const char *), const Case *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        MapWarnings warnings;
        sample_assert_walls(sample_accept_with_warnings(wrap(cases[i].content), &warnings),
                            cases[i].walls);
        sample_assert_warns(&warnings, cases[i].warning);
    }
}

TEST(the_reported_maps_have_their_walls) {
    sample_assert_walls(sample_accept(sample_read("collision-layer.tmx")),
                        "///////////####################");
    sample_assert_walls(sample_accept(sample_read("wall-objects.tmx")),
                        "//..##########/..##########");
}

TEST(shapes_are_the_same_in_either_format) {
    static const char *const fixtures[] = {"shapes.tmx", "shapes.tmj"};
    for (size_t i = 0; i < COUNT_OF(fixtures); i++) {
        MapWarnings warnings;
        const Map map = sample_accept_with_warnings(sample_read(fixtures[i]), &warnings);
        const Tile spawns[] = {{15, 8}, {1, 10}};
        assert_int_equal(map.spawn_count, 2);
        assert_memory_equal(map.spawns, spawns, sizeof spawns);
        sample_assert_warns(&warnings, "");
        sample_assert_walls(map, "....#..##..###....#/"
                                 ".#..#.####.##/"
                                 "....#.####.#/"
                                 ".......##/"
                                 "/"
                                 "####/"
                                 "...#..###..#");
    }
}

TEST(a_layer_is_known_by_its_name) {
    static const char *const walls[] = {"Collision",   "collisions_2", "CollisionLayer", "WALL",
                                        "Solid tiles", "obstacles",    "Platforms"};
    static const char *const others[] = {"wallpaper", "no collision", "Tile Layer 1", "wallé"};
    static const char content[] = GROUND LAYER("NAME", "0,1,0,1");
    for (size_t i = 0; i < COUNT_OF(walls); i++) {
        sample_assert_walls(sample_accept(sample_edit(sample_tmx(content), "NAME", walls[i])),
                            ".#.#");
    }
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        sample_refuse(sample_edit(sample_tmx(content), "NAME", others[i]),
                      "nothing in it is marked");
    }
}

TEST(all_that_is_marked_is_taken) {
    static const Case cases[] = {
        {LAYER("walls", "1,0,0,0") LAYER("walls", "0,0,1,0"), "#.#", ""},
        {GROUND "<group name='Walls'>" LAYER("a", "1,0,0,0") "<group offsetx='33'>" LAYER(
             "b", "0,1,0,0") "</group></group>",
         "#.#", ""},
        {GROUND LAYER("a' class='solid", "0,1,0,0") SHAPES("", BOX("class='wall'")), ".#/##", ""},
        {SHAPES("a", PROPERTY("collides", "true") BOX("")), "/##", ""},
        {SHAPES("a", "<object width='9' height='9'>" PROPERTY(
                         "solid", "true") "</object>"
                                          "<object name='b' x='64' width='9' height='9'>" PROPERTY(
                                              "solid", "false") "</object>"),
         "#", ""},
        {SOLID_TILE_2 GROUND LAYER("a", "1,2,3,2147483650"), ".#.#", ""},
        {"<tileset firstgid='2'><tile><objectgroup><object y='32'><polyline points='0,0 32,0'/>"
         "</object></objectgroup></tile></tileset>" GROUND LAYER("a", "1,2,3,1073741826"),
         ".#.#", ""},
        {"<tileset firstgid='1'><tile id='2'>" PROPERTY(
             "collides", "true") "</tile></tileset>" GROUND LAYER("a", "1,2,3,4"),
         "..#", ""},
        {SHAPES("walls", BOX("") "<object template='crate.tx'/>"), "/##",
         "1 of its walls are ignored"},
    };
    assert_cases(sample_tmx, cases, COUNT_OF(cases));
}

TEST(json_from_before_tiled_1_2_marks_things_too) {
    static const Case cases[] = {
        {"'tilesets':[{'firstgid':1,'tileproperties':{'0':{'collides':true}},"
         "'tiles':{'2':{'objectgroup':{'objects':[{'width':32,'height':32}]}}}}],"
         "'layers':[{'type':'tilelayer','width':1,'height':1,'data':[0]},"
         "{'type':'tilelayer','width':4,'height':1,'data':[1,2,3,4]}]",
         "#.#", ""},
        {"'properties':{'walls':'rock'},'layers':[{'type':'objectgroup','name':'rock',"
         "'objects':[{'width':64,'height':32}]}]",
         "##", ""},
    };
    assert_cases(sample_tmj, cases, COUNT_OF(cases));
}

TEST(a_shape_covers_the_cells_that_it_seems_to) {
    static const Case cases[] = {
        {SHAPES("walls", "<object x='30' y='29' width='69' height='37'/>"), "/.##", ""},
        {SHAPES("walls", "<object x='33' y='33' width='3' height='3'/>"), "/.#", ""},
        {SHAPES("walls", "<object x='33' width='3' height='96'/>"), ".#/.#/.#", ""},
        {SHAPES("walls", "<object width='136' height='2' rotation='45'/>"), "#/.#/..#", ""},
        {SHAPES("walls", "<object x='-999' y='-999' width='1063' height='1031'/>"), "##", ""},
        {SHAPES("walls",
                "<object><polygon points='0,0 32,0 32,32 64,32 64,0 96,0 96,64 0,64'/></object>"),
         "#.#/###", ""},
        {SHAPES("walls",
                "<object x='32' y='64' rotation='270'><polyline points='0,0 64,0'/></object>"),
         ".#/.#", ""},
        {SHAPES("walls", "<object gid='7' x='32' y='64'/>"), "/.#", ""},
    };
    assert_cases(sample_tmx, cases, COUNT_OF(cases));
    sample_refuse(sample_tmx(SHAPES("walls", "<object><polygon points='0,0 1;1'/></object>")),
                  "layer 'walls': a shape's 'points' must be pairs");
}

TEST(an_infinite_map_reaches_as_far_as_its_shapes) {
    char *text = sample_tmx(SHAPES("walls", "<object x='-64' y='-32' width='32' height='32'/>"
                                            "<object x='544' y='320' width='32' height='32'/>"));
    sample_assert_walls(sample_accept(sample_edit(text, "width='20'", "infinite='1'")),
                        "#///////////...................#");
}

TEST(a_map_property_names_the_layers) {
    static const Case cases[] = {
        {PROPERTY("walls", "Rock") GROUND LAYER("rock", "0,1,0,0"), ".#", ""},
        {PROPERTY("walls", "a, b") GROUND LAYER("a, b", "0,1,0,0"), ".#", ""},
        {PROPERTY("walls", "walls , g")
             LAYER("walls", "1,0,0,0") "<group name='g'>" SHAPES("a", BOX("")) "</group>",
         "#/##", ""},
        {PROPERTY("walls", "brick") LAYER("walls", "1,0,0,0"), "#", "so the property is ignored"},
    };
    assert_cases(sample_tmx, cases, COUNT_OF(cases));
    sample_refuse(sample_tmx(PROPERTY("walls", "rok") GROUND LAYER("rock", "0,1,0,0")),
                  "names 'rok', which is no tile or object layer. Its layers are 'ground', 'rock'");
}

TEST(a_map_of_the_first_release_keeps_its_walls_and_is_told_what_is_ignored) {
    static const Case cases[] = {
        {LAYER("walls", "1,0,0,0") LAYER("collision", "1,1,1,0"), "#",
         "layer 'collision': what looks like walls on 2 open tiles is ignored"},
        {LAYER("walls", "1,1,0,0") LAYER("collision", "1,0,0,0"), "##", ""},
        {LAYER("walls", "1,0,0,0") LAYER("inner walls", "0,1,0,0"), "#", "'inner walls'"},
        {LAYER("walls", "1,0,0,0") LAYER("collision", "1"), "#", "it has 1 cells"},
        {LAYER("walls", "1,0,0,0") SHAPES("a", BOX("name='wall'")), "#", "layer 'a'"},
        {LAYER("walls", "1,0,0,0") SHAPES("a", BOX("")), "#", "layer 'a'"},
        {LAYER("walls", "1,0,0,0") SHAPES("a", BOX("name='exit'")), "#", ""},
        {SOLID_TILE_2 LAYER("walls", "1,0,0,0") LAYER("a", "0,2,1,0"), "#", "on 1 open tiles"},
        {GROUND SHAPES("collision", BOX("")), "####", "layer 'collision'"},
        {SOLID_TILE_2 LAYER("a", "1,2,1,0"), "###", "makes only 1 solid"},
        {LAYER("walls", "0,0,0,0") LAYER("collision", "1,0,0,0")
             SHAPES("", "<object name='spawn'/>"),
         "", "layer 'collision'"},
    };
    assert_cases(sample_tmx, cases, COUNT_OF(cases));
}

TEST(a_sole_layer_that_cannot_be_the_walls_is_the_ground) {
    static const Case cases[] = {
        {GROUND SHAPES("collision", BOX("") "<object name='spawn'/>"), "/##",
         "layer 'ground' is taken as ground, since as walls the spawn at tile (0, 0) is in a wall"},
    };
    assert_cases(sample_tmx, cases, COUNT_OF(cases));
    char *full = sample_repeat("<layer width='20' height='12'><data>", "1,", 240,
                               "</data></layer>" SHAPES("collision", BOX("")));
    assert_cases(sample_tmx, &(Case){full, "/##", ""}, 1);
    free(full);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reported_maps_have_their_walls),
        cmocka_unit_test(shapes_are_the_same_in_either_format),
        cmocka_unit_test(a_layer_is_known_by_its_name),
        cmocka_unit_test(all_that_is_marked_is_taken),
        cmocka_unit_test(json_from_before_tiled_1_2_marks_things_too),
        cmocka_unit_test(a_shape_covers_the_cells_that_it_seems_to),
        cmocka_unit_test(an_infinite_map_reaches_as_far_as_its_shapes),
        cmocka_unit_test(a_map_property_names_the_layers),
        cmocka_unit_test(a_map_of_the_first_release_keeps_its_walls_and_is_told_what_is_ignored),
        cmocka_unit_test(a_sole_layer_that_cannot_be_the_walls_is_the_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
