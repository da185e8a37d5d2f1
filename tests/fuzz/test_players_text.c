// Our client cleans what it sends. These players do not.
#include <jansson.h>

#include "server/admin/console.h"
#include "server/host/status.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/venue.h"
#include "tests/support/test.h"

enum { LOG_BYTES = 8192 };

static const Hello hellos[PUPPETS] = {
    {"%n%s%999999d');--\"\\"},
    {"\x1B]0;x\a\x1B[2J\r\n\xC2\x9B"
     "A"},
    {"\xE2\x80\xAE<b>\xE2\x80\xAC\xFF\xC0\xAF"},
    {"\u3164\u200B\u2800\uFFFC "},
};
static const char *const shown_names[PUPPETS] = {"%n%s%999999d');--\"\\", "]0;x[2J A", "<b>",
                                                 "Player"};

static void keep_entry(void *context, const char *line) {
    checking_logger().write(NULL, line);
    strncat(context, line, LOG_BYTES - 1 - strlen(context));
}

static void assert_reply(Venue venue, const char *command, const char *part) {
    const Reply reply = console_execute(venue.host, NULL, command);
    assert_int_equal(reply.code, EXIT_OK);
    assert_true(is_plain_lines(reply.text));
    assert_contains(reply.text, part);
    reply_destroy(reply);
}

TEST(names_chat_and_votes_stay_text_in_the_log) {
    char log[LOG_BYTES] = "";
    const Venue venue = venue_open(hellos, (Logger){keep_entry, log});
    crowd_say(venue.crowd, 1, CHAT_ALL, "%n\n2030-01-01T00:00:00Z error \x1B[31mforged\xFF");
    crowd_say(venue.crowd, 2, CHAT_ALL, "\u3164\u200B");
    crowd_say(venue.crowd, 0, CHAT_ALL, "/vote kick <b>");
    crowd_wait(venue.crowd, 1);
    venue_close(venue);
    for (size_t i = 0; i < PUPPETS; i++) {
        assert_contains(log, shown_names[i]);
    }
    assert_contains(log, "says: %n 2030-01-01T00:00:00Z error [31mforged\n");
    assert_null(strstr(log, "\"<b>\" says"));
    assert_contains(log, "%n%s%999999d');--\"\\ (#2) called a vote to kick <b>");
}

TEST(names_stay_text_for_other_players_and_in_json) {
    const Venue venue = venue_open(hellos, checking_logger());
    crowd_wait(venue.crowd, TICKS_PER_S);
    Status *status = status_create(venue.host);
    status_refresh(status, venue.host);
    FILE *file = tmpfile();
    require(file != NULL);
    status_write_json(file, status);
    rewind(file);
    json_t *document = json_loadf(file, JSON_REJECT_DUPLICATES, NULL);
    for (PlayerSlot slot = 1; slot <= (PlayerSlot)PUPPETS; slot++) {
        const json_t *player = json_array_get(json_object_get(document, "players"), slot);
        const RosterEntry *entry = client_player(venue.crowd->bystander, slot);
        require(player != NULL && entry != NULL);
        assert_string_equal(json_string_value(json_object_get(player, "name")),
                            shown_names[slot - 1]);
        assert_string_equal(entry->name, shown_names[slot - 1]);
    }
    json_decref(document);
    fclose(file);
    free(status);
    venue_close(venue);
}

TEST(names_and_reasons_stay_text_on_the_console_and_among_the_bans) {
    const Venue venue = venue_open(hellos, checking_logger());
    for (size_t i = 0; i < PUPPETS; i++) {
        char command[64];
        snprintf(command, sizeof command, "ban %zu 1h '); DELETE FROM bans; %%n\x1B", i + 2);
        assert_reply(venue, "players", shown_names[i]);
        assert_reply(venue, command, shown_names[i]);
    }
    for (size_t i = 0; i < PUPPETS; i++) {
        assert_reply(venue, "bans", shown_names[i]);
    }
    assert_reply(venue, "bans", "'); DELETE FROM bans; %n");
    venue_close(venue);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_chat_and_votes_stay_text_in_the_log),
        cmocka_unit_test(names_stay_text_for_other_players_and_in_json),
        cmocka_unit_test(names_and_reasons_stay_text_on_the_console_and_among_the_bans),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
