#include "tests/maps/sample.h"

#include <stdio.h>

#include "base/file.h"
#include "base/memory.h"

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
    Map map;
    Error error;
    const bool accepted = catalog_parse("maps/sample.tmx", text, strlen(text), &map, &error);
    free(text);
    if (!accepted) {
        fail_msg("%s", error.message);
    }
    return map;
}

void sample_refuse(char *text, const char *cause) {
    Map map;
    Error error = {0};
    const bool accepted = catalog_parse("maps/sample.tmx", text, strlen(text), &map, &error);
    free(text);
    assert_contains(error.message, cause);
    assert_contains(error.message, "maps/sample.tmx: ");
    assert_false(accepted);
    assert_null(map.walls);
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
