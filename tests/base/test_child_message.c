#include "base/child_message.h"
#include "tests/support/test.h"

static ChildMessage round_trip(const ChildMessage *sent) {
    char line[CHILD_MESSAGE_BYTES];
    const size_t size = child_message_encode(sent, line);
    assert_ptr_equal(strchr(line, '\n'), line + size - 1);
    ChildMessage received;
    require(child_message_decode(line, &received));
    return received;
}

TEST(every_field_arrives) {
    const ChildMessage received = round_trip(&(ChildMessage){CHILD_MAP, 65535, 5, true, "崖"});
    assert_int_equal(received.kind, CHILD_MAP);
    assert_int_equal(received.port, 65535);
    assert_int_equal(received.modes, 5);
    assert_true(received.side_view);
    assert_string_equal(received.text, "崖");
}

TEST(any_text_fits_on_one_line) {
    ChildMessage sent = {.kind = CHILD_FAILED, .text = "a\n\xFFz"};
    assert_string_equal(round_trip(&sent).text, "a??z");
    memset(sent.text, '"', sizeof sent.text - 1);
    assert_string_equal(round_trip(&sent).text, sent.text);
}

TEST(other_lines_are_not_messages) {
    ChildMessage message;
    assert_false(child_message_decode("listening on 127.0.0.1:7460", &message));
    assert_false(child_message_decode("{\"kind\":\"listening\"}", &message));
    assert_false(child_message_decode(
        "{\"kind\":\"listening\",\"port\":65536,\"modes\":0,\"side_view\":false,\"text\":\"\"}",
        &message));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_arrives),
        cmocka_unit_test(any_text_fits_on_one_line),
        cmocka_unit_test(other_lines_are_not_messages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
