#include "tests/maps/sample.h"

#include <stdio.h>

#include "base/memory.h"
#include "platform/file.h"

char *sample_read(const char *fixture) {
    char path[1024];
    snprintf(path, sizeof path, FIXTURES "%s", fixture);
    FileBytes file;
    Error error;
    require(file_read(path, 1 << 20, &file, &error));
    return file.data;
}

char *sample_edit(char *text, const char *from, const char *to) {
    assert_contains(text, from);
    const char *found = strstr(text, from);
    char *edited = NULL;
    require(asprintf(&edited, "%.*s%s%s", (int)(found - text), text, to, found + strlen(from)) >=
            0);
    free(text);
    return edited;
}

char *sample_repeat(const char *head, const char *piece, size_t times, const char *tail) {
    char *text = memory_alloc(strlen(head) + times * strlen(piece) + strlen(tail) + 1, 1);
    char *end = stpcpy(text, head);
    for (size_t i = 0; i < times; i++) {
        end = stpcpy(end, piece);
    }
    stpcpy(end, tail);
    return text;
}

Map sample_accept(char *text) {
    MapWarnings ignored;
    return sample_accept_with_warnings(text, &ignored);
}

Map sample_accept_with_warnings(char *text, MapWarnings *warnings) {
    Map map;
    Error error;
    const bool accepted =
        catalog_parse("maps/sample.tmx", text, strlen(text), &map, warnings, &error);
    free(text);
    if (!accepted) {
        fail_msg("%s", error.message);
    }
    return map;
}

void sample_refuse(char *text, const char *cause) {
    Map map;
    MapWarnings warnings;
    Error error = {0};
    const bool accepted =
        catalog_parse("maps/sample.tmx", text, strlen(text), &map, &warnings, &error);
    free(text);
    assert_contains(error.message, cause);
    assert_contains(error.message, "maps/sample.tmx: ");
    assert_false(accepted);
    assert_null(map.walls);
}

char *sample_tmx(const char *content) {
    return sample_repeat("<map orientation='orthogonal' width='20' height='12' tilewidth='32' "
                         "tileheight='32'>",
                         content, 1, "</map>");
}

char *sample_tmj(const char *fields) {
    char *text = sample_repeat("{'orientation':'orthogonal','width':20,'height':12,'tilewidth':32,"
                               "'tileheight':32,",
                               fields, 1, "}");
    for (char *quote = strchr(text, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return text;
}

void sample_assert_walls(Map map, const char *picture) {
    char drawn[20 * 12 + 12 + 1] = "";
    char *end = drawn;
    require(map.width == 20 && map.height == 12);
    for (int32_t y = 0; y < map.height; y++) {
        for (int32_t x = 0; x < map.width; x++) {
            *end++ = map_is_wall(&map, x, y) ? '#' : '.';
        }
        while (end > drawn && end[-1] == '.') {
            end--;
        }
        *end++ = '/';
    }
    while (end > drawn && end[-1] == '/') {
        end--;
    }
    *end = '\0';
    map_destroy(&map);
    assert_string_equal(drawn, picture);
}

void sample_assert_warns(const MapWarnings *warnings, const char *part) {
    assert_contains(warnings->count > 0 ? warnings->lines[0] : "", part);
    assert_int_equal(warnings->count, part[0] != '\0');
}

void sample_assert_is_source(Map map) {
    static const char *const rows[] = {
        "####################", //
        "#1.................#", //
        "#..##.2............#", //
        "#..#...........#...#", //
        "#..............#...#", //
        "#......####........#", //
        "#..................#", //
        "#...........#....4.#", //
        "#.#................#", //
        "#.........3........#", //
        "#.......##.........#", //
        "###################.", //
    };
    assert_int_equal(map.width, 20);
    assert_int_equal(map.height, 12);
    assert_true(map.side_view);
    for (int32_t i = 0; i < 20 * 12; i++) {
        assert_int_equal(map_is_wall(&map, i % 20, i / 20), rows[i / 20][i % 20] == '#');
    }
    assert_int_equal(map.spawn_count, 4);
    for (uint32_t i = 0; i < map.spawn_count; i++) {
        assert_int_equal(rows[map.spawns[i].y][map.spawns[i].x], '1' + i);
    }
    map_destroy(&map);
}
