// sortie-ctl --json.
#include <jansson.h>

#include "tests/host/rig.h"

// All that it printed, on either stream, must be the one object.
static json_t *parse(Output output, int code) {
    json_t *answer = json_loads(output.text, 0, NULL);
    if (answer == NULL) {
        fail_msg("not JSON: %s", output.text);
    }
    assert_int_equal(output.code, code);
    assert_int_equal(json_integer_value(json_object_get(answer, "code")), code);
    assert_ptr_equal(json_object_get(answer, "ok"), json_boolean(code == 0));
    assert_int_equal(json_is_string(json_object_get(answer, "error")), code != 0);
    return answer;
}

static void expect_first(Output output, const char *list, const char *field, const char *part) {
    json_t *answer = parse(output, 0);
    const json_t *row = json_array_get(json_object_get(answer, list), 0);
    const char *value = json_string_value(field != NULL ? json_object_get(row, field) : row);
    require(value != NULL);
    assert_contains(value, part);
    json_decref(answer);
}

static void expect_error(Output output, int code, const char *part) {
    json_t *answer = parse(output, code);
    assert_contains(json_string_value(json_object_get(answer, "error")), part);
    json_decref(answer);
}

static json_t *first_player(json_t *document) {
    json_t *player = json_array_get(json_object_get(document, "players"), 0);
    require(json_object_del(player, "ping_ms") == 0);
    return player;
}

TEST(each_listing_has_its_rows_as_fields) {
    static const char name[] = "\"Zoë\" \\ %s";
    const TestPath folder = scratch_create();
    Rig *rig = rig_start(&folder, ARGS("--mode", "deathmatch", "--map", "foundry"));
    rig_join(rig, name, 1, NULL);
    AWAIT(rig, output_has(rig_http(rig, "GET", "/status"), "Zoë"));
    json_t *served = json_loads(rig_http(rig, "GET", "/status").text, 0, NULL);
    json_t *asked = parse(CTL(rig, "--json", "players"), 0);
    assert_true(json_equal(first_player(served), first_player(asked)));
    json_decref(served);
    json_decref(asked);

    expect_first(CTL(rig, "--json", "players"), "connections", "key", player_key(1).text);
    expect_first(CTL(rig, "--json", "status"), "players", "name", name);
    expect_first(CTL(rig, "--json", "seen"), "seen", "address", "127.0.0.1");
    expect_first(CTL(rig, "--json", "maps"), "maps", "map", "foundry");
    expect_first(CTL(rig, "--json", "mute", "1", "1h"), "lines", NULL, name);
    expect_first(CTL(rig, "--json", "mutes"), "mutes", "name", name);
    expect_first(CTL(rig, "--json", "moderator", "add", "1"), "lines", NULL, "now a moderator");
    expect_first(CTL(rig, "--json", "moderator", "list"), "moderators", "key", player_key(1).text);
    expect_first(CTL(rig, "--json", "ban", "192.0.2.0/24", "spam"), "lines", NULL, "banned");
    expect_first(CTL(rig, "--json", "bans"), "bans", "address", "192.0.2.0/24");
    expect_first(CTL(rig, "--json", "backup", scratch_path(&folder, "copy.db").text), "lines", NULL,
                 "copied");
    rig_stop(rig);
    scratch_remove(&folder);
}

TEST(a_failure_is_json_too) {
    const TestPath folder = scratch_create();
    expect_error(RUN("sortie-ctl", "--json", "--state-dir", folder.text, "status"), 1,
                 "no server is running");
    expect_error(RUN("sortie-ctl", "--json"), 2, "name a command");
    Rig *rig = rig_start(&folder, NO_FLAGS);
    expect_error(CTL(rig, "--json", "kick", "Nobody"), 1, "no player has");
    expect_error(CTL(rig, "--json", "fly\xFF"), 2, "there is no command");
    rig_stop(rig);
    scratch_remove(&folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_listing_has_its_rows_as_fields),
        cmocka_unit_test(a_failure_is_json_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
