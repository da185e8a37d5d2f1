// Whom a ban keeps out, and for how long.
#include "tests/host/stored.h"
#include "tests/host/table.h"

static Reason join_result(Rig *rig, uint8_t identity) {
    Player *player = rig_join_from(rig, "Visitor", identity, 2);
    const bool is_closed = client_state(player->client) == CLIENT_CLOSED;
    const Reason reason = is_closed ? client_close_reason(player->client) : REASON_NONE;
    player_leave(player);
    return reason;
}

TEST(a_ban_holds_by_key_and_address_until_lifted_or_over) {
    const TestPath folder = scratch_create();
    Rig *rig = rig_start(&folder, NO_FLAGS);
    const Player *player = rig_join_from(rig, "Vulture", 1, 2);
    assert_output(CTL(rig, "ban", "vulture", "3h", "spawn", "camping"), 0, "for 3 hours");
    AWAIT(rig, client_state(player->client) == CLIENT_CLOSED);
    assert_contains(client_close_sentence(player->client), "for 3 hours: spawn camping");
    crash(rig);

    rig = rig_start(&folder, NO_FLAGS);
    assert_output(CTL(rig, "bans"), 0, "Vulture, key ");
    assert_int_equal(join_result(rig, 2), REASON_BANNED);
    assert_output(CTL(rig, "unban", "127.0.0.2"), 0, "unbanned Vulture");
    assert_output(CTL(rig, "unban", "Vulture"), 1, "no ban has");

    const KeyText hex = player_key(1);
    assert_output(CTL(rig, "ban", hex.text), 0, "for ever");
    assert_int_equal(join_result(rig, 1), REASON_BANNED);
    assert_int_equal(join_result(rig, 2), REASON_NONE);
    assert_output(CTL(rig, "unban", hex.text), 0, "unbanned");

    assert_output(CTL(rig, "ban", "127.0.0.2", "1s"), 0, "banned address 127.0.0.2");
    AWAIT(rig, output_has(CTL(rig, "bans"), "nobody is banned"));
    assert_int_equal(join_result(rig, 1), REASON_NONE);
    rig_stop(rig);
    scratch_remove(&folder);
}

TEST(a_mistyped_range_is_called_one) {
    const TestPath folder = scratch_create();
    Rig *rig = rig_start(&folder, NO_FLAGS);
    for (const char *const *range =
             ARGS("10.0.0.0/33", "10.0.0/8", "10.0.0.0/", "10.0.0.0/255.0.0.0", "fd74::/129");
         *range != NULL; range++) {
        assert_output(CTL(rig, "ban", *range), EXIT_BAD_USAGE, "is not a range of addresses");
        assert_output(CTL(rig, "unban", *range), EXIT_FAILED, "is not a range of addresses");
    }
    assert_output(CTL(rig, "bans"), 0, "nobody is banned");
    rig_join(rig, "A.C/D.C", 1, NULL);
    assert_output(CTL(rig, "ban", "A.C/D.C"), 0, "banned A.C/D.C");
    rig_stop(rig);
    scratch_remove(&folder);
}

TEST(servers_that_share_a_folder_share_their_bans) {
    const TestPath folder = scratch_create();
    Rig *first = rig_start(&folder, NO_FLAGS);
    Rig *second = rig_start(&folder, NO_FLAGS);
    const Player *player = rig_join(second, "Vulture", 1, NULL);
    assert_output(CTL(first, "ban", "127.0.0.1"), 0, "banned");
    AWAIT(second, client_state(player->client) == CLIENT_CLOSED);
    assert_int_equal(client_close_reason(player->client), REASON_BANNED);
    assert_output(CTL(second, "unban", "127.0.0.1"), 0, "unbanned");
    AWAIT(first, output_has(CTL(first, "bans"), "nobody is banned"));
    rig_stop(first);
    rig_stop(second);
    scratch_remove(&folder);
}

TEST(setting_the_date_neither_lifts_nor_lengthens_a_ban) {
    enum { TERM_S = 600, HOUR_S = 3600 };
    const Address address = address_ipv4(7, 0);
    Ban ban = {.has_range = true, .range = address_range_of_group(address)};
    ban_start(&ban, TERM_S, 0);
    BanList known = {0};
    assert_true(ban_list_add(&known, &ban, 0));
    for (int64_t jump_s = -HOUR_S; jump_s <= HOUR_S; jump_s += 2 * HOUR_S) {
        BanList reread = {0};
        ban.term =
            term_resume(ban.term.expires_unix_s, ban.term.expires_unix_s - TERM_S + jump_s, 0);
        assert_true(ban_list_add(&reread, &ban, 0));
        ban_list_refresh(&known, reread);
        assert_non_null(ban_list_find(&known, &ban.key, &address, (TERM_S - 1) * US_PER_S));
        assert_null(ban_list_find(&known, &ban.key, &address, (TERM_S + 1) * US_PER_S));
    }
    ban_list_destroy(&known);
}

TEST(a_ban_takes_a_range_or_an_ipv6_address_and_is_lifted_by_any_spelling) {
    Table *table = table_create("");
    const Player *inside = table_join(table, "Falcon", 1, 5);
    assert_output(table_command(table, "ban 127.0.0.6/30 1h"), 0, "banned address 127.0.0.4/30");
    table_run(table, 1);
    assert_int_equal(client_close_reason(inside->client), REASON_BANNED);
    assert_int_equal(client_close_reason(table_join(table, "Heron", 2, 7)->client), REASON_BANNED);
    assert_int_equal(client_state(table_join(table, "Kite", 3, 8)->client), CLIENT_PLAYING);
    assert_output(table_command(table, "ban 2001:DB8::5"), 0, "banned address 2001:db8::/64");
    assert_output(table_command(table, "unban [2001:db8::77]"), 0, "2001:db8::/64");
    assert_output(table_command(table, "unban 127.0.0.4/30"), 0, "unbanned");
    assert_int_equal(client_state(table_join(table, "Heron", 2, 7)->client), CLIENT_PLAYING);
    table_destroy(table);
}

TEST(a_ban_removes_everyone_it_keeps_out_and_names_them) {
    Table *table = table_create("bots = 4");
    const Player *target = table_join(table, "Falcon", 1, 2);
    const Player *housemate = table_join(table, "Kite", 2, 2);
    const Player *other = table_join(table, "Osprey", 3, 3);
    assert_output(table_command(table, "ban Falcon"), 0, "the ban removes Kite");
    table_run(table, 1);
    assert_int_equal(client_close_reason(target->client), REASON_BANNED);
    assert_int_equal(client_close_reason(housemate->client), REASON_BANNED);
    assert_int_equal(client_state(other->client), CLIENT_PLAYING);

    table_command(table, "ban 127.0.0.2");
    assert_output(table_command(table, "unban Falcon"), 0, "still banned: address 127.0.0.2");
    assert_false(output_has(table_command(table, "unban 127.0.0.2"), "still"));
    assert_int_equal(client_state(table_join(table, "Falcon", 1, 2)->client), CLIENT_PLAYING);
    table_destroy(table);
}

TEST(a_ban_of_a_player_on_this_machine_spares_the_others) {
    Table *table = table_create("");
    const Player *target = table_join(table, "Vulture", 1, 1);
    const Player *host = table_join(table, "Falcon", 2, 1);
    assert_output(table_command(table, "ban Vulture"), 0, "their address is not banned");
    table_run(table, 1);
    assert_int_equal(client_close_reason(target->client), REASON_BANNED);
    assert_int_equal(client_state(host->client), CLIENT_PLAYING);
    assert_int_equal(client_close_reason(table_join(table, "Other", 1, 1)->client), REASON_BANNED);
    assert_int_equal(client_state(table_join(table, "Kite", 3, 1)->client), CLIENT_PLAYING);
    table_destroy(table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ban_holds_by_key_and_address_until_lifted_or_over),
        cmocka_unit_test(a_mistyped_range_is_called_one),
        cmocka_unit_test(servers_that_share_a_folder_share_their_bans),
        cmocka_unit_test(setting_the_date_neither_lifts_nor_lengthens_a_ban),
        cmocka_unit_test(a_ban_takes_a_range_or_an_ipv6_address_and_is_lifted_by_any_spelling),
        cmocka_unit_test(a_ban_removes_everyone_it_keeps_out_and_names_them),
        cmocka_unit_test(a_ban_of_a_player_on_this_machine_spares_the_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
