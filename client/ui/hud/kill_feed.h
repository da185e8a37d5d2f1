// kill_feed.h: who destroyed or revived whom, under the radar.
#pragma once

#include "client/ui/hud/hud_context.h"

enum { KILL_FEED_LINES = 5 };

typedef struct {
    char name[NAME_BYTES]; // copied, since they may leave; empty for nobody
    Color color;
    bool own;
} FeedParty;

typedef struct {
    FeedParty actor, subject;
    Sprite icon;
    int64_t since_us;
} FeedLine;

// Zeroed is empty.
typedef struct {
    uint32_t count;
    FeedLine lines[KILL_FEED_LINES]; // the oldest first
    FeedLine own_death;              // until the player is back
} KillFeed;

// Ignores events that are no news.
void kill_feed_add(KillFeed *feed, const HudContext *context, const Event *event);
void kill_feed_draw(const KillFeed *feed, const HudContext *context);
// Which player destroyed this one, and with what. Nothing if none did.
void kill_feed_draw_killer(const KillFeed *feed, const HudContext *context, Vec2 centre);
