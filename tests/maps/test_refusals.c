// A map that cannot be played, or that asks too much, is refused with the file and the cause.
#include <sodium.h>
#include <stdio.h>
#include <zlib.h>
#include <zstd.h>

#include "base/memory.h"
#include "server/maps/tiled_limits.h"
#include "tests/maps/sample.h"

#define MAP_TAG "<map orientation='orthogonal' tilewidth='32' tileheight='32' "

TEST(each_mistake_is_named) {
    static const char *const cases[][4] = {
        {"csv.tmx", "orthogonal", "isometric", "the map is isometric"},
        {"csv.tmj", "orthogonal", "hexagonal", "the map is hexagonal"},
        {"csv.tmx", "width=\"20\"", "width=\"1025\"", "1025x12 tiles is too large"},
        {"csv.tmx", "height=\"12\"", "height=\"11\"", "20x11 tiles is too small"},
        {"csv.tmx", "width=\"20\"", "width=\"wide\"", "'width' must be a number, not 'wide'"},
        {"csv.tmx", "tilewidth=\"16\"", "tilewidth=\"0\"", "'tilewidth' must be a whole number"},
        {"csv.tmx", "tileheight=\"24\"", "", "'tileheight' is missing"},
        {"csv.tmx", "\"Walls\"", "\"rock\"",
         "Its layers are 'level', 'rock', 'things', 'objects', 'sky', 'décor'"},
        {"csv.tmj", "\"Walls\"", "\"rock\"",
         "Its layers are 'level', 'rock', 'things', 'objects', 'sky', 'décor'"},
        {"csv.tmx", "\"side\"", "\"sideways\"", "top or side, not 'sideways'"},
        {"csv.tmx", "x=\"24\"", "x=\"8\"", "the spawn at tile (0, 1) is in a wall"},
        {"infinite-csv.tmx", "x=\"24\"", "x=\"8\"", "the spawn at tile (-7, 4) is in a wall"},
        {"csv.tmx", "x=\"24\"", "x=\"-1\"", "the spawn at tile (-1, 1) is outside the map"},
        {"csv.tmj", "\"x\":24", "\"x\":1e300", "is outside the map"},
        {"csv.tmx", "x=\"24\"", "x=\"nan\"", "a spawn's 'x' must be a number"},
        {"csv.tmx", "\n1,1,", "\n1,",
         "layer 'Walls': it has 239 cells, but its size calls for 240"},
        {"csv.tmx", "\n1,1,", "\n1,1,1,", "more than the 240 cells"},
        {"csv.tmx", "\n1,1,", "\n1,-1,", "cell 2 is not a tile number"},
        {"csv.tmx", "\n1,1,", "\n1;1,", "cell 1 is not a tile number"},
        {"csv.tmx", "\n1,1,", "\n1,4294967296,", "cell 2 is not a tile number"},
        {"csv.tmj", "[1,1,", "[1,", "it has 239 cells"},
        {"csv.tmj", "[1,1,", "[1,0.5,", "cell 2 is not a tile number"},
        {"csv.tmx", "\"csv\"", "\"hex\"", "csv or base64, not 'hex'"},
        {"zlib.tmx", "\"zlib\"", "\"lzma\"", "zlib, gzip or zstd, not 'lzma'"},
        {"zlib.tmx", "\"zlib\"", "\"zstd\"", "its zstd data is damaged"},
        {"zstd.tmx", "\"zstd\"", "\"gzip\"", "its gzip data is damaged"},
        {"zstd.tmx", "KLUv", "KL*v", "its base64 data is damaged"},
        {"base64.tmx", "AQAA", "", "it has 239 cells"},
        {"infinite-csv.tmx", "<chunk x=\"0\"", "<chunk x=\"2000\"",
         "from tile (-7, 3) to (2012, 14), and 2020x12 tiles is too large"},
        {"csv.tmx", "</properties>", "</props>", "line 5: bad XML: mismatched tag"},
        {"csv.tmj", ",", ";", "line 1: bad JSON"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sample_refuse(sample_edit(sample_read(cases[i][0]), cases[i][1], cases[i][2]), cases[i][3]);
    }
}

TEST(a_file_with_no_map_in_it_is_refused) {
    sample_refuse(strdup(" \n"), "the file is empty");
    sample_refuse(strdup("\x89PNG"), "not a Tiled map");
    sample_refuse(strdup("<svg/>"), "not a Tiled map");
    sample_refuse(strdup("{}"), "not a Tiled map");
    sample_refuse(strdup("<tileset/>"), "a tileset, not a map");
    sample_refuse(strdup(MAP_TAG "/>"), "no tile layer");
    sample_refuse(strdup(MAP_TAG "infinite='1'><layer/></map>"), "nothing drawn");
    sample_refuse(sample_repeat(MAP_TAG
                                "width='20' height='12'><layer width='20' height='12'><data>",
                                "1,", 240, "</data></layer></map>"),
                  "no open floor");
}

TEST(a_file_cut_short_anywhere_is_refused) {
    static const char *const fixtures[] = {"infinite-zstd.tmx", "gzip.tmj"};
    for (size_t i = 0; i < COUNT_OF(fixtures); i++) {
        char *text = sample_read(fixtures[i]);
        for (size_t size = 0; size + 1 < strlen(text); size++) {
            sample_refuse(strndup(text, size), "");
        }
        free(text);
    }
}

TEST(size_nesting_and_counts_are_limited) {
    sample_refuse(sample_repeat("{", "        ", TILED_MAX_FILE_BYTES / 8, "}"), "too large");
    sample_refuse(sample_repeat("<map>", "<group>", TILED_MAX_NESTING - 1, "<a/>"), "too deeply");
    sample_refuse(sample_repeat("{\"a\":", "[", TILED_MAX_NESTING, ""), "too deeply");
    sample_refuse(sample_repeat("<map>", "<group a='' b='' c=''/>", TILED_MAX_ITEMS / 4, "</map>"),
                  "too many layers");
    sample_refuse(sample_repeat("{\"a\":[", "{},", TILED_MAX_ITEMS, "0]}"), "too many layers");
    sample_refuse(sample_repeat("{\"a\":[", "0,", TILED_MAX_JSON_VALUES + 1, "0]}"), "compressed");

    char *many =
        sample_repeat("", "<object name='spawn' x='24' y='12'/>", MAP_MAX_SPAWNS, "<object ");
    sample_refuse(sample_edit(sample_read("csv.tmx"), "<object ", many), "too many spawns");
    free(many);
    many = sample_repeat("", "<tileset/>", TILED_MAX_TILESETS, "<tileset ");
    sample_refuse(sample_edit(sample_read("csv.tmx"), "<tileset ", many), "too many tilesets");
    free(many);
}

TEST(xml_declarations_are_never_expanded) {
    static const char *const doctypes[] = {
        "<!DOCTYPE map [<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;'>]><map ",
        "<!DOCTYPE map [<!ENTITY a SYSTEM 'csv.tmx'>]><map ",
        "<!DOCTYPE map [<!ATTLIST tile gid CDATA '1'>]><map ",
    };
    for (size_t i = 0; i < COUNT_OF(doctypes); i++) {
        sample_refuse(sample_edit(sample_read("csv.tmx"), "<map ", doctypes[i]), "declares XML");
    }
}

// An infinite map of `chunks` equal chunks, whose data is always that of a largest, empty map.
static char *blank_chunks(const char *compression, int side, size_t chunks) {
    enum { PLAIN_BYTES = 4 * TILED_MAX_CHUNK_CELLS, PACKED_BYTES = 8192 };
    uint8_t *plain = memory_alloc(PLAIN_BYTES, 1);
    uint8_t packed[PACKED_BYTES];
    uLongf size = sizeof packed;
    if (strcmp(compression, "zstd") == 0) {
        size = ZSTD_compress(packed, size, plain, PLAIN_BYTES, 1);
    } else {
        assert_int_equal(compress(packed, &size, plain, PLAIN_BYTES), Z_OK);
    }
    free(plain);
    char base64[2 * PACKED_BYTES];
    sodium_bin2base64(base64, sizeof base64, packed, size, sodium_base64_VARIANT_ORIGINAL);
    char head[256];
    char chunk[3 * PACKED_BYTES];
    snprintf(head, sizeof head,
             MAP_TAG "infinite='1'><layer><data encoding='base64' compression='%s'>", compression);
    snprintf(chunk, sizeof chunk, "<chunk width='%d' height='%d'>%s</chunk>", side, side, base64);
    return sample_repeat(head, chunk, chunks, "</data></layer></map>");
}

TEST(decompressed_size_is_limited) {
    sample_refuse(blank_chunks("zlib", 16, 1), "more than the 256 cells");
    sample_refuse(blank_chunks("zstd", 16, 1), "more than the 256 cells");
    sample_refuse(blank_chunks("zstd", 65536, 1), "in one piece is too large");
    sample_refuse(blank_chunks("zstd", MAP_MAX_SIDE, 17), "the tile data is too large");
}

TEST(the_work_of_painting_shapes_is_limited) {
    static const char head[] = MAP_TAG "width='1024' height='1024'><objectgroup name='walls'>";
    static const char tail[] = "</objectgroup></map>";
    sample_refuse(sample_repeat(head, "<object width='1e6' height='1e6'/>", 100000, tail),
                  "the shapes are too many or too large");
    sample_refuse(sample_repeat(head, "<object width='1e300' height='1'/>", 1, tail),
                  "too far out");
    static const char polygon[] = "<object><polygon points='POINTS'/></object>";
    char *zigzag = sample_repeat("", "0,0 1,32768 ", TILED_MAX_SHAPE_POINTS / 2, "");
    sample_refuse(sample_edit(sample_repeat(head, polygon, 1, tail), "POINTS", zigzag),
                  "too many or");
    zigzag = sample_edit(zigzag, "", "0,0 ");
    sample_refuse(sample_edit(sample_repeat(head, polygon, 1, tail), "POINTS", zigzag),
                  "too many points");
    free(zigzag);
}

TEST(the_property_that_names_layers_is_limited) {
    static const char head[] = MAP_TAG "><properties><property name='walls' value='";
    static const char tail[] = "'/></properties><objectgroup name='a'/></map>";
    sample_refuse(sample_repeat(head, "a,", TILED_MAX_NAMED_LAYERS + 1, tail), "too many layers");
    sample_refuse(sample_repeat(head, "a", TILED_MAX_NAME_LIST_BYTES + 1, tail), "too long");
}

TEST(a_long_list_of_layers_ends_with_a_count) {
    sample_refuse(
        sample_repeat(MAP_TAG "width='20' height='12'>", "<layer name='art'/>", 1000, "</map>"),
        "'art', 'art' and 9");
}

TEST(the_largest_map_is_within_every_limit) {
    Map map = sample_accept(sample_repeat(
        "{\"orientation\":\"orthogonal\",\"tilewidth\":8,\"tileheight\":8,\"width\":1024,"
        "\"height\":1024,\"layers\":[{\"type\":\"tilelayer\",\"width\":1024,\"height\":1024,"
        "\"data\":[",
        "0, ", TILED_MAX_CHUNK_CELLS - 1, "7]}]}"));
    assert_int_equal(map_wall_count(&map), 1);
    assert_true(map_is_wall(&map, 1023, 1023));
    map_destroy(&map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mistake_is_named),
        cmocka_unit_test(a_file_with_no_map_in_it_is_refused),
        cmocka_unit_test(a_file_cut_short_anywhere_is_refused),
        cmocka_unit_test(size_nesting_and_counts_are_limited),
        cmocka_unit_test(xml_declarations_are_never_expanded),
        cmocka_unit_test(decompressed_size_is_limited),
        cmocka_unit_test(the_work_of_painting_shapes_is_limited),
        cmocka_unit_test(the_property_that_names_layers_is_limited),
        cmocka_unit_test(a_long_list_of_layers_ends_with_a_count),
        cmocka_unit_test(the_largest_map_is_within_every_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
