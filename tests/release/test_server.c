// What was written against a release of the server keeps working, and what it stored opens whole.
// The files in e52843f/ came from that release, and never change.
#include <signal.h>
#include <stdio.h>

#include <jansson.h>

#include "platform/file.h"
#include "server/store/bans.h"
#include "tests/host/table.h"

#define RELEASE SORTIE_SOURCE_DIR "/tests/release/e52843f/"

static const char released_settings[] = RELEASE "server.ini";

static FileBytes read_all(const char *path) {
    FileBytes bytes;
    Error error;
    require(file_read(path, 1 << 20, &bytes, &error));
    return bytes;
}

// Each line of names.txt that starts with `kind` must be in `text`, between `before` and `after`.
static void expect_names(const char *kind, size_t count, const char *text, const char *before,
                         const char *after) {
    const FileBytes names = read_all(RELEASE "names.txt");
    size_t found = 0;
    char *rest = NULL;
    for (const char *line = strtok_r(names.data, "\n", &rest); line != NULL;
         line = strtok_r(NULL, "\n", &rest)) {
        if (strncmp(line, kind, strlen(kind)) == 0) {
            char wanted[128];
            snprintf(wanted, sizeof wanted, "%s%s%s", before, line + strlen(kind), after);
            assert_contains(text, wanted);
            found++;
        }
    }
    assert_int_equal(found, count);
    free(names.data);
}

// --help is printed from the table that the parser reads.
TEST(every_flag_exists) {
    const Output server = RUN("sortie-server", "--help");
    const Output ctl = RUN("sortie-ctl", "--help");
    expect_names("sortie-server ", 28, server.text, "\n  ", " ");
    expect_names("sortie-ctl ", 4, ctl.text, "\n  ", " ");
}

TEST(every_command_and_metric_exists) {
    const TestPath folder = scratch_create();
    Rig *rig = rig_start(&folder, NO_FLAGS);
    const Output help = CTL(rig, "help");
    char lines[OUTPUT_BYTES + 1];
    snprintf(lines, sizeof lines, "\n%s", help.text);
    expect_names("command ", 20, lines, "\n", " ");
    const Output metrics = rig_http(rig, "GET", "/metrics");
    expect_names("metric ", 32, metrics.text, "\n# TYPE ", " ");
    for (const char *const *series =
             ARGS("\nsortie_tick_seconds_bucket{le=\"0.012\"} ", "\nsortie_tick_seconds_count ",
                  "\nsortie_drops_total{reason=\"timed_out\"} ", "\nsortie_build_info{version=\"");
         *series != NULL; series++) {
        assert_output(metrics, 200, *series);
    }
    assert_output(rig_http(rig, "GET", "/healthz"), 200, "ok");
    rig_stop(rig);
    scratch_remove(&folder);
}

// The file is the release's --print-config, so it names every setting and rule.
TEST(every_setting_and_rule_keeps_its_value) {
    const Output printed = RUN("sortie-server", "--config", released_settings, "--print-config");
    assert_false(output_has(printed, "server.ini:"));
    const FileBytes file = read_all(released_settings);
    size_t count = 0;
    char *rest = NULL;
    for (const char *line = strtok_r(file.data, "\n", &rest); line != NULL;
         line = strtok_r(NULL, "\n", &rest)) {
        if (line[0] != '#') {
            char wanted[128];
            snprintf(wanted, sizeof wanted, "\n%s\n", line);
            assert_output(printed, 0, wanted);
            count++;
        }
    }
    assert_int_equal(count, 112);
    free(file.data);
}

TEST(the_settings_file_runs_a_match) {
    const TestPath folder = scratch_create();
    Rig *rig = rig_start(&folder, ARGS("--config", released_settings));
    const Player *player = rig_join(rig, "Falcon", 2, NULL);
    assert_true(player_is_on(player, MODE_TEAMS, "citadel"));
    assert_output(CTL(rig, "status"), 0, "Café night");
    rig_stop(rig);
    scratch_remove(&folder);
}

static void expect_released_rows(const Rig *rig) {
    Identity ace;
    memset(ace.seed, 1, sizeof ace.seed);
    const PlayerKey key = auth_answer(&ace, &(HandshakeHash){0}, &(PasswordKey){0}).key;
    char record[128];
    snprintf(record, sizeof record, "   1       11        0 %s Ace\n", key_text(&key).text);
    assert_output(CTL(rig, "top"), 0, record);
    assert_output(CTL(rig, "bans"), 0, "address 127.9.9.9, for ever: for ever");
    assert_output(CTL(rig, "bans"), 0, "address 192.0.2.7, for ever: spamming");
}

static TestPath folder_with_released_database(void) {
    const TestPath folder = scratch_create();
    const FileBytes database = read_all(RELEASE "sortie.db");
    scratch_write(&folder, "sortie.db", database.data, database.size);
    free(database.data);
    return folder;
}

TEST(the_database_and_a_backup_of_it_open_whole) {
    const TestPath folders[] = {folder_with_released_database(), scratch_create()};
    const TestPath backup = scratch_path(&folders[1], "sortie.db");
    assert_output(RUN("sortie-ctl", "--state-dir", folders[0].text, "backup", backup.text), 0, "");
    for (size_t i = 0; i < 2; i++) {
        Rig *rig = rig_start(&folders[i], NO_FLAGS);
        expect_released_rows(rig);
        rig_stop(rig);
        scratch_remove(&folders[i]);
    }
}

TEST(its_bans_keep_players_out) {
    const TestPath folder = folder_with_released_database();
    char settings[TEST_PATH_BYTES + 16];
    snprintf(settings, sizeof settings, "state-dir = %s", folder.text);
    Table *table = table_create(settings);
    const Player *banned = table_join(table, "Vulture", 2, 0x090909); // 127.9.9.9
    assert_int_equal(client_close_reason(banned->client), REASON_BANNED);
    const Player *neighbour = table_join(table, "Falcon", 3, 0x090908);
    assert_int_equal(client_state(neighbour->client), CLIENT_PLAYING);
    table_destroy(table);
    scratch_remove(&folder);
}

// Every field of `released` is in `current`, with the same type. Lists compare by their first item.
static void expect_fields(json_t *released, json_t *current) {
    enum { MAX_PAIRS = 64 };
    struct {
        const char *name;
        json_t *released, *current;
    } pairs[MAX_PAIRS] = {{"the document", released, current}};
    for (size_t i = 0, count = 1; i < count; i++) {
        json_t *old = pairs[i].released;
        json_t *new = pairs[i].current;
        require(old != NULL && count + json_object_size(old) < MAX_PAIRS);
        if (new == NULL ||
            (json_is_boolean(old) ? !json_is_boolean(new) : json_typeof(old) != json_typeof(new))) {
            fail_msg("%s is missing, or has another type", pairs[i].name);
        }
        if (json_is_array(old)) {
            pairs[count].name = pairs[i].name;
            pairs[count].released = json_array_get(old, 0);
            pairs[count++].current = json_array_get(new, 0);
        }
        for (void *at = json_object_iter(old); at != NULL; at = json_object_iter_next(old, at)) {
            pairs[count].name = json_object_iter_key(at);
            pairs[count].released = json_object_iter_value(at);
            pairs[count++].current = json_object_get(new, json_object_iter_key(at));
        }
    }
    json_decref(released);
    json_decref(current);
}

TEST(every_field_of_the_status_and_the_report_is_produced) {
    const TestPath folder = scratch_create();
    const TestPath report = scratch_path(&folder, "report.json");
    Rig *rig = rig_start(&folder, ARGS("--report", report.text));
    rig_join(rig, "Ace", 1, NULL);
    AWAIT(rig, output_has(rig_http(rig, "GET", "/status"), "\"Ace\""));
    const Output status = rig_http(rig, "GET", "/status");
    expect_fields(json_load_file(RELEASE "status.json", 0, NULL), json_loads(status.text, 0, NULL));
    kill(rig->server.pid, SIGTERM);
    assert_int_equal(process_wait(&rig->server), 0);
    expect_fields(json_load_file(RELEASE "server-report.json", 0, NULL),
                  json_load_file(report.text, 0, NULL));
    rig_stop(rig);
    scratch_remove(&folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_flag_exists),
        cmocka_unit_test(every_command_and_metric_exists),
        cmocka_unit_test(every_setting_and_rule_keeps_its_value),
        cmocka_unit_test(the_settings_file_runs_a_match),
        cmocka_unit_test(the_database_and_a_backup_of_it_open_whole),
        cmocka_unit_test(its_bans_keep_players_out),
        cmocka_unit_test(every_field_of_the_status_and_the_report_is_produced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
