#include "base/memory.h"
#include "net/address.h"
#include "tests/net/samples.h"
#include "tests/support/test.h"

TEST(any_address_parses_back_from_its_text) {
    Rng rng = {1};
    for (int round = 0; round < 5000; round++) {
        Address address = {any_up_to(&rng, UINT32_MAX)};
        address.port = (uint16_t)(1 + any_up_to(&rng, UINT16_MAX - 1));
        Endpoint endpoint;
        Address parsed = {0};
        Error error;
        assert_true(endpoint_parse(address_text(address).text, 1, &endpoint, &error));
        assert_true(address_parse_host(endpoint.host, &parsed.host));
        assert_true(parsed.host == address.host && endpoint.port == address.port);
    }
    assert_string_equal(address_text((Address){0x01020304, 5}).text, "1.2.3.4:5");
}

TEST(a_pasted_address_may_have_blanks_around_it_and_no_port) {
    Endpoint endpoint;
    Address address;
    Error error;
    assert_true(endpoint_parse(" Play-1.example.org:80\r\n", 7, &endpoint, &error));
    assert_string_equal(endpoint.host, "Play-1.example.org");
    assert_int_equal(endpoint.port, 80);
    assert_true(endpoint_parse("\tlocalhost ", 7, &endpoint, &error));
    assert_true(endpoint_resolve(&endpoint, &address, &error));
    assert_true(address_equal(address, (Address){ADDRESS_LOOPBACK, 7}));
}

TEST(a_bad_endpoint_is_refused_with_the_cause) {
    static const char *const cases[][2] = {
        {"", "HOST[:PORT]"},
        {":80", "HOST[:PORT]"},
        {"a b", "HOST[:PORT]"},
        {"a:80x", "HOST[:PORT]"},
        {"::1", "IPv4 only"},
        {"[::1]:80", "IPv4 only"},
        {"a:", "1 to 65535"},
        {"a:0", "1 to 65535"},
        {"a:65536", "1 to 65535"},
        {"a:-1", "1 to 65535"},
        {"a:18446744073709551696", "1 to 65535"},
    };
    Endpoint endpoint;
    Error error;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(endpoint_parse(cases[i][0], 7, &endpoint, &error));
        assert_contains(error.message, cases[i][1]);
    }
    char name[HOST_NAME_BYTES + 1] = "";
    memset(name, 'a', HOST_NAME_BYTES);
    assert_false(endpoint_parse(name, 7, &endpoint, &error));
    assert_true(endpoint_parse(name + 1, 7, &endpoint, &error));
}

// A ban on a mistyped address must not fall on some other one.
TEST(only_four_plain_numbers_are_a_host) {
    static const char *const texts[] = {"",           "1",         "1.2.3",
                                        "1.2.3.4.5",  "1.2.3.256", "010.0.0.1",
                                        "0x7f.0.0.1", "1.2.3.4 x", "example.org"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        uint32_t host = 0;
        assert_false(address_parse_host(texts[i], &host));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_address_parses_back_from_its_text),
        cmocka_unit_test(a_pasted_address_may_have_blanks_around_it_and_no_port),
        cmocka_unit_test(a_bad_endpoint_is_refused_with_the_cause),
        cmocka_unit_test(only_four_plain_numbers_are_a_host),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
