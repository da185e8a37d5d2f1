#include "client/ui/hud/chat_log.h"

#include <string.h>

#include "base/text.h"
#include "client/ui/gfx/bidi.h"

enum { LINE_LASTS_S = 10, ROOM_IN_PLAY = 150, ROOM_WHILE_TYPING = 400, PADDING = 10 };

static uint32_t find_muted(const ChatLog *log, const char *name) {
    uint32_t index = 0;
    while (index < log->muted_count && strcmp(log->muted[index], name) != 0) {
        index++;
    }
    return index;
}

bool chat_log_is_muted(const ChatLog *log, const char *name) {
    return find_muted(log, name) < log->muted_count;
}

static void unmute(ChatLog *log, uint32_t index) {
    log->muted_count--;
    memmove(log->muted[index], log->muted[index] + NAME_BYTES,
            (size_t)(log->muted_count - index) * NAME_BYTES);
}

void chat_log_toggle_mute(ChatLog *log, const char *name) {
    if (chat_log_is_muted(log, name)) {
        unmute(log, find_muted(log, name));
        return;
    }
    if (log->muted_count == MAX_MUTED) {
        unmute(log, 0);
    }
    text_copy(log->muted[log->muted_count++], NAME_BYTES, name);
}

static bool is_hidden(const ChatLog *log, const ChatLine *line) {
    return line->scope != CHAT_SERVER && chat_log_is_muted(log, line->name);
}

void chat_isolate_names(ChatLine *line, const Client *client) {
    if (!bidi_has_right_to_left(line->text)) {
        return;
    }
    const char *names[MAX_PLAYERS];
    size_t count = 0;
    for (uint32_t slot = 0; slot < MAX_PLAYERS; slot++) {
        const RosterEntry *player = client_player(client, (PlayerSlot)slot);
        if (player != NULL && bidi_has_right_to_left(player->name)) {
            names[count++] = player->name;
        }
    }
    char isolated[sizeof line->text];
    if (bidi_isolate_names(isolated, sizeof isolated, line->text, names, count)) {
        text_copy(line->text, sizeof line->text, isolated);
    }
}

bool chat_log_add(ChatLog *log, const ChatLine *line, int64_t now_us) {
    if (is_hidden(log, line)) {
        return false;
    }
    log->ring[log->total++ % CHAT_LOG_LINES] = (LoggedLine){*line, now_us};
    return true;
}

const LoggedLine *chat_log_recent(const ChatLog *log, uint32_t age) {
    const bool kept = age < log->total && age < CHAT_LOG_LINES;
    return kept ? &log->ring[(log->total - 1 - age) % CHAT_LOG_LINES] : NULL;
}

// Draws a line whose bottom is at `bottom`, and returns its height.
static float draw_line(const HudContext *context, const ChatLine *line, float bottom) {
    Canvas *canvas = context->canvas;
    const bool from_server = line->scope == CHAT_SERVER;
    char speaker[NAME_BYTES + 16 + BIDI_ISOLATION_BYTES] = "";
    if (!from_server) {
        snprintf(speaker, sizeof speaker, "%s" BIDI_ISOLATED("%s"),
                 line->scope == CHAT_TEAM ? "[team] " : "", line->name);
    }
    const Color color = from_server ? THEME_ACCENT : hud_player_color(context, line->speaker);
    const TextStyle name = style_within(style_bold(16, color, ALIGN_LEFT), 190);
    const float indent = from_server ? 0 : canvas_text_width(canvas, name, speaker) + 9;
    const TextStyle body =
        style_within(style_plain(16, from_server ? color : THEME_INK, ALIGN_LEFT),
                     CHAT_WIDTH - 2 * PADDING - indent);
    const float height = canvas_paragraph_height(canvas, body, line->text) + 4;
    const bool wraps = height > 1.5F * text_line_height(body);
    const float width = wraps ? body.max_width : canvas_text_width(canvas, body, line->text);
    const Rect plate = rect_at(HUD_MARGIN, bottom - height, indent + width + 2 * PADDING, height);
    theme_plate(canvas, plate);
    const Vec2 at = {plate.min.x + PADDING, plate.min.y + 2 + text_line_height(body) / 2};
    canvas_text(canvas, at, name, speaker);
    canvas_paragraph(canvas, (Vec2){at.x + indent, at.y}, body, line->text);
    return height;
}

void chat_log_draw(const ChatLog *log, const HudContext *context) {
    const float room = context->chatting ? ROOM_WHILE_TYPING : ROOM_IN_PLAY;
    float used = 0;
    for (uint32_t age = 0; used < room && chat_log_recent(log, age) != NULL; age++) {
        const LoggedLine *logged = chat_log_recent(log, age);
        const float opacity =
            context->chatting ? 1 : hud_fade(context, logged->since_us, LINE_LASTS_S);
        if (opacity > 0 && !is_hidden(log, &logged->line)) {
            canvas_set_opacity(context->canvas, opacity);
            used += draw_line(context, &logged->line, CHAT_BOTTOM - used) + 3;
        }
    }
    canvas_set_opacity(context->canvas, 1);
}
