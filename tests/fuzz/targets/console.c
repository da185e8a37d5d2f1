// Lines for a host with players in it. One that starts with a digit is that puppet's chat, such as
// "1/vote map ledges", or with a '!' its vote message: "1!" and a kind, a mode and a subject calls
// one, and "1!y" casts one. With a '>' it is an order: a digit each for the kind, player, term,
// role and mode, and then a map. An empty line lets time pass; any other goes to the console.
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "platform/clock.h"
#include "server/admin/console.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/venue.h"

enum { MOST_LINES = 24, PAUSE_US = 4 * US_PER_S };

static void send_vote_message(Crowd *crowd, PeerId peer, const char *text) {
    Message message = {.kind = MESSAGE_CAST_VOTE, .votes_yes = text[0] == 'y'};
    if (strlen(text) >= 2) {
        message = (Message){.kind = MESSAGE_CALL_VOTE,
                            .motion = {(MotionKind)((uint8_t)(text[0] - '0') % MOTION_KIND_COUNT),
                                       (Mode)((uint8_t)(text[1] - '0') % MODE_COUNT)}};
        text_copy(message.motion.subject, sizeof message.motion.subject, text + 2);
    }
    crowd_send(crowd, peer, &message);
}

static uint32_t count_tags(const Host *host, TagKind kind) {
    TagList list = store_list_tags(host->setup.store, kind, host->now_us);
    const uint32_t count = list.count;
    tag_list_destroy(&list);
    return count;
}

static void send_order(Crowd *crowd, const Host *host, PeerId peer, const char *text) {
    uint8_t digits[5] = {0};
    for (size_t i = 0; i < sizeof digits && *text != '\0'; i++) {
        digits[i] = (uint8_t)(*text++ - '0');
    }
    Message message = {.kind = MESSAGE_ORDER,
                       .order = {(OrderKind)(digits[0] % ORDER_KIND_COUNT), digits[1], digits[2],
                                 (Role)(digits[3] % ROLE_COUNT), (Mode)(digits[4] % MODE_COUNT)}};
    text_copy(message.order.map, sizeof message.order.map, text);
    const uint32_t moderators = count_tags(host, TAG_MODERATOR);
    const uint32_t mutes = count_tags(host, TAG_MUTED);
    crowd_send(crowd, peer, &message);
    crowd_wait(crowd, 1);
    check(count_tags(host, TAG_MODERATOR) == moderators);
    check(moderators > 0 || count_tags(host, TAG_MUTED) <= mutes);
}

static void take_line(Crowd *crowd, Host *host, const char *line) {
    if (line[0] == '\0') {
        crowd->now_us += PAUSE_US;
    } else if (isdigit((unsigned char)line[0]) && line[1] == '!') {
        send_vote_message(crowd, (PeerId)(line[0] - '0') % PUPPETS, line + 2);
    } else if (isdigit((unsigned char)line[0]) && line[1] == '>') {
        send_order(crowd, host, (PeerId)(line[0] - '0') % PUPPETS, line + 2);
    } else if (isdigit((unsigned char)line[0])) {
        crowd_say(crowd, (PeerId)(line[0] - '0') % PUPPETS, CHAT_ALL, line + 1);
    } else if (strpbrk(line, "/\\~") == NULL) { // `map FILE` must stay in the working folder
        const Reply reply = console_execute(host, NULL, line);
        check(reply.text != NULL && is_plain_lines(reply.text));
        check(reply.code == EXIT_OK || reply.size > 1);
        reply_destroy(reply);
    }
    crowd_wait(crowd, 2);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const Hello hellos[PUPPETS] = {
        {"Ann"}, {"Bo 2"}, {"%s%n \"'; --"}, {"Zoë", .bot = true}};
    const Venue venue = venue_open(hellos, checking_logger());
    char *text = memcpy(memory_alloc(size + 1, 1), data, size);
    char *rest = text;
    for (uint32_t lines = 0; rest != NULL && lines < MOST_LINES; lines++) {
        take_line(venue.crowd, venue.host, strsep(&rest, "\n"));
    }
    free(text);
    venue_close(venue);
    return 0;
}
