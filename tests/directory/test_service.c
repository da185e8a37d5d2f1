// The directory's promises and limits, to callers who may say anything.
#include "directory/listing.h"
#include "net/bad_path.h"
#include "platform/clock.h"
#include "tests/directory/internet/internet.h"
#include "tests/support/test.h"

static const Identity arena = {{1}};

static Address home(uint32_t number) {
    return address_ipv4(0xC6120000 + number, 5000); // in 198.18.0.0/15
}

static Internet *started(void) {
    Internet *internet = internet_create();
    internet_start_directory(internet);
    return internet;
}

static DirectoryMessage ask(Internet *internet, const Caller *caller, DirectoryMessage question) {
    caller_say(caller, question);
    internet_step(internet, US_PER_MS);
    const DirectoryMessage *answer = caller_hear(caller, internet->now_us);
    require(answer != NULL);
    return *answer;
}

static void assert_refused(DirectoryMessage answer, Reason reason) {
    assert_int_equal(answer.kind, DIRECTORY_GOODBYE);
    assert_string_equal(reason_name(answer.reason), reason_name(reason));
}

static Caller register_at(Internet *internet, Address address, const Identity *identity,
                          bool is_listed) {
    Caller server = caller_connect(internet, address);
    DirectoryMessage registration = caller_registration(&server, identity);
    registration.registration.is_listed = is_listed;
    assert_int_equal(ask(internet, &server, registration).kind, DIRECTORY_REGISTERED);
    return server;
}

static DirectoryMessage join_message(const Identity *identity) {
    return (DirectoryMessage){.kind = DIRECTORY_JOIN,
                              .meeting = {.code = server_card_code_of(identity, 1)}};
}

static Caller relay_to(Internet *internet, Address address, const Caller *server) {
    Caller client = caller_connect(internet, address);
    assert_int_equal(ask(internet, &client, join_message(&arena)).kind, DIRECTORY_FOUND);
    require(caller_hear(server, internet->now_us) != NULL);
    assert_int_equal(ask(internet, &client, (DirectoryMessage){.kind = DIRECTORY_ASK_RELAY}).kind,
                     DIRECTORY_RELAYING);
    return client;
}

static DirectoryMessage cargo(DirectoryKind kind, uint32_t relay) {
    static const uint8_t bytes[RELAYED_MAX_BYTES] = {1};
    return (DirectoryMessage){.kind = kind,
                              .cargo = {.relay = relay, .bytes = {bytes, sizeof bytes}}};
}

static void end(Internet *internet, Caller *callers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        caller_hang_up(&callers[i]);
    }
    internet_destroy(internet);
}

TEST(only_those_who_asked_are_listed_and_only_until_they_fall_silent) {
    Internet *internet = started();
    Caller callers[] = {register_at(internet, home(1), &arena, true),
                        register_at(internet, home(2), &(Identity){{2}}, false),
                        caller_connect(internet, home(3))};
    const DirectoryMessage list =
        ask(internet, &callers[2], (DirectoryMessage){.kind = DIRECTORY_ASK_LIST});
    assert_int_equal(list.page.end, DIRECTORY_PLACES);
    assert_int_equal(list.page.count, 1);
    assert_true(address_equal(list.page.entries[0].address, home(1)));
    internet_step(internet, 44 * US_PER_S);
    assert_int_equal(directory_stats(internet->directory).servers, 2);
    internet_step(internet, 2 * US_PER_S);
    assert_int_equal(directory_stats(internet->directory).connections, 0);
    end(internet, callers, 3);
}

TEST(an_invite_cannot_be_guessed_at_or_taken_over) {
    Internet *internet = started();
    Caller callers[] = {register_at(internet, home(1), &arena, false),
                        caller_connect(internet, home(2)), caller_connect(internet, home(3))};
    DirectoryMessage near_miss = join_message(&arena);
    near_miss.meeting.code.bytes[INVITE_CODE_BYTES - 1] ^= 1;
    assert_refused(ask(internet, &callers[1], near_miss), REASON_UNKNOWN_INVITE);
    // Signed for another connection, as a false directory could have collected it.
    assert_refused(ask(internet, &callers[2], caller_registration(&callers[0], &arena)),
                   REASON_BAD_KEY);
    assert_int_equal(directory_stats(internet->directory).connections, 1);
    end(internet, callers, 3);
}

TEST(private_addresses_go_only_to_those_behind_the_same_router) {
    Internet *internet = started();
    Caller callers[] = {caller_connect(internet, home(1)), caller_connect(internet, home(2)),
                        caller_connect(internet, address_with_port(home(1), 6000))};
    DirectoryMessage registration = caller_registration(&callers[0], &arena);
    const Address own = address_ipv4(0xC0A80102, DEFAULT_PORT);
    registration.registration.own = (AddressList){2, {home(77), own}};
    ask(internet, &callers[0], registration);
    const AddressList far = ask(internet, &callers[1], join_message(&arena)).meeting.addresses;
    assert_int_equal(far.count, 2);
    assert_true(address_equal(far.items[1], address_with_port(home(1), DEFAULT_PORT)));
    const AddressList near = ask(internet, &callers[2], join_message(&arena)).meeting.addresses;
    assert_int_equal(near.count, 3);
    assert_true(address_equal(near.items[2], own));
    end(internet, callers, 3);
}

TEST(it_relays_only_between_a_server_and_a_client_that_asked_for_it) {
    Internet *internet = started();
    Caller callers[4] = {register_at(internet, home(1), &arena, false),
                         register_at(internet, home(2), &(Identity){{2}}, false),
                         caller_connect(internet, home(3))};
    const Caller *server = &callers[0];
    callers[3] = relay_to(internet, home(4), server);
    caller_say(&callers[3], cargo(DIRECTORY_CLIENT_CARGO, 0));
    internet_step(internet, US_PER_MS);
    const DirectoryMessage *carried = caller_hear(server, internet->now_us);
    require(carried != NULL);
    assert_true(address_equal(carried->cargo.client, home(4)));
    const uint32_t relay = carried->cargo.relay;

    caller_say(&callers[1], cargo(DIRECTORY_SERVER_CARGO, relay));
    caller_say(server, cargo(DIRECTORY_SERVER_CARGO, relay + DIRECTORY_PLACES));
    ask(internet, &callers[2], join_message(&arena));
    assert_refused(ask(internet, &callers[2], cargo(DIRECTORY_CLIENT_CARGO, 0)),
                   REASON_BAD_MESSAGE);
    assert_null(caller_hear(&callers[3], internet->now_us));
    assert_int_equal(directory_stats(internet->directory).relayed_datagrams, 1);

    caller_say(server, cargo(DIRECTORY_SERVER_CARGO, relay));
    internet_step(internet, US_PER_MS);
    assert_non_null(caller_hear(&callers[3], internet->now_us));
    end(internet, callers, 4);
}

TEST(the_relay_keeps_to_its_rate) {
    Internet *internet = started();
    Caller callers[2] = {register_at(internet, home(1), &arena, false)};
    callers[1] = relay_to(internet, home(2), &callers[0]);
    for (int32_t ms = 0; ms < 2000; ms++) {
        caller_say(&callers[1], cargo(DIRECTORY_CLIENT_CARGO, 0));
        internet_step(internet, US_PER_MS);
    }
    // Two seconds, and a burst of eight.
    assert_between(directory_stats(internet->directory).relayed_bytes, 9 * 65536, 10 * 65536);
    end(internet, callers, 2);
}

TEST(past_a_limit_it_refuses_and_says_which) {
    Internet *internet = internet_create();
    internet->limits = (DirectoryLimits){
        .max_servers = 1, .max_relayed = 1, .max_per_address = 1, .relay_kib_per_s = 8};
    internet_start_directory(internet);
    Caller callers[5] = {register_at(internet, home(1), &arena, true),
                         caller_connect(internet, home(2)),
                         caller_connect(internet, address_with_port(home(1), 6000)),
                         caller_connect(internet, home(3))};
    assert_refused(ask(internet, &callers[1], caller_registration(&callers[1], &(Identity){{2}})),
                   REASON_FULL);
    assert_refused(ask(internet, &callers[2], join_message(&arena)), REASON_DIRECTORY_FULL);
    callers[4] = relay_to(internet, home(4), &callers[0]);
    ask(internet, &callers[3], join_message(&arena));
    assert_refused(ask(internet, &callers[3], (DirectoryMessage){.kind = DIRECTORY_ASK_RELAY}),
                   REASON_RELAY_FULL);
    end(internet, callers, 5);
}

typedef struct {
    uint32_t count;
    Datagram datagrams[16];
    size_t bytes_to_victim;
} Recording;

static void record(void *context, Address from, const Datagram *datagram) {
    Recording *recording = context;
    if (address_equal(from, home(1)) && recording->count < 16) {
        recording->datagrams[recording->count++] = *datagram;
    }
    recording->bytes_to_victim +=
        address_equal(datagram->route.remote, home(9)) ? datagram->size : 0;
}

TEST(an_unverified_address_never_gets_more_than_it_sent) {
    Internet *internet = started();
    Recording recording = {0};
    internet->tap = record;
    internet->context = &recording;
    Caller callers[] = {caller_connect(internet, home(1)),
                        register_at(internet, home(2), &arena, true)};
    ask(internet, &callers[0], (DirectoryMessage){.kind = DIRECTORY_ASK_LIST});
    // A true question too, that has yet to arrive from its own address.
    internet->directory_is_cut_off = true;
    caller_say(&callers[0], (DirectoryMessage){.kind = DIRECTORY_ASK_LIST, .first_place = 1});
    caller_say(&callers[0], join_message(&arena));
    internet->directory_is_cut_off = false;
    require(recording.count >= 5);
    NetPath *victim = internet_attach(internet, home(9), false);
    for (uint32_t i = 0; i < recording.count; i++) {
        recording.bytes_to_victim = 0;
        victim->send(victim, internet->now_us, &recording.datagrams[i], 1);
        internet_step(internet, US_PER_S);
        assert_in_range(recording.bytes_to_victim, 0, recording.datagrams[i].size);
    }
    victim->destroy(victim);
    end(internet, callers, 2);
}

TEST(a_list_of_2000_comes_whole_over_a_bad_link) {
    enum { SERVERS = 2000 };
    Internet *internet = started();
    Caller *servers = calloc(SERVERS, sizeof *servers);
    require(servers != NULL);
    for (uint32_t i = 0; i < SERVERS; i++) {
        servers[i] = caller_connect(internet, home(i + 1));
        caller_say(&servers[i],
                   caller_registration(&servers[i], &(Identity){{(uint8_t)i, (uint8_t)(i >> 8)}}));
        // Connecting takes so long on this clock that the first would expire.
        for (uint32_t earlier = i % 400; earlier < i; earlier += 400) {
            caller_say(&servers[earlier],
                       (DirectoryMessage){.kind = DIRECTORY_REGISTER,
                                          .registration = {.is_listed = true,
                                                           .info = {.name = "Friday night tanks",
                                                                    .map = "crossfire"}}});
        }
    }
    const AddressList directory = internet_directory_address();
    Listing *listing = listing_create(
        bad_path_create(internet_attach(internet, home(9000), true), (Impairment){100, 10, 5}, 1),
        &directory);
    const int64_t started_us = internet->now_us;
    while (!listing_state(listing)->is_complete && internet->now_us - started_us < 10 * US_PER_S) {
        internet_step(internet, 5 * US_PER_MS);
        listing_update(listing, internet->now_us);
    }
    uint32_t count = 0;
    for (uint32_t place = 0; place < DIRECTORY_PLACES; place++) {
        count += listing_state(listing)->servers[place].is_present;
    }
    print_message("The list took %.2f s.\n", (double)seconds_between(started_us, internet->now_us));
    assert_int_equal(count, SERVERS);
    assert_between(seconds_between(started_us, internet->now_us), 0, 4);
    listing_destroy(listing);
    end(internet, servers, SERVERS);
    free(servers);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_those_who_asked_are_listed_and_only_until_they_fall_silent),
        cmocka_unit_test(an_invite_cannot_be_guessed_at_or_taken_over),
        cmocka_unit_test(private_addresses_go_only_to_those_behind_the_same_router),
        cmocka_unit_test(it_relays_only_between_a_server_and_a_client_that_asked_for_it),
        cmocka_unit_test(the_relay_keeps_to_its_rate),
        cmocka_unit_test(past_a_limit_it_refuses_and_says_which),
        cmocka_unit_test(an_unverified_address_never_gets_more_than_it_sent),
        cmocka_unit_test(a_list_of_2000_comes_whole_over_a_bad_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
