// chat_log.h: what has been said, at the bottom left, and whom the player has muted.
#pragma once

#include "client/ui/hud/hud_context.h"

enum { CHAT_LOG_LINES = 32, MAX_MUTED = 128, CHAT_WIDTH = 420, CHAT_BOTTOM = CANVAS_HEIGHT - 70 };

typedef struct {
    ChatLine line;
    int64_t since_us;
} LoggedLine;

// Zeroed is empty.
typedef struct {
    uint32_t total;
    LoggedLine ring[CHAT_LOG_LINES];
    // By name, which unlike a slot stays with someone who leaves and comes back.
    uint32_t muted_count;
    char muted[MAX_MUTED][NAME_BYTES];
} ChatLog;

// Keeps players' Hebrew and Arabic names from turning the rest of the line round.
void chat_isolate_names(ChatLine *line, const Client *client);
// False if the speaker is muted.
bool chat_log_add(ChatLog *log, const ChatLine *line, int64_t now_us);
// 0 is the newest. NULL beyond the oldest that is kept.
const LoggedLine *chat_log_recent(const ChatLog *log, uint32_t age);
bool chat_log_is_muted(const ChatLog *log, const char *name);
// Muting also hides what they have already said. With no room, the oldest mute ends.
void chat_log_toggle_mute(ChatLog *log, const char *name);
void chat_log_draw(const ChatLog *log, const HudContext *context);
