// The recorder's thread, against disks that are small, broken or stuck.
#include <signal.h>
#include <stdatomic.h>
#include <sys/resource.h>

#include "base/memory.h"
#include "base/rng.h"
#include "platform/clock.h"
#include "platform/thread.h"
#include "replay/recorder.h"
#include "tests/replay/tape.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

enum { PATIENCE_US = 60 * US_PER_S };

typedef struct {
    TestPath folder;
    Arena arena;
    Recorder *recorder;
    Mutex *lock;
    char log[1 << 14];
    Rng rng;
    ReplayFrame frame;
} Desk;

static void note_line(void *context, const char *line) {
    Desk *desk = context;
    mutex_lock(desk->lock);
    strncat(desk->log, line, sizeof desk->log - strlen(desk->log) - 1);
    mutex_unlock(desk->lock);
}

static bool has_logged(Desk *desk, const char *text) {
    mutex_lock(desk->lock);
    const bool has = strstr(desk->log, text) != NULL;
    mutex_unlock(desk->lock);
    return has;
}

#define AWAIT(condition)                                                                           \
    for (const int64_t since_us = clock_now_us(); !(condition);                                    \
         clock_sleep_until(clock_now_us() + 5000))                                                 \
    require(clock_now_us() - since_us < PATIENCE_US)

static int make_desk(void **state) {
    Desk *desk = *state = memory_alloc(1, sizeof *desk);
    const Rules rules = rules_preset(DIFFICULTY_NORMAL);
    desk->folder = scratch_create();
    desk->arena = arena_create(MODE_DEATHMATCH, &rules, map_create("../odd map", 40, 22));
    desk->lock = mutex_create();
    return 0;
}

static int free_desk(void **state) {
    Desk *desk = *state;
    scratch_remove(&desk->folder);
    arena_destroy(&desk->arena);
    mutex_destroy(desk->lock);
    free(desk);
    return 0;
}

static void start(Desk *desk, int64_t budget_bytes) {
    Shelf shelf = {.tag = "mine", .budget_bytes = budget_bytes};
    snprintf(shelf.folder.text, sizeof shelf.folder.text, "%s", desk->folder.text);
    desk->recorder = recorder_start(&shelf, (Logger){note_line, desk, LOG_INFO}, &(Error){0});
}

static Path begin(Desk *desk) {
    Path path;
    recorder_begin(desk->recorder, &(ReplayAbout){.clock_hz = 1}, &desk->arena);
    snprintf(path.text, sizeof path.text, "%s", recorder_path(desk->recorder));
    return path;
}

// A frame a second, of about 5 bytes for each shot. Returns how many were taken.
static int32_t add_noise(Desk *desk, int32_t frames, uint32_t shots) {
    int32_t taken = 0;
    frame_set_match(&desk->frame, &(MatchStatus){0}, &(Objectives){0});
    desk->frame.counts[TABLE_SHOTS] = shots;
    for (int32_t i = 0; i < frames; i++) {
        for (uint32_t n = 0; n < min_uint(shots, 1000); n++) {
            const uint64_t bits = rng_next(&desk->rng);
            desk->frame.shots[n] =
                (ReplayShot){{(float)(bits % 30000), (float)(bits / 30000 % 30000)}, .key = n};
        }
        taken += recorder_add(desk->recorder, &desk->frame, 1);
    }
    return taken;
}

static int64_t size_of(const char *path) {
    FileStatus status;
    return file_status(path, &status, &(Error){0}) ? status.size : 0;
}

static double duration_of(const char *path) {
    Replay *replay = replay_open(path, &(Error){0});
    const double duration_s = replay != NULL ? replay_duration_s(replay) : -1;
    replay_close(replay);
    return duration_s;
}

static void stop(Desk *desk) {
    assert_true(recorder_stop(desk->recorder, clock_now_us() + PATIENCE_US));
}

TEST(only_its_own_oldest_files_make_room) {
    enum { BUDGET = 100000, ROUNDS = 8 };
    static const char *const others[] = {"20000101-000000-001-coop-x.theirs.replay",
                                         "20000101-000000-001-coop-x.replay", "0.mine.replay",
                                         "20000101-000000-001-coop-x.mine.replay.bak"};
    Desk *desk = *state;
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        scratch_write(&desk->folder, others[i], desk->frame.shots, BUDGET);
    }
    const TestPath earlier =
        scratch_write(&desk->folder, "20010101-000000-001-coop-x.mine.replay", "x", 1);
    start(desk, BUDGET);
    Path kept = begin(desk);
    assert_contains(path_last_part(kept.text), "-001-deathmatch-___odd_map.mine.replay");
    add_noise(desk, 10, 500);
    recorder_keep(desk->recorder);
    AWAIT(recorder_keeping(desk->recorder) == KEEPING_DONE);
    add_noise(desk, 3, 500);
    memcpy(strstr(kept.text, ".mine.replay"), ".replay", sizeof ".replay");
    Path paths[ROUNDS];
    for (size_t i = 0; i < ROUNDS; i++) {
        paths[i] = begin(desk);
        assert_int_equal(recorder_keeping(desk->recorder), KEEPING_UNASKED);
        add_noise(desk, 10, 500);
    }
    stop(desk);
    int64_t total = 0;
    for (size_t i = 0; i < ROUNDS; i++) {
        assert_true(total == 0 || file_exists(paths[i].text));
        total += size_of(paths[i].text);
    }
    assert_between(total, BUDGET / 2.0, BUDGET);
    assert_false(file_exists(earlier.text) || file_exists(paths[0].text));
    assert_near(duration_of(kept.text), 12, 0);
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_true(file_exists(scratch_path(&desk->folder, others[i]).text));
    }
}

TEST(a_round_larger_than_the_budget_ends_early) {
    Desk *desk = *state;
    start(desk, 50000);
    const Path path = begin(desk);
    add_noise(desk, 100, 500);
    stop(desk);
    assert_between(size_of(path.text), 30000, 50000);
    assert_between(duration_of(path.text), CHUNK_S, 50);
    assert_true(has_logged(desk, "ends here"));
}

TEST(a_full_disk_is_logged_and_the_file_goes_on_after_it) {
    Desk *desk = *state;
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    start(desk, 1 << 30);
    const Path path = begin(desk);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){20000, usual.rlim_max});
    add_noise(desk, 13, 500);
    AWAIT(has_logged(desk, "cannot write the replay"));
    setrlimit(RLIMIT_FSIZE, &usual);
    add_noise(desk, 12, 500);
    stop(desk);
    assert_true(has_logged(desk, "being written again"));
    assert_near(duration_of(path.text), 24, 0);
}

static char *hold_thread(const void *facts, const char *path) {
    atomic_int *const *stage = facts;
    atomic_store(*stage, 1);
    while (atomic_load(*stage) == 1) {
        clock_sleep_until(clock_now_us() + 5000);
    }
    return strdup(path);
}

TEST(a_stuck_thread_costs_frames_and_never_the_caller_s_time) {
    Desk *desk = *state;
    atomic_int stage = 0;
    start(desk, 1 << 30);
    const Path path = begin(desk);
    add_noise(desk, 5, 10);
    recorder_add_results(desk->recorder, hold_thread, &(atomic_int *){&stage}, sizeof(void *));
    AWAIT(atomic_load(&stage) == 1);
    for (uint32_t n = 0; n < FRAME_MAX_SHOTS; n++) {
        desk->frame.shots[n].key = n;
    }
    const int32_t taken = add_noise(desk, 20, FRAME_MAX_SHOTS);
    assert_between(taken, 1, 19);
    assert_true(has_logged(desk, "too slow"));
    atomic_store(&stage, 2);
    stop(desk);
    assert_true(has_logged(desk, "lacks"));
    assert_near(duration_of(path.text), 4 + taken, 0);
}

TEST(what_waits_is_written_once_frames_stop) {
    Desk *desk = *state;
    start(desk, 1 << 30);
    const Path path = begin(desk);
    add_noise(desk, 2, 10);
    AWAIT(duration_of(path.text) == 1);
    stop(desk);
}

#define DESK_TEST(name) cmocka_unit_test_setup_teardown(name, make_desk, free_desk)

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(only_its_own_oldest_files_make_room),
        DESK_TEST(a_round_larger_than_the_budget_ends_early),
        DESK_TEST(a_full_disk_is_logged_and_the_file_goes_on_after_it),
        DESK_TEST(a_stuck_thread_costs_frames_and_never_the_caller_s_time),
        DESK_TEST(what_waits_is_written_once_frames_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
