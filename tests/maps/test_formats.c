// However a map is saved, it is the same map.
#include <iconv.h>

#include "base/memory.h"
#include "tests/maps/sample.h"

TEST(every_format_that_tiled_saves_gives_the_same_map) {
    static const char *const fixtures[] = {
        "xml.tmx",          "csv.tmx",           "csv.tmj",          "base64.tmx",
        "base64.tmj",       "zlib.tmx",          "zlib.tmj",         "gzip.tmx",
        "gzip.tmj",         "zstd.tmx",          "zstd.tmj",         "infinite-csv.tmx",
        "infinite-csv.tmj", "infinite-zstd.tmx", "infinite-zstd.tmj"};
    for (size_t i = 0; i < COUNT_OF(fixtures); i++) {
        sample_assert_is_source(sample_accept(sample_read(fixtures[i])));
    }
}

TEST(other_versions_and_spellings_give_the_same_map) {
    static const char *const edits[][3] = {
        {"csv.tmx", "type=\"Spawn\"", "class=\"spawn\""},
        {"csv.tmj", "\"type\":\"Spawn\"", "\"class\":\"spawn\""},
        {"csv.tmx", "name=\"north\" type=\"Spawn\"", "template=\"../shared/Spawn.tx\""},
        {"csv.tmx", "\"Walls\"", "\" WALLS \""},
        {"csv.tmx", "\"view\" value=\"side\"", "\"View\" value=\"Side\""},
        {"csv.tmx", "<map ", "<!DOCTYPE map SYSTEM \"map.dtd\"><!-- <!ENTITY --><map "},
        {"csv.tmx", "\n1,0,0,", "\r\n 1, 268435456,\t2147483648,"}, // flip bits with no tile
        {"csv.tmj", "[{\"name\":\"view\",\"type\":\"string\",\"value\":\"side\"}]",
         "{\"view\":\"side\"}"},
    };
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        char *text = sample_edit(sample_read(edits[i][0]), edits[i][1], edits[i][2]);
        sample_assert_is_source(sample_accept(text));
    }
}

static void assert_reads_as(const char *encoding, char *text) {
    char bytes[16384];
    char *in = text;
    char *out = bytes;
    size_t left = strlen(text);
    size_t room = sizeof bytes;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    assert_int_equal(iconv(converter, &in, &left, &out, &room), 0);
    iconv_close(converter);
    free(text);
    Map map;
    MapWarnings warnings;
    Error error;
    require(catalog_parse("sample", bytes, sizeof bytes - room, &map, &warnings, &error));
    sample_assert_is_source(map);
}

TEST(a_text_editor_may_change_the_encoding) {
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        assert_reads_as(encodings[i], sample_read("csv.tmx"));
        assert_reads_as(encodings[i], sample_edit(sample_read("csv.tmx"), "", "\xEF\xBB\xBF"));
        assert_reads_as(encodings[i], sample_edit(sample_read("csv.tmj"), "", "\xEF\xBB\xBF\r\n"));
    }
    assert_reads_as("WINDOWS-1252", sample_read("csv.tmx"));
}

TEST(the_only_tile_layer_is_the_walls_whatever_its_name) {
    char *text = sample_edit(sample_read("zlib.tmx"), "\"Walls\"", "\"Tile Layer 1\"");
    text = sample_edit(text, "<layer id=\"6\"", "<!--");
    sample_assert_is_source(sample_accept(sample_edit(text, "</layer>\n</map>", "--></map>")));
}

TEST(a_tile_object_takes_its_class_and_anchor_from_an_embedded_tileset) {
    char *text = sample_edit(sample_read("csv.tmx"), "source=\"missing.tsx\"/>",
                             "objectalignment=\"topright\"><tile id=\"0\" type=\"spawn\">"
                             "<properties><property name=\"view\" value=\"top\"/></properties>"
                             "<objectgroup><object name=\"spawn\" x=\"0\" y=\"0\"/></objectgroup>"
                             "</tile></tileset>");
    text = sample_edit(text, "name=\"spawn\" gid=\"2147483649\" x=\"160\" y=\"216\"",
                       "gid=\"2147483649\" x=\"176\" y=\"192\"");
    sample_assert_is_source(sample_accept(text));
}

TEST(an_infinite_map_reaches_as_far_as_any_layer_is_drawn) {
    Map map = sample_accept(sample_edit(
        sample_read("infinite-csv.tmx"), "<data encoding=\"csv\"/>",
        "<data><chunk x=\"-10\" y=\"3\" width=\"2\" height=\"1\"><tile/><tile gid=\"1\"/></chunk>"
        "</data>"));
    assert_int_equal(map.width, 22);
    assert_int_equal(map.height, 12);
    assert_false(map_is_wall(&map, 0, 0));
    assert_true(map_is_wall(&map, 2, 0));
    assert_int_equal(map.spawns[0].x, 3);
    map_destroy(&map);
}

TEST(with_no_view_property_the_map_is_seen_from_above) {
    Map map = sample_accept(sample_edit(sample_read("csv.tmx"), "\"view\"", "\"author\""));
    assert_false(map.side_view);
    map_destroy(&map);
}

TEST(the_theme_property_picks_a_look_and_an_unknown_one_only_warns) {
    static const struct {
        const char *property;
        MapTheme theme;
        const char *warning;
    } cases[] = {
        {"<properties><property name='Theme' value='Tundra'/>", THEME_TUNDRA, ""},
        {"<properties>", THEME_BY_MODE, ""},
        {"<properties><property name='theme' value='jungle'/>", THEME_BY_MODE,
         "'jungle' is none of meadow, desert, "},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        MapWarnings warnings;
        Map map = sample_accept_with_warnings(
            sample_edit(sample_read("csv.tmx"), "<properties>", cases[i].property), &warnings);
        assert_int_equal(map.theme, cases[i].theme);
        sample_assert_warns(&warnings, cases[i].warning);
        map_destroy(&map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_that_tiled_saves_gives_the_same_map),
        cmocka_unit_test(other_versions_and_spellings_give_the_same_map),
        cmocka_unit_test(a_text_editor_may_change_the_encoding),
        cmocka_unit_test(the_only_tile_layer_is_the_walls_whatever_its_name),
        cmocka_unit_test(a_tile_object_takes_its_class_and_anchor_from_an_embedded_tileset),
        cmocka_unit_test(an_infinite_map_reaches_as_far_as_any_layer_is_drawn),
        cmocka_unit_test(with_no_view_property_the_map_is_seen_from_above),
        cmocka_unit_test(the_theme_property_picks_a_look_and_an_unknown_one_only_warns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
