// What a host watches: links, the process, reloads, and the alert rules that read them.
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <time.h>

#include "platform/usage.h"
#include "tests/host/table.h"

#define ALERTS SORTIE_SOURCE_DIR "/packaging/prometheus/alerts.yml"

static bool has_promtool(void) {
    const bool is_there = RUN("sh", "-c", "command -v promtool").code == 0;
    if (!is_there) {
        print_message("promtool is not installed (Debian's package is prometheus).\n");
    }
    return is_there;
}

static double samples_in(const LinkHistogram *histogram) {
    uint64_t count = 0;
    for (uint32_t i = 0; i <= LINK_BOUNDS; i++) {
        count += histogram->counts[i];
    }
    return (double)count;
}

static double mean_of(const LinkHistogram *histogram) {
    return histogram->sum / samples_in(histogram);
}

TEST(ping_and_loss_are_each_kind_of_clients_own) {
    Table *table = table_create("mode = deathmatch\nbots = 4\nmax-players = 200\n");
    table_join(table, "Robot", 1, 1);
    table->impairment = (Impairment){.lag_ms = 200, .loss_percent = 15};
    table_join(table, "Falcon", 2, 2);
    table_run(table, 15);
    LinkStats *links = &table->host->links;
    *links = (LinkStats){0};
    table_run(table, 10);

    for (ClientKind kind = 0; kind < CLIENT_KIND_COUNT; kind++) {
        assert_between(samples_in(&links->ping_s[kind]), 10, 10);
        assert_between(samples_in(&links->loss[kind]), 10, 10);
    }
    assert_between(mean_of(&links->ping_s[CLIENT_LOAD_TEST_BOT]), 0.001, 0.05);
    assert_int_equal(links->loss[CLIENT_LOAD_TEST_BOT].counts[0], 10);
    assert_between(mean_of(&links->ping_s[CLIENT_PERSON]), 0.2, 0.3);
    assert_between(mean_of(&links->loss[CLIENT_PERSON]), 0.08, 0.22);
    table_destroy(table);
}

TEST(people_load_test_bots_and_the_servers_bots_are_counted_apart) {
    const TestPath folder = scratch_create();
    Rig *rig = rig_start(&folder, ARGS("--mode", "deathmatch", "--bots", "6"));
    rig_join(rig, "Robot 1", 1, NULL);
    rig_join(rig, "Robot 2", 2, NULL);
    AWAIT(rig, rig_metric(rig, "sortie_player_ping_seconds_count{kind=\"load_test_bot\"}") > 0);
    assert_true(rig_metric(rig, "sortie_player_ping_seconds_count{kind=\"person\"}") == 0);
    rig_join(rig, "Falcon", 3, NULL);
    AWAIT(rig, rig_metric(rig, "sortie_player_loss_ratio_bucket{kind=\"person\",le=\"0.5\"}") > 0);
    AWAIT(rig, rig_metric(rig, "sortie_bots") == 3);
    assert_true(rig_metric(rig, "sortie_people") == 1);
    assert_true(rig_metric(rig, "sortie_load_test_bots") == 2);
    assert_true(rig_metric(rig, "sortie_players") == 3);
    rig_stop(rig);
    scratch_remove(&folder);
}

TEST(a_failed_reload_is_counted_and_shown_until_one_succeeds) {
    const TestPath folder = scratch_create();
    const TestPath file = write_text(&folder, "server.ini", "bots = 0\n");
    Rig *rig = rig_start(&folder, ARGS("--config", file.text));
    assert_output(CTL(rig, "reload", "twice"), 2, "usage");
    write_text(&folder, "server.ini", "bots = many\n");
    assert_int_not_equal(CTL(rig, "reload").code, 0);
    AWAIT(rig, rig_metric(rig, "sortie_last_reload_failed") == 1);
    assert_true(rig_metric(rig, "sortie_reload_failures_total") == 1);
    kill(rig->server.pid, SIGHUP);
    AWAIT(rig, rig_metric(rig, "sortie_reload_failures_total") == 2);
    write_text(&folder, "server.ini", "bots = 1\n");
    assert_output(CTL(rig, "reload"), 0, "reloaded");
    AWAIT(rig, rig_metric(rig, "sortie_last_reload_failed") == 0);
    assert_true(rig_metric(rig, "sortie_reload_failures_total") == 2);
    rig_stop(rig);
    scratch_remove(&folder);
}

TEST(usage_follows_the_cpu_spent_and_the_memory_touched) {
    enum { MIB = 1 << 20, BLOCK_BYTES = 64 * MIB };
    const Usage before = usage_now();
    char *block =
        mmap(NULL, BLOCK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    require(block != MAP_FAILED);
    memset(block, 1, BLOCK_BYTES / 2);
    const clock_t least = clock();
    const Usage after = usage_now();
    const clock_t most = clock() + 1;
    munmap(block, BLOCK_BYTES);
    assert_true(after.cpu_s > before.cpu_s);
    assert_between(after.cpu_s * CLOCKS_PER_SEC, (double)least - 1, (double)most);
    assert_between((double)(after.resident_bytes - before.resident_bytes) / MIB, 30, 48);
    assert_between((double)(after.virtual_bytes - before.virtual_bytes) / MIB, 64, 80);
}

TEST(the_process_is_reported_under_prometheuss_usual_names) {
    const TestPath folder = scratch_create();
    const time_t before = time(NULL);
    Rig *rig = rig_start(&folder, NO_FLAGS);
    const double started = rig_metric(rig, "process_start_time_seconds");
    assert_between(started, (double)before, (double)time(NULL));
    assert_between(rig_metric(rig, "process_resident_memory_bytes"), 1e6,
                   rig_metric(rig, "process_virtual_memory_bytes"));
    const double cpu_s = rig_metric(rig, "process_cpu_seconds_total");
    AWAIT(rig, rig_metric(rig, "process_cpu_seconds_total") > cpu_s);
    rig_stop(rig);
    scratch_remove(&folder);
}

// Into the files `server` and `directory`.
static void save_both_programs_metrics(const TestPath *folder) {
    Rig *rig = rig_start(folder, NO_FLAGS);
    rig_join(rig, "Falcon", 1, NULL);
    write_text(folder, "server", rig_http(rig, "GET", "/metrics").text);
    rig_stop(rig);

    static const char label[] = "serving HTTP on 127.0.0.1:";
    Process directory = process_start(
        ARGS("sortie-directory", "--bind", "127.0.0.1", "--port", "0", "--http", "127.0.0.1:0"));
    const long port = strtol(process_await(&directory, label) + strlen(label), NULL, 10);
    write_text(folder, "directory",
               rig_http(&(Rig){.http_port = (uint16_t)port}, "GET", "/metrics").text);
    process_destroy(&directory);
}

TEST(every_metric_that_the_alerts_and_the_docs_name_is_served) {
    static const char script[] =
        "names=$(grep -ohE '\\b(sortie|process)_[a-z_]+' \"$1\" \"$2\") || exit\n"
        "for name in $names; do\n"
        "    grep -qE \"^(# TYPE )?$name[ {]\" \"$0/server\" \"$0/directory\" ||\n"
        "        { echo \"nothing serves $name\"; exit 1; }\n"
        "done";
    static const char alerts[] = ALERTS;
    static const char page[] = SORTIE_SOURCE_DIR "/docs/monitoring.md";
    const TestPath folder = scratch_create();
    save_both_programs_metrics(&folder);
    assert_output(RUN("sh", "-c", script, folder.text, alerts, page), 0, "");
    scratch_remove(&folder);
}

TEST(promtool_accepts_the_metrics) {
    if (!has_promtool()) {
        skip();
    }
    const TestPath folder = scratch_create();
    save_both_programs_metrics(&folder);
    assert_output(RUN("sh", "-c", "promtool check metrics <\"$0/server\"", folder.text), 0, "");
    assert_output(RUN("sh", "-c", "promtool check metrics <\"$0/directory\"", folder.text), 0, "");
    scratch_remove(&folder);
}

TEST(each_alert_fires_for_its_fault_and_for_nothing_else) {
    if (!has_promtool()) {
        skip();
    }
    static const char alerts[] = ALERTS;
    static const char cases[] = FIXTURES "/alerts_test.yml";
    static const char untested[] = "sed -n 's/.*- alert: //p' \"$0\" | while read -r name; do\n"
                                   "    grep -q \"alertname=.$name\" \"$1\" || exit\n"
                                   "done";
    assert_output(RUN("promtool", "test", "rules", cases), 0, "SUCCESS");
    assert_output(RUN("sh", "-c", untested, alerts, cases), 0, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ping_and_loss_are_each_kind_of_clients_own),
        cmocka_unit_test(people_load_test_bots_and_the_servers_bots_are_counted_apart),
        cmocka_unit_test(a_failed_reload_is_counted_and_shown_until_one_succeeds),
        cmocka_unit_test(usage_follows_the_cpu_spent_and_the_memory_touched),
        cmocka_unit_test(the_process_is_reported_under_prometheuss_usual_names),
        cmocka_unit_test(every_metric_that_the_alerts_and_the_docs_name_is_served),
        cmocka_unit_test(promtool_accepts_the_metrics),
        cmocka_unit_test(each_alert_fires_for_its_fault_and_for_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
