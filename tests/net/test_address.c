#include "base/memory.h"
#include "net/address.h"
#include "protocol/protocol.h"
#include "tests/net/samples.h"
#include "tests/support/test.h"

static Address host(const char *text) {
    Address address;
    require(address_parse_host(text, &address));
    return address;
}

static AddressRange range(const char *text) {
    AddressRange parsed;
    require(address_range_parse(text, &parsed));
    return parsed;
}

TEST(any_address_parses_back_from_its_text) {
    Rng rng = {1};
    for (int round = 0; round < 5000; round++) {
        Address address = address_ipv4(any_up_to(&rng, UINT32_MAX), 0);
        for (size_t i = 0; round % 2 == 1 && i < sizeof address.ip; i++) {
            address.ip[i] = (uint8_t)any_up_to(&rng, UINT8_MAX);
        }
        address = address_with_port(address, (uint16_t)(1 + any_up_to(&rng, UINT16_MAX - 1)));
        Endpoint endpoint;
        AddressList found;
        Error error;
        assert_true(endpoint_parse(address_text(address).text, 1, &endpoint, &error));
        assert_string_equal(endpoint_full_text(&endpoint).text, address_text(address).text);
        assert_true(endpoint_resolve(&endpoint, &found, &error));
        assert_true(found.count == 1 && address_equal(found.items[0], address));
    }
    assert_string_equal(address_text(address_ipv4(0x01020304, 5)).text, "1.2.3.4:5");
}

TEST(ipv6_may_be_typed_bare_or_in_brackets_and_with_its_link) {
    static const char *const cases[][2] = {{"::1", "[::1]"},
                                           {" [2001:DB8::1] ", "[2001:DB8::1]"},
                                           {"[::1]:80", "[::1]:80"},
                                           {"[fe80::1%lo]:80", "[fe80::1%lo]:80"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Endpoint endpoint;
        Error error;
        assert_true(endpoint_parse(cases[i][0], DEFAULT_PORT, &endpoint, &error));
        assert_string_equal(endpoint_text(&endpoint).text, cases[i][1]);
    }
    assert_string_equal(address_host_text(host("fe80::1%lo")).text, "fe80::1%lo");
    assert_true(address_equal(host("::ffff:1.2.3.4"), host("1.2.3.4")));
}

TEST(a_homes_ipv6_prefix_counts_as_one_address) {
    static const struct {
        const char *a, *b;
        bool are_one;
    } cases[] = {{"2001:db8:0:1::1", "2001:db8:0:1:ffff::2", true},
                 {"2001:db8:0:1::1", "2001:db8:0:2::1", false},
                 {"192.0.2.1", "192.0.2.2", false},
                 {"::1", "192.0.2.1", false},
                 {"::2", "192.0.2.1", false},
                 {"fe80::1", "fe80::2", false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Address b = host(cases[i].b);
        assert_int_equal(address_group(host(cases[i].a)) == address_group(b), cases[i].are_one);
        assert_int_equal(address_range_holds(range(cases[i].a), b), cases[i].are_one);
    }
}

TEST(a_range_holds_just_its_own_addresses_and_reads_back) {
    static const char *const cases[][4] = {
        // As typed, as shown, the last one inside, and one outside.
        {"192.0.2.77", "192.0.2.77", "192.0.2.77", "192.0.2.78"},
        {"192.0.2.77/27", "192.0.2.64/27", "192.0.2.95", "192.0.2.96"},
        {"0.0.0.0/0", "0.0.0.0/0", "255.255.255.255", "::1"},
        {"::/0", "::/0", "ffff::", "192.0.2.1"},
        {"[2001:db8::5]", "2001:db8::/64", "2001:db8::ffff:ffff:ffff:ffff", "2001:db8:0:1::"},
        {"2001:db8::5/128", "2001:db8::5/128", "2001:db8::5", "2001:db8::4"},
        {"2001:db8:ff00::/41", "2001:db8:ff00::/41", "2001:db8:ff7f::", "2001:db8:ff80::"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const AddressRange typed = range(cases[i][0]);
        assert_string_equal(address_range_text(typed).text, cases[i][1]);
        assert_true(address_range_equal(typed, range(cases[i][1])));
        assert_true(address_range_holds(typed, host(cases[i][2])));
        assert_false(address_range_holds(typed, host(cases[i][3])));
    }
    static const char *const refused[] = {"192.0.2.0/",    "192.0.2.0/33", "192.0.2.0/-1", "/8",
                                          "192.0.2.0/2 4", "192.0.2/24",   "::/129"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_false(address_range_parse(refused[i], &(AddressRange){0}));
    }
}

TEST(a_pasted_address_may_have_blanks_around_it_and_no_port) {
    Endpoint endpoint;
    AddressList found;
    Error error;
    assert_true(endpoint_parse(" Play-1.example.org:80\r\n", 7, &endpoint, &error));
    assert_string_equal(endpoint.host, "Play-1.example.org");
    assert_int_equal(endpoint.port, 80);
    assert_true(endpoint_parse("\tlocalhost ", 7, &endpoint, &error));
    assert_true(endpoint_resolve(&endpoint, &found, &error));
    assert_true(address_equal(found.items[0], address_ipv4(ADDRESS_LOOPBACK, 7)));
}

TEST(a_bad_endpoint_is_refused_with_the_cause) {
    static const char *const cases[][2] = {
        {"", "HOST[:PORT]"},
        {":80", "HOST[:PORT]"},
        {"a b", "HOST[:PORT]"},
        {"a:80x", "HOST[:PORT]"},
        {"::g", "[IPV6]:PORT"},
        {"[::1", "[IPV6]:PORT"},
        {"::1]:80", "[IPV6]:PORT"},
        {"[a]:80", "[IPV6]:PORT"},
        {"a:1:2", "[IPV6]:PORT"},
        {"[::1]:0", "1 to 65535"},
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
        assert_false(address_parse_host(texts[i], &(Address){0}));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_address_parses_back_from_its_text),
        cmocka_unit_test(ipv6_may_be_typed_bare_or_in_brackets_and_with_its_link),
        cmocka_unit_test(a_homes_ipv6_prefix_counts_as_one_address),
        cmocka_unit_test(a_range_holds_just_its_own_addresses_and_reads_back),
        cmocka_unit_test(a_pasted_address_may_have_blanks_around_it_and_no_port),
        cmocka_unit_test(a_bad_endpoint_is_refused_with_the_cause),
        cmocka_unit_test(only_four_plain_numbers_are_a_host),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
