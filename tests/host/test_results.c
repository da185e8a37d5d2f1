// --results: its stored format, its leavers, and a disk that will not take it.
#include <jansson.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/resource.h>

#include "base/memory.h"
#include "server/host/results_line.h"
#include "server/host/status.h"
#include "tests/host/table.h"

static RoundRecord *sample_record(void) {
    RoundRecord *record = memory_alloc(1, round_record_bytes(2));
    *record = (RoundRecord){
        .played_ticks = 3690,
        .mode = MODE_TEAMS,
        .map = "foundry",
        .outcome = OUTCOME_RED_WINS,
        .blue_score = 3,
        .red_score = 5,
        .kills_by_weapon = {[WEAPON_GUN] = 4, [WEAPON_CANNON] = 3, [WEAPON_MISSILE] = 1},
        .player_count = 2};
    record->players[0] =
        (PlayerResult){"\"Ace\"\\ é", {{0xAB}}, true, false, false, TEAM_RED, 5, 5, 3, 0, 120, 41};
    record->players[1] =
        (PlayerResult){"Comet", {{0}}, false, true, true, TEAM_BLUE, 3, 3, 5, 0, 90, 22};
    return record;
}

// An array of the file's lines, with null for one that is not JSON.
static json_t *read_lines(const char *path) {
    json_t *lines = json_array();
    FileBytes bytes = {0};
    char *rest = NULL;
    if (file_read(path, 1 << 20, &bytes, &(Error){0})) {
        for (char *line = strtok_r(bytes.data, "\n", &rest); line;
             line = strtok_r(NULL, "\n", &rest)) {
            json_t *value = json_loads(line, 0, NULL);
            json_array_append_new(lines, value != NULL ? value : json_null());
        }
    }
    free(bytes.data);
    return lines;
}

static json_int_t number(const json_t *object, const char *key) {
    require(json_is_integer(json_object_get(object, key)));
    return json_integer_value(json_object_get(object, key));
}

static bool says(const json_t *object, const char *key, const char *text) {
    const char *value = json_string_value(json_object_get(object, key));
    return value != NULL && strcmp(value, text) == 0;
}

TEST(a_line_is_as_format_1_stored_it) {
    RoundRecord *record = sample_record();
    char *line = results_line(record, 1798500000, NULL);
    json_t *written = json_loads(line, 0, NULL);
    json_t *stored = read_lines(FIXTURES "/results-1.jsonl");
    assert_ptr_equal(strchr(line, '\n'), line + strlen(line) - 1);
    assert_true(json_equal(written, json_array_get(stored, 0)));
    json_decref(stored);
    json_decref(written);
    free(line);
    free(record);
}

TEST(a_round_lists_leavers_once_and_its_figures_add_up) {
    const TestPath folder = scratch_create();
    const TestPath path = scratch_path(&folder, "results.jsonl");
    Table *table = table_create(
        "mode = teams\nbots = 6\nmap = random:24x16\n[rules]\ntime-limit = 20\nscore-limit = 0");
    ResultsFile *file = table->host->setup.results = results_file_start(path.text, (Logger){0});
    table_join(table, "Falcon", 1, 2)->fights = true;
    Player *leaver = table_join(table, "Osprey", 2, 3);
    const Player *fickle = table_join(table, "Owl", 3, 4);
    leaver->fights = true;
    table_run(table, 8);
    player_leave(leaver);
    client_request_role(fickle->client, ROLE_SPECTATOR);
    table_run(table, 2);
    client_request_role(fickle->client, ROLE_PLAYER);
    Status *status = status_create(table->host);
    assert_between(status->time_left_s, 7, 10);
    free(status);
    table_run(table, 11);
    table_destroy(table);
    require(results_file_stop(file, clock_now_us() + 60 * US_PER_S));

    json_t *lines = read_lines(path.text);
    assert_int_equal(json_array_size(lines), 1);
    const json_t *round = json_array_get(lines, 0);
    assert_near(json_real_value(json_object_get(round, "duration_s")), 20, 0.02);
    json_int_t kills = 0;
    json_int_t deaths = 0;
    int owls = 0;
    int ospreys = 0;
    const json_t *players = json_object_get(round, "players");
    for (size_t i = 0; i < json_array_size(players); i++) {
        const json_t *player = json_array_get(players, i);
        kills += number(player, "kills");
        deaths += number(player, "deaths");
        assert_true(number(player, "hits") >= number(player, "kills"));
        owls += says(player, "name", "Owl");
        ospreys += says(player, "name", "Osprey") && number(player, "shots") > 0 &&
                   json_is_true(json_object_get(player, "left"));
    }
    const json_t *teams = json_object_get(round, "team_scores");
    const json_t *weapons = json_object_get(round, "kills_by_weapon");
    assert_int_equal(owls, 1);
    assert_int_equal(ospreys, 1);
    assert_true(kills > 0);
    assert_int_equal(deaths, kills);
    assert_int_equal(number(teams, "blue") + number(teams, "red"), kills);
    assert_int_equal(
        number(weapons, "gun") + number(weapons, "cannon") + number(weapons, "missile"), kills);
    json_decref(lines);
    scratch_remove(&folder);
}

TEST(a_round_of_ctf_credits_its_captures_in_the_file_and_on_the_scoreboard) {
    const TestPath folder = scratch_create();
    const TestPath path = scratch_path(&folder, "results.jsonl");
    // The bot's only rival stands still.
    Table *table = table_create("mode = ctf\nbots = 2\nmap = random:24x16\n[rules]\n"
                                "capture-limit = 2\ntime-limit = 0\nresults-time = 60");
    ResultsFile *file = table->host->setup.results = results_file_start(path.text, (Logger){0});
    const Player *idler = table_join(table, "Falcon", 1, 2);
    for (int32_t s = 0; !client_ending(idler->client)->has_honours; s++) {
        require(s < 300);
        table_run(table, 1);
    }
    table_run(table, 2);
    const Scoreboard *board = client_scoreboard(idler->client);
    assert_int_equal(board->rows[0].captures, 2);
    assert_int_equal(board->own.captures, 0);
    table_destroy(table);
    require(results_file_stop(file, clock_now_us() + 60 * US_PER_S));

    json_t *lines = read_lines(path.text);
    const json_t *players = json_object_get(json_array_get(lines, 0), "players");
    assert_int_equal(json_array_size(players), 2);
    for (size_t i = 0; i < json_array_size(players); i++) {
        const json_t *player = json_array_get(players, i);
        assert_int_equal(number(player, "captures"), says(player, "name", "Falcon") ? 0 : 2);
    }
    json_decref(lines);
    scratch_remove(&folder);
}

static void count_line(void *lines, const char *line) {
    (void)line;
    (*(atomic_int *)lines)++;
}

TEST(a_line_that_a_full_disk_tore_is_finished_when_there_is_room) {
    const TestPath folder = scratch_create();
    const TestPath path = write_text(&folder, "results.jsonl", "{\"torn by a crash");
    struct rlimit usual;
    require(getrlimit(RLIMIT_FSIZE, &usual) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    atomic_int logged = 0;
    ResultsFile *file =
        results_file_start(path.text, (Logger){.write = count_line, .context = &logged});
    RoundRecord *record = sample_record();
    require(setrlimit(RLIMIT_FSIZE, &(struct rlimit){200, usual.rlim_max}) == 0);
    results_file_add(file, record, 0, NULL);
    results_file_add(file, record, 0, NULL);
    for (int waits = 0; logged == 0 && waits < 6000; waits++) {
        clock_sleep_until(clock_now_us() + 10 * US_PER_MS);
    }
    require(setrlimit(RLIMIT_FSIZE, &usual) == 0 && logged > 0);
    require(results_file_stop(file, clock_now_us() + 60 * US_PER_S));

    json_t *lines = read_lines(path.text);
    assert_int_equal(json_array_size(lines), 3);
    assert_true(says(json_array_get(lines, 1), "winner", "red"));
    assert_true(says(json_array_get(lines, 2), "winner", "red"));
    json_decref(lines);
    free(record);
    scratch_remove(&folder);
}

TEST(a_real_server_logs_a_full_disk_and_plays_on) {
    const TestPath folder = scratch_create();
    Rig *rig = rig_start(&folder, ARGS("--mode", "teams", "--results", "/dev/full", "--set",
                                       "time-limit=1", "--set", "results-time=0.5"));
    assert_output(rig_http(rig, "GET", "/status"), 200,
                  "\"team_scores\":{\"blue\":0,\"red\":0},\"time_left_s\":1");
    const Player *player = rig_join(rig, "Falcon", 1, NULL);
    AWAIT(rig, player_is_on(player, MODE_TEAMS, "foundry"));
    process_await(&rig->server, "cannot write the results to /dev/full: No space left on device");
    rig_stop(rig);
    scratch_remove(&folder);
}

TEST(a_path_that_cannot_work_is_refused_at_the_start) {
    assert_output(RUN("sortie-server", "--check", "--results", "/no/such/folder/results"), 2,
                  "cannot write the results /no/such/folder/results");
    assert_output(RUN("sortie-server", "--check", "--results", "same", "--report", "same"), 2,
                  "it is the report");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_is_as_format_1_stored_it),
        cmocka_unit_test(a_round_lists_leavers_once_and_its_figures_add_up),
        cmocka_unit_test(a_round_of_ctf_credits_its_captures_in_the_file_and_on_the_scoreboard),
        cmocka_unit_test(a_line_that_a_full_disk_tore_is_finished_when_there_is_room),
        cmocka_unit_test(a_real_server_logs_a_full_disk_and_plays_on),
        cmocka_unit_test(a_path_that_cannot_work_is_refused_at_the_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
