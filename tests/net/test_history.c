#include "protocol/history.h"
#include "tests/net/samples.h"
#include "tests/support/test.h"

static void add(History *history, Tick tick) {
    Record *draft = history_draft(history);
    draft->view.tick = tick;
    draft->events_end = ~tick;
    history_commit(history);
}

TEST(it_holds_just_the_newest_records_that_were_not_dropped) {
    Rng rng = {1};
    History history = history_create();
    Tick oldest = UINT32_MAX - 500;
    for (Tick tick = oldest; tick != 2000; tick++) {
        add(&history, tick);
        oldest += tick - oldest == HISTORY_RECORDS;
        if (rng_chance(&rng, 0.02F)) {
            oldest += any_up_to(&rng, tick - oldest);
            history_drop_before(&history, oldest);
        }
        // As a snapshot does that turns out to be corrupt.
        memset(history_draft(&history), 0xFF, offsetof(Record, view.bodies));
        assert_int_equal(history.count, tick - oldest + 1);
        assert_null(history_find(&history, oldest - 1, UINT32_MAX));
        assert_ptr_equal(history_newest(&history), history_find(&history, tick, UINT32_MAX));
        for (Tick held = oldest; held != tick + 1; held++) {
            const Record *record = history_find(&history, held, UINT32_MAX);
            assert_true(record != NULL && record->view.tick == held && record->events_end == ~held);
        }
    }
    history_clear(&history);
    assert_null(history_newest(&history));
    history_destroy(&history);
}

TEST(the_low_bits_of_a_tick_name_the_newest_record_that_has_them) {
    History history = history_create();
    add(&history, 0x105);
    add(&history, 0x205);
    add(&history, 0x206);
    assert_int_equal(history_find(&history, 5, 0xFF)->view.tick, 0x205);
    assert_null(history_find(&history, 7, 0xFF));
    history_destroy(&history);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_holds_just_the_newest_records_that_were_not_dropped),
        cmocka_unit_test(the_low_bits_of_a_tick_name_the_newest_record_that_has_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
