// Lines for a host with players in it. One that starts with a digit is that puppet's chat, such as
// "1/vote map ledges", or with a '!' its vote message: "1!" and a kind, a mode and a subject calls
// one, and "1!y" casts one. An empty line lets time pass; any other goes to the console.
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

static void take_line(Crowd *crowd, Host *host, const char *line) {
    if (line[0] == '\0') {
        crowd->now_us += PAUSE_US;
    } else if (isdigit((unsigned char)line[0]) && line[1] == '!') {
        send_vote_message(crowd, (PeerId)(line[0] - '0') % PUPPETS, line + 2);
    } else if (isdigit((unsigned char)line[0])) {
        crowd_say(crowd, (PeerId)(line[0] - '0') % PUPPETS, CHAT_ALL, line + 1);
    } else if (strpbrk(line, "/\\~") == NULL) { // `map FILE` must stay in the working folder
        const Reply reply = console_execute(host, NULL, line);
        check(reply.text != NULL && is_plain_lines(reply.text));
        check(reply.code == EXIT_OK || reply.size > 1);
        free(reply.text);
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
