// Invites as people paste them, and messages at their limits.
#include "directory/message.h"
#include "tests/support/test.h"

static Endpoint parsed(const char *text) {
    Endpoint endpoint;
    Error error = {""};
    endpoint_parse_server(text, &endpoint, &error);
    assert_string_equal(error.message, "");
    return endpoint;
}

TEST(an_invite_is_taken_in_any_case_with_stray_spaces) {
    static const char usual[] = "01AB-CDEF-GHJK-MNPZ@games.example.org";
    static const char *const spellings[] = {
        usual, " 01ab-cdef-ghjk-mnpz@GAMES.Example.org:7470\r\n",
        "OlAB CDEF\u00A0GHJK MNPZ @ games.exam\nple.org", "oIabcdefghjkmnpz@games.example.org"};
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        const Endpoint invite = parsed(spellings[i]);
        assert_string_equal(endpoint_text(&invite).text, usual);
    }
    const Endpoint numeric = parsed("01AB-CDEF-GHJK-MNPZ@[2001:DB8::1]:7460");
    assert_string_equal(endpoint_text(&numeric).text, "01AB-CDEF-GHJK-MNPZ@[2001:db8::1]:7460");
    const Endpoint address = parsed("games.example.org");
    assert_false(endpoint_is_invite(&address));
    assert_int_equal(address.port, DEFAULT_PORT);
}

TEST(a_damaged_invite_is_refused_with_the_cause) {
    static const char *const cases[][2] = {{"01AB-CDEF-GHJK-MNP@a.test", "16 letters and digits"},
                                           {"01AB-CDEF-GHJK-MNPZZ@a.test", "16 letters and digits"},
                                           {"01AB-CDEF-GHJK-MNP!@a.test", "is not an invite"},
                                           {"0000-0000-0000-0000@a.test", "is not an invite"},
                                           {"01AB-CDEF-GHJK-MNPZ@", "names no directory"},
                                           {"01AB-CDEF-GHJK-MNPZ@a.test:0", "port"},
                                           {"http://192.0.2.1:7480/", "open it in a browser"},
                                           {"01ab-cdef-ghjk-mnpz", "lacks the end"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Error error;
        assert_false(endpoint_parse_server(cases[i][0], &(Endpoint){0}, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

// People keep invites, so the way that one is made must never change.
TEST(a_key_always_gives_the_same_code) {
    const InviteCode code = server_card_code_of(&(Identity){{1}}, 1);
    assert_string_equal(invite_code_text(&code).text, "2A1R-AY80-SCAA-5Q54");
    const InviteCode sibling = server_card_code_of(&(Identity){{1}}, 2);
    assert_false(invite_code_equal(&code, &sibling));
}

TEST(a_page_of_the_longest_names_fits_one_datagram) {
    for (size_t length = 0; length < SERVER_NAME_BYTES; length++) {
        DirectoryMessage message = {.kind = DIRECTORY_PAGE, .page = {.end = DIRECTORY_PLACES}};
        ListEntry entry = {.code = {{1}}};
        memset(entry.info.name, 'n', length);
        memset(entry.info.map, 'm', length % sizeof entry.info.map);
        while (list_page_add(&message.page, &entry)) {
            entry.place++;
        }
        uint8_t bytes[SEAL_PLAIN_MAX_BYTES];
        const size_t size = directory_message_write(&message, bytes);
        assert_true(directory_message_read(bytes, size, &message));
        assert_int_equal(message.page.count, entry.place);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_invite_is_taken_in_any_case_with_stray_spaces),
        cmocka_unit_test(a_damaged_invite_is_refused_with_the_cause),
        cmocka_unit_test(a_key_always_gives_the_same_code),
        cmocka_unit_test(a_page_of_the_longest_names_fits_one_datagram),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
