// hud.h: all that is drawn over the battlefield in a match.
#pragma once

#include "client/ui/hud/chat_log.h"
#include "client/ui/hud/coach.h"
#include "client/ui/hud/deploy_panel.h"
#include "client/ui/hud/kill_feed.h"
#include "client/ui/hud/net_graph.h"
#include "client/ui/hud/objective_news.h"
#include "client/ui/hud/panels.h"
#include "client/ui/hud/results.h"
#include "client/ui/profile/logbook.h"

typedef struct {
    char title[NAME_BYTES + 32];
    char detail[NAME_BYTES + 32];
    Color color;
    int64_t since_us;
} Banner;

// What the last update saw, so that a change can make a sound.
typedef struct {
    bool missile_ready, locking, jammed;
    uint32_t candidate, lock_count;
    int64_t acquiring_since_us;
    Peril peril;
    uint32_t countdown;
    int64_t next_warning_us;
} HudCues;

// Zeroed is a new one.
typedef struct {
    KillFeed feed;
    ChatLog chat;
    NetGraph graph;
    Cover cover;
    Results results;
    bool shows_graph;
    Banner banner;
    HudCues cues;
    Coach coach;
    ObjectiveNews news;
    DeployPanel deploy;
    ControlScheme scheme;
    float hints_left_s;
    bool hints_on_left;
} Hud;

// Call on a new epoch. Chat stays.
void hud_begin_round(Hud *hud, const HudContext *context, const Logbook *logbook);
void hud_event(Hud *hud, const HudContext *context, const Event *event);
// Returns true when the first-time hints have been on screen for their whole time.
bool hud_update(Hud *hud, const HudContext *context, Audio *audio, float frame_s);
// Whether the first-time hints are on screen.
bool hud_is_teaching(const Hud *hud, const HudContext *context);
void hud_draw(Hud *hud, const HudContext *context);
