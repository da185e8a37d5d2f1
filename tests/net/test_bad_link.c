#include "net/bad_link.h"
#include "tests/support/test.h"

enum { PACKETS = 20000, SPACING_US = 1000 };

typedef struct {
    uint32_t arrived, overtaken;
    int64_t least_delay_us, most_delay_us, total_delay_us;
} Passage;

static Passage send_many(LinkQuality quality, uint64_t seed) {
    BadLink *link = bad_link_create(quality, seed);
    for (uint32_t i = 0; i < PACKETS; i++) {
        bad_link_push(link, i * SPACING_US, (LinkPacket){i, (const uint8_t *)&i, sizeof i});
    }
    Passage passage = {.least_delay_us = INT64_MAX};
    uint32_t newest = 0;
    int64_t previous_us = 0;
    for (int64_t now_us = 0; (now_us = bad_link_next_us(link)) != INT64_MAX; previous_us = now_us) {
        LinkPacket packet;
        assert_true(now_us >= previous_us);
        assert_false(bad_link_pop(link, now_us - 1, &packet));
        require(bad_link_pop(link, now_us, &packet));
        assert_int_equal(packet.size, sizeof packet.tag);
        assert_memory_equal(packet.bytes, &packet.tag, sizeof packet.tag);
        const int64_t delay_us = now_us - packet.tag * SPACING_US;
        passage.arrived++;
        passage.overtaken += packet.tag < newest;
        newest = packet.tag > newest ? packet.tag : newest;
        passage.total_delay_us += delay_us;
        passage.least_delay_us =
            delay_us < passage.least_delay_us ? delay_us : passage.least_delay_us;
        passage.most_delay_us = delay_us > passage.most_delay_us ? delay_us : passage.most_delay_us;
    }
    bad_link_destroy(link);
    return passage;
}

TEST(a_steady_link_delays_every_packet_alike) {
    const Passage passage = send_many((LinkQuality){.delay_ms = 50}, 1);
    assert_int_equal(passage.arrived, PACKETS);
    assert_int_equal(passage.overtaken, 0);
    assert_int_equal(passage.least_delay_us, 50000);
    assert_int_equal(passage.most_delay_us, 50000);
}

TEST(jitter_spreads_evenly_and_reorders) {
    const Passage passage = send_many((LinkQuality){.delay_ms = 50, .jitter_ms = 20}, 1);
    assert_between(passage.least_delay_us, 30000, 30100);
    assert_between(passage.most_delay_us, 69900, 70000);
    assert_near((double)passage.total_delay_us / PACKETS, 50000, 300);
    assert_true(passage.overtaken > PACKETS / 2);
}

TEST(nothing_arrives_before_it_was_sent) {
    assert_int_equal(send_many((LinkQuality){.jitter_ms = 20}, 1).least_delay_us, 0);
}

TEST(loss_and_duplication_are_as_asked) {
    assert_near(send_many((LinkQuality){.loss_percent = 5}, 1).arrived, PACKETS * 0.95, 100);
    assert_near(send_many((LinkQuality){.duplicate_percent = 10}, 1).arrived, PACKETS * 1.1, 150);
    assert_int_equal(send_many((LinkQuality){.loss_percent = 100}, 1).arrived, 0);
}

TEST(the_seed_decides_everything) {
    const LinkQuality quality = {.delay_ms = 50, .jitter_ms = 20, .loss_percent = 5};
    assert_int_equal(send_many(quality, 7).total_delay_us, send_many(quality, 7).total_delay_us);
    assert_int_not_equal(send_many(quality, 7).total_delay_us,
                         send_many(quality, 8).total_delay_us);
}

TEST(packets_sent_together_keep_their_order) {
    BadLink *link = bad_link_create((LinkQuality){.delay_ms = 1}, 1);
    for (uint32_t i = 0; i < 200; i++) {
        bad_link_push(link, 0, (LinkPacket){.tag = i});
    }
    LinkPacket packet;
    for (uint32_t i = 0; i < 150; i++) {
        require(bad_link_pop(link, 1000, &packet));
        assert_int_equal(packet.tag, i);
    }
    bad_link_destroy(link);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_link_delays_every_packet_alike),
        cmocka_unit_test(jitter_spreads_evenly_and_reorders),
        cmocka_unit_test(nothing_arrives_before_it_was_sent),
        cmocka_unit_test(loss_and_duplication_are_as_asked),
        cmocka_unit_test(the_seed_decides_everything),
        cmocka_unit_test(packets_sent_together_keep_their_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
