#include "base/memory.h"
#include "protocol/input_packet.h"
#include "tests/net/samples.h"
#include "tests/support/test.h"

static Input any_change(Rng *rng, Input input) {
    if (any_bool(rng)) {
        input.stick_x = (int8_t)rng_int(rng, -STICK_MAX, STICK_MAX);
        input.stick_y = (int8_t)rng_int(rng, -STICK_MAX, STICK_MAX);
    }
    input.aim = any_bool(rng) ? (uint16_t)any_up_to(rng, (1 << AIM_BITS) - 1) : input.aim;
    input.deployment = any_bool(rng)
                           ? (Deployment){any_bool(rng), (uint8_t)any_up_to(rng, DEPLOY_PLACE_MAX)}
                           : input.deployment;
    input.buttons = any_bool(rng) ? (uint8_t)any_up_to(rng, BUTTONS_ALL) : input.buttons;
    input.view_delay_ticks =
        any_bool(rng) ? (uint8_t)any_up_to(rng, VIEW_DELAY_MAX_TICKS) : input.view_delay_ticks;
    return input;
}

static void fill_packet(Rng *rng, Tick server_tick, InputPacket *packet) {
    packet->epoch = any_up_to(rng, EPOCH_MASK);
    packet->sequence = any_up_to(rng, SEQUENCE_MASK);
    packet->has_ack = rng_chance(rng, 0.9F);
    if (packet->has_ack) {
        packet->acked_tick = server_tick - any_up_to(rng, INT16_MAX);
        packet->ack_wait_ms = 4 * any_up_to(rng, ACK_WAIT_MAX_MS / 4);
        packet->newest_tick = packet->acked_tick + any_up_to(rng, 30000) - 10;
        packet->count = any_up_to(rng, INPUT_BATCH_MAX);
        for (uint32_t i = 0; i < packet->count; i++) {
            packet->inputs[i] = any_change(rng, packet->inputs[i > 0 ? i - 1 : 0]);
        }
    }
}

TEST(a_packet_reads_back_at_any_tick_but_only_from_exactly_its_bytes) {
    Rng rng = {1};
    for (int round = 0; round < 20000; round++) {
        const Tick server_tick = any_up_to(&rng, UINT32_MAX);
        InputPacket sent = {0};
        fill_packet(&rng, server_tick, &sent);
        InputPacket got = sent;
        uint8_t bytes[INPUT_PACKET_MAX_BYTES + 1] = {0};
        const size_t size = input_packet_write(&got, bytes);
        assert_true(input_packet_read(bytes, size, server_tick, &got));
        assert_true(got.epoch == sent.epoch && got.sequence == sent.sequence &&
                    got.has_ack == sent.has_ack);
        assert_true(got.acked_tick == sent.acked_tick && got.ack_wait_ms == sent.ack_wait_ms);
        assert_true(got.newest_tick == sent.newest_tick && got.count == sent.count);
        assert_memory_equal(got.inputs, sent.inputs, sizeof sent.inputs);
        assert_false(input_packet_read(bytes, size - 1, server_tick, &got));
        assert_false(input_packet_read(bytes, size + 1, server_tick, &got));
    }
}

TEST(the_busiest_packet_fits) {
    InputPacket packet = {.has_ack = true, .newest_tick = INT16_MAX - 1, .count = INPUT_BATCH_MAX};
    for (size_t i = 0; i < INPUT_BATCH_MAX; i += 2) {
        packet.inputs[i] = (Input){
            1, 1, 1 << (AIM_BITS - 1), BUTTONS_ALL, VIEW_DELAY_MAX_TICKS, {1, DEPLOY_PLACE_MAX}};
    }
    uint8_t bytes[INPUT_PACKET_MAX_BYTES];
    assert_true(input_packet_write(&packet, bytes) > 0);
}

// A snapshot with a false tick once made a client send an empty packet, and be dropped for it.
TEST(ticks_too_far_apart_still_make_a_packet_that_the_server_accepts) {
    static const int32_t leads[] = {INT32_MIN, INT16_MIN, INT16_MAX, INT32_MAX};
    for (size_t i = 0; i < COUNT_OF(leads); i++) {
        InputPacket packet = {.epoch = 3, .has_ack = true, .newest_tick = (Tick)leads[i]};
        uint8_t bytes[INPUT_PACKET_MAX_BYTES];
        assert_true(input_packet_read(bytes, input_packet_write(&packet, bytes), 0, &packet));
        assert_true(packet.epoch == 3 && !packet.has_ack);
    }
}

TEST(whatever_bytes_are_accepted_hold_only_values_in_range) {
    Rng rng = {2};
    uint32_t accepted = 0;
    for (int round = 0; round < 100000; round++) {
        uint8_t bytes[24];
        any_bytes(&rng, bytes, sizeof bytes);
        InputPacket packet;
        if (input_packet_read(bytes, 6 + rng_below(&rng, sizeof bytes - 6), 0, &packet)) {
            accepted++;
            assert_true(packet.count <= INPUT_BATCH_MAX && packet.ack_wait_ms <= ACK_WAIT_MAX_MS);
            assert_between(tick_diff(packet.newest_tick, packet.acked_tick), INT16_MIN, INT16_MAX);
            for (const Input *input = packet.inputs; input < packet.inputs + packet.count;
                 input++) {
                assert_true(input->aim < 1 << AIM_BITS && input->buttons <= BUTTONS_ALL);
                assert_true(input->stick_x >= -STICK_MAX && input->stick_y >= -STICK_MAX);
            }
        }
    }
    assert_true(accepted > 100);
}

TEST(loss_is_counted_across_the_wrap_of_the_sequence_and_then_forgotten) {
    LossMeter meter = {0};
    uint32_t sequence = 0;
    for (; sequence < 2000; sequence += sequence % 4 == 0 ? 2 : 1) {
        assert_int_equal(loss_meter_count(&meter, sequence & SEQUENCE_MASK),
                         sequence % 4 == 2 ? 2 : 1);
    }
    assert_near(meter.share, 0.25, 0.01);
    assert_int_equal(loss_meter_level(&meter), LOSS_HEAVY);
    for (; sequence < 4000; sequence++) {
        loss_meter_count(&meter, sequence & SEQUENCE_MASK);
    }
    assert_int_equal(loss_meter_level(&meter), LOSS_NONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_packet_reads_back_at_any_tick_but_only_from_exactly_its_bytes),
        cmocka_unit_test(the_busiest_packet_fits),
        cmocka_unit_test(ticks_too_far_apart_still_make_a_packet_that_the_server_accepts),
        cmocka_unit_test(whatever_bytes_are_accepted_hold_only_values_in_range),
        cmocka_unit_test(loss_is_counted_across_the_wrap_of_the_sequence_and_then_forgotten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
