#include "net/probe.h"
#include "tests/net/samples.h"
#include "tests/support/test.h"

static void fill_info(Rng *rng, ServerInfo *info) {
    any_text(rng, info->name, SERVER_NAME_BYTES, SERVER_NAME_MAX_CHARACTERS);
    any_text(rng, info->map, MAP_NAME_BYTES, MAP_NAME_BYTES);
    info->mode = (Mode)rng_below(rng, MODE_COUNT);
    info->players = any_up_to(rng, MAX_PLAYERS);
    info->bots = any_up_to(rng, MAX_PLAYERS);
    info->max_players = any_up_to(rng, MAX_PLAYERS);
    info->needs_password = any_bool(rng);
    info->instance = any_up_to(rng, UINT32_MAX);
}

TEST(every_probe_reads_back_and_none_that_is_cut_short) {
    Rng rng = {1};
    for (uint32_t round = 0; round < 8000; round++) {
        Probe sent = {(ProbeKind)(round % (PROBE_INFO + 1)), PROTOCOL_VERSION};
        sent.token = any_up_to(&rng, UINT32_MAX);
        sent.cookie = any_up_to(&rng, UINT32_MAX);
        if (sent.kind == PROBE_INFO) {
            fill_info(&rng, &sent.info);
        }
        uint8_t bytes[PROBE_MAX_BYTES];
        const size_t size = probe_write(&sent, bytes);
        Probe got;
        assert_true(probe_read(bytes, size, &got));
        assert_memory_equal(&got, &sent, offsetof(Probe, info.needs_password) + sizeof(bool));
        assert_int_equal(got.info.instance, sent.info.instance);
        assert_false(probe_read(bytes, size - 1, &got));
    }
}

TEST(no_answer_is_larger_than_its_question) {
    Probe info = {PROBE_INFO, PROTOCOL_VERSION};
    memset(info.info.name, 'n', SERVER_NAME_BYTES - 1);
    memset(info.info.map, 'm', MAP_NAME_BYTES - 1);
    uint8_t bytes[PROBE_MAX_BYTES];
    const size_t info_question = probe_write(&(Probe){PROBE_ASK_INFO}, bytes);
    const size_t cookie_question = probe_write(&(Probe){PROBE_ASK_COOKIE}, bytes);
    assert_in_range(probe_write(&info, bytes), 1, info_question);
    assert_in_range(probe_write(&(Probe){PROBE_COOKIE}, bytes), 1, cookie_question);
}

TEST(the_head_of_another_versions_probe_is_understood) {
    uint8_t bytes[] = "\xFF\xFFSo"
                      "\3\0\0\0"
                      "\x63\0\0\0"
                      "\1\2\3\4"
                      "\5\0\0\0"
                      "\xFF a layout yet to come";
    Probe probe;
    assert_true(probe_read(bytes, sizeof bytes, &probe));
    assert_true(probe.kind == PROBE_INFO && probe.version == 99 && probe.token == 0x04030201 &&
                probe.cookie == 5);
    assert_string_equal(probe.info.name, "");
    bytes[4] = PROBE_INFO + 1;
    assert_false(probe_read(bytes, sizeof bytes, &probe));
    bytes[4] = PROBE_INFO;
    bytes[2] = 's';
    assert_false(probe_read(bytes, sizeof bytes, &probe));
}

TEST(a_servers_text_is_cleaned) {
    Probe probe = {PROBE_INFO, PROTOCOL_VERSION, .info = {"a\x1B[2J\nb", "\xFF\u3164"}};
    uint8_t bytes[PROBE_MAX_BYTES];
    assert_true(probe_read(bytes, probe_write(&probe, bytes), &probe));
    assert_string_equal(probe.info.name, "a[2J b");
    assert_string_equal(probe.info.map, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_probe_reads_back_and_none_that_is_cut_short),
        cmocka_unit_test(no_answer_is_larger_than_its_question),
        cmocka_unit_test(the_head_of_another_versions_probe_is_understood),
        cmocka_unit_test(a_servers_text_is_cleaned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
