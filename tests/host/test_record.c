// sortie-server --record, with real clients.
#include <jansson.h>
#include <signal.h>

#include "base/memory.h"
#include "platform/folder.h"
#include "replay/describe.h"
#include "tests/host/rig.h"

static bool take_name(const char *name, void *context) {
    TestPath *path = context;
    *path = scratch_path(path, name);
    return false;
}

// Of any one replay in the folder.
static double recorded_s(TestPath folder) {
    const TestPath listed = folder;
    folder_list_files(listed.text, take_name, &folder);
    Replay *replay = replay_open(folder.text, &(Error){0});
    const double duration_s = replay != NULL ? replay_duration_s(replay) : 0;
    replay_close(replay);
    return duration_s;
}

static char *first_line(const TestPath *path) {
    FileBytes bytes = {0};
    char *end =
        file_read(path->text, 1 << 20, &bytes, &(Error){0}) ? strchr(bytes.data, '\n') : NULL;
    if (end == NULL) {
        free(bytes.data);
        return NULL;
    }
    end[1] = '\0';
    return bytes.data;
}

static void check_contents(Replay *replay) {
    ReplayFrame *frame = memory_alloc(1, sizeof *frame);
    replay_read(replay, -1, replay_duration_s(replay), frame);
    assert_int_equal(frame->match.status.phase, PHASE_RESULTS);
    assert_int_equal(frame->counts[TABLE_SEATS], 4);
    bool has_ace = false;
    bool has_greeting = false;
    for (uint32_t i = 0; i < frame->counts[TABLE_SEATS]; i++) {
        has_ace |= strcmp(frame->seats[i].entry.name, "Ace") == 0;
    }
    for (uint32_t i = 0; i < frame->counts[TABLE_CHAT]; i++) {
        assert_null(strstr(frame->chat[i].text, "secret"));
        has_greeting |= strcmp(frame->chat[i].text, "hello all") == 0;
    }
    assert_true(has_ace && has_greeting);
    free(frame);
}

TEST(a_round_s_line_names_its_replay_which_holds_that_line_and_no_team_chat) {
    const TestPath folder = scratch_create();
    const TestPath replays = scratch_path(&folder, "replays");
    const TestPath results = scratch_path(&folder, "results");
    Rig *rig = rig_start(&folder, ARGS("--mode", "teams", "--bots", "4", "--set", "time-limit=0",
                                       "--set", "score-limit=0", "--record", replays.text,
                                       "--results", results.text));
    Player *ace = rig_join(rig, "Ace", 1, NULL);
    client_say(ace->client, CHAT_TEAM, "a secret");
    client_say(ace->client, CHAT_ALL, "hello all");
    AWAIT(rig, strstr(ace->heard, "a secret") != NULL && strstr(ace->heard, "hello all") != NULL);
    assert_int_equal(CTL(rig, "set", "time-limit", "1").code, EXIT_OK);
    char *line = NULL;
    AWAIT(rig, (line = first_line(&results)) != NULL);
    rig_stop(rig);

    json_t *document = json_loads(line, 0, NULL);
    const char *path = json_string_value(json_object_get(document, "replay"));
    require(path != NULL);
    Replay *replay = replay_open(path, &(Error){0});
    require(replay != NULL);
    char described[4096] = "";
    FILE *out = fmemopen(described, sizeof described, "w");
    replay_describe(replay, path, out);
    fclose(out);
    assert_string_equal(described, line);
    assert_null(replay_flaw(replay));
    check_contents(replay);
    replay_close(replay);
    json_decref(document);
    free(line);
    scratch_remove(&folder);
}

static int32_t ticks_seen(const Player *player, Tick first) {
    return tick_diff(client_view(player->client)->tick, first);
}

TEST(a_killed_server_loses_only_its_last_seconds) {
    const TestPath folder = scratch_create();
    const TestPath replays = scratch_path(&folder, "replays");
    Rig *rig = rig_start(&folder, ARGS("--mode", "deathmatch", "--record", replays.text));
    const Player *ace = rig_join(rig, "Ace", 1, NULL);
    const Tick first = client_view(ace->client)->tick;
    AWAIT(rig, recorded_s(replays) > 0);
    const double played_s = (double)ticks_seen(ace, first) / TICKS_PER_S;
    kill(rig->server.pid, SIGKILL);
    assert_int_equal(process_wait(&rig->server), 128 + SIGKILL);
    assert_between(played_s - recorded_s(replays), -60, 5);
    rig_stop(rig);
    scratch_remove(&folder);
}

TEST(a_folder_that_cannot_be_used_is_refused_at_the_start) {
    const TestPath folder = scratch_create();
    const TestPath file = write_text(&folder, "file", "");
    const TestPath lost = scratch_path(&folder, "no/such");
    assert_output(RUN("sortie-server", "--check", "--bind", "127.0.0.1", "--record", file.text),
                  EXIT_BAD_USAGE, "it is not a folder");
    assert_output(RUN("sortie-server", "--bind", "127.0.0.1", "--port", "0", "--record", lost.text),
                  EXIT_BAD_USAGE, "cannot record to");
    scratch_remove(&folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_round_s_line_names_its_replay_which_holds_that_line_and_no_team_chat),
        cmocka_unit_test(a_killed_server_loses_only_its_last_seconds),
        cmocka_unit_test(a_folder_that_cannot_be_used_is_refused_at_the_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
