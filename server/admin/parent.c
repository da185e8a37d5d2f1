#include "server/admin/parent.h"

#include <stdio.h>
#include <string.h>

#include "base/child_message.h"
#include "base/text.h"
#include "protocol/map_sketch.h"
#include "server/maps/catalog.h"

_Static_assert(MODE_COUNT <= 32, "ChildMessage.modes has a bit for each mode");

static void tell(ChildMessage message, const char *text) {
    text_copy(message.text, sizeof message.text, text);
    message.text[strcspn(message.text, "\n")] = '\0';
    char line[CHILD_MESSAGE_BYTES];
    child_message_encode(&message, line);
    fputs(line, stdout);
    fflush(stdout);
}

void parent_tell_port(uint16_t port) {
    tell((ChildMessage){.kind = CHILD_LISTENING, .port = port}, "");
}

void parent_tell_link(const Web *web) {
    const WebLink link = web_link(web);
    const QrCode code = web_qr_code(&link);
    tell((ChildMessage){.kind = CHILD_WEB_LINK, .port = address_port(web_address(web))}, link.text);
    for (uint32_t row = 0; row < code.size; row++) {
        tell((ChildMessage){.kind = CHILD_QR_ROW}, code.rows[row]);
    }
}

void parent_tell_outreach(const OutreachNews *news) {
    if (news->directory == OUTREACH_WORKS) {
        tell((ChildMessage){.kind = CHILD_INVITE}, news->invite.text);
    } else if (news->directory == OUTREACH_FAILS) {
        tell((ChildMessage){.kind = CHILD_NO_INVITE}, news->directory_trouble.message);
    }
    if (news->router == OUTREACH_WORKS) {
        const Endpoint forwarded = endpoint_of(news->forwarded);
        tell((ChildMessage){.kind = CHILD_FORWARDED}, endpoint_text(&forwarded).text);
    } else if (news->router == OUTREACH_FAILS) {
        tell((ChildMessage){.kind = CHILD_NOT_FORWARDED}, news->router_trouble.message);
    }
}

void parent_tell_refusal(const char *reply) {
    const char *last_line = reply != NULL ? reply : "";
    for (const char *at = last_line; *at != '\0'; at++) {
        last_line = at[0] == '\n' && at[1] != '\0' ? at + 1 : last_line;
    }
    tell((ChildMessage){.kind = CHILD_REFUSED}, last_line);
}

void parent_tell_failure(const char *cause) {
    tell((ChildMessage){.kind = CHILD_FAILED}, cause);
}

static void tell_sketch(const char *name) {
    Map map;
    if (!catalog_load(name, 1, 0, &map, &(Error){0})) {
        return;
    }
    const MapSketch sketch = map_sketch_make(&map);
    map_destroy(&map);
    for (uint32_t y = 0; y < sketch.height; y++) {
        char row[SKETCH_MAX_WIDTH + 1] = "";
        for (uint32_t x = 0; x < sketch.width; x++) {
            row[x] = map_sketch_is_wall(&sketch, x, y) ? '#' : '.';
        }
        tell((ChildMessage){.kind = CHILD_MAP_ROW}, row);
    }
}

void parent_tell_maps(void) {
    for (size_t i = 0; i < catalog_count(); i++) {
        const BuiltInMap *map = catalog_at(i);
        ChildMessage message = {.kind = CHILD_MAP, .side_view = map->side_view};
        for (Mode mode = 0; mode < MODE_COUNT; mode++) {
            message.modes |= (uint32_t)map->suits[mode] << mode;
        }
        tell(message, map->name);
        tell_sketch(map->name);
    }
    if (web_has_own_page()) {
        tell((ChildMessage){.kind = CHILD_HAS_PAGE}, "");
    }
}
