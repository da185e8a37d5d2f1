// sortie-ctl backup.
#include <glob.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/host/stored.h"

TEST(a_backup_waits_for_a_lock_and_can_be_restored) {
    const TestPath folder = folder_with_schema_1();
    const TestPath restored = scratch_create();
    const TestPath backup = write_text(&restored, "sortie.db", "an older backup");
    Rig *rig = rig_start(&folder, NO_FLAGS);
    const Player *player = rig_join(rig, "Falcon", 9, NULL);
    assert_output(CTL(rig, "ban", "192.0.2.99"), 0, "banned");
    sqlite3 *hog = open_database(&folder, "BEGIN EXCLUSIVE; DELETE FROM bans");
    Process ctl =
        process_start(ARGS("sortie-ctl", "--state-dir", folder.text, "backup", backup.text));
    expect_play_to_go_on(rig, player);
    sqlite3_close(hog);
    assert_int_equal(process_wait(&ctl), 0);
    process_destroy(&ctl);
    rig_stop(rig);

    struct stat status;
    require(stat(backup.text, &status) == 0);
    assert_int_equal(status.st_mode & 0777, 0600);
    rig = rig_start(&restored, NO_FLAGS);
    assert_output(CTL(rig, "bans"), 0, "192.0.2.99");
    assert_output(CTL(rig, "top"), 0, "Épervier");
    rig_stop(rig);
    scratch_remove(&restored);
    scratch_remove(&folder);
}

TEST(a_backup_that_fails_leaves_the_last_one_and_nothing_else) {
    const char *const ctl = SORTIE_BIN_DIR "/sortie-ctl";
    const TestPath folder = folder_with_schema_1();
    const TestPath file = scratch_path(&folder, "sortie.db");
    const TestPath backup = write_text(&folder, "backup.db", "the last one");
    const TestPath fifo = scratch_path(&folder, "fifo");
    require(mkfifo(fifo.text, 0600) == 0);
    const char *const state_dir = folder.text;
    assert_output(RUN(ctl, "--state-dir", state_dir, "backup"), 2, "usage: backup FILE");
    assert_output(RUN(ctl, "--state-dir", state_dir, "backup", file.text), 1, "database itself");
    assert_output(RUN(ctl, "--state-dir", state_dir, "backup", folder.text), 1, "is a folder");
    assert_output(RUN(ctl, "--state-dir", state_dir, "backup", fifo.text), 1, "not a regular");
    assert_output(RUN("sh", "-c", "ulimit -f 8; exec \"$@\"", "sh", ctl, "--state-dir", state_dir,
                      "backup", backup.text),
                  1, "cannot write the backup");
    require(truncate(file.text, 0) == 0);
    assert_output(RUN(ctl, "--state-dir", state_dir, "backup", backup.text), 1, "it is empty");
    require(remove(file.text) == 0);
    assert_output(RUN(ctl, "--state-dir", state_dir, "backup", backup.text), 1, "No such file");

    const FileBytes kept = read_all(backup.text);
    assert_string_equal(kept.data, "the last one");
    free(kept.data);
    glob_t left;
    require(glob(scratch_path(&folder, "*").text, 0, NULL, &left) == 0);
    assert_int_equal(left.gl_pathc, 2);
    globfree(&left);
    scratch_remove(&folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_backup_waits_for_a_lock_and_can_be_restored),
        cmocka_unit_test(a_backup_that_fails_leaves_the_last_one_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
