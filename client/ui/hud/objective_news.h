// objective_news.h: a line and a sound when a zone or a flag changes hands. It goes by what has
// changed between scenes, so nothing is missed however far away it was.
#pragma once

#include "client/ui/hud/hud_context.h"

// Zeroed is a new round.
typedef struct {
    bool has_seen;
    Objectives objectives;
    uint32_t scores[2];

    char text[NAME_BYTES + 80];
    Color color;
    int64_t since_us;
} ObjectiveNews;

void objective_news_update(ObjectiveNews *news, const HudContext *context, Audio *audio);
void objective_news_draw(const ObjectiveNews *news, const HudContext *context);
