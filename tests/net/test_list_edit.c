#include "protocol/list_edit.h"
#include "tests/net/samples.h"
#include "tests/support/test.h"

static ListEdit any_edit(Rng *rng, uint32_t old_count) {
    const float kept_share = (float)rng_below(rng, 5) / 4;
    const float new_share = (float)rng_below(rng, 5) / 4;
    ListEdit edit = {0};
    for (uint32_t old = 0; old <= old_count; old++) {
        while (edit.count < LIST_MAX_ENTRIES && rng_chance(rng, new_share)) {
            edit.sources[edit.count++] = LIST_NEW_ENTRY;
        }
        if (old < old_count && edit.count < LIST_MAX_ENTRIES && rng_chance(rng, kept_share)) {
            edit.sources[edit.count++] = (uint16_t)old;
        }
    }
    return edit;
}

TEST(any_edit_reads_back) {
    Rng rng = {1};
    for (int round = 0; round < 10000; round++) {
        const uint32_t old_count = any_up_to(&rng, LIST_MAX_ENTRIES);
        ListEdit sent = any_edit(&rng, old_count);
        ListEdit got = {0};
        uint8_t bytes[1024];
        BitStream stream = stream_writer(bytes, sizeof bytes);
        list_edit_serialize(&stream, old_count, &sent);
        stream = stream_reader(bytes, stream_finish(&stream));
        list_edit_serialize(&stream, old_count, &got);
        assert_true(stream_finish(&stream) > 0);
        assert_memory_equal(&got, &sent, sizeof sent);
    }
}

TEST(whatever_bytes_come_the_edit_names_only_old_entries_in_order) {
    Rng rng = {2};
    uint32_t entries = 0;
    for (int round = 0; round < 20000; round++) {
        const uint32_t old_count = any_up_to(&rng, LIST_MAX_ENTRIES);
        uint8_t bytes[16];
        any_bytes(&rng, bytes, sizeof bytes);
        BitStream stream = stream_reader(bytes, sizeof bytes);
        ListEdit edit;
        list_edit_serialize(&stream, old_count, &edit);
        assert_true(edit.count <= (stream.failed ? 0 : LIST_MAX_ENTRIES));
        for (uint32_t i = 0, lowest = 0; i < edit.count; i++, entries++) {
            if (edit.sources[i] != LIST_NEW_ENTRY) {
                assert_true(edit.sources[i] >= lowest && edit.sources[i] < old_count);
                lowest = edit.sources[i] + 1U;
            }
        }
    }
    assert_true(entries > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_edit_reads_back),
        cmocka_unit_test(whatever_bytes_come_the_edit_names_only_old_entries_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
