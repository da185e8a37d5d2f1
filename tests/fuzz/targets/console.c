// Lines for a host with players in it. One that starts with a digit is that puppet's chat, such as
// "1/vote map ledges"; an empty one lets time pass; any other goes to the console.
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "server/host/console.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/venue.h"

enum { MOST_LINES = 24, PAUSE_US = 4 * US_PER_S };

static void take_line(Crowd *crowd, Host *host, const char *line) {
    if (line[0] == '\0') {
        crowd->now_us += PAUSE_US;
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
