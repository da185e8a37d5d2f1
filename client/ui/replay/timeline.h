// timeline.h: the viewer's panel: the track with its marks, the buttons, and their keys. It fades
// while the replay plays untouched.
#pragma once

#include "client/ui/replay/viewer.h"

typedef struct {
    char text[16];
} ClockText;

// "3:07" or "1:03:07".
ClockText timeline_clock(double time_s);

typedef struct {
    bool is_on_panel, is_on_track;
    ViewerOrder order;
} TimelineHit;

TimelineHit timeline_hit(const Viewer *viewer, Vec2 point);
double timeline_time_at(const Viewer *viewer, Vec2 point);
Rect timeline_track(void);
// Of the button that gives this order. Empty if there is none.
Rect timeline_button(ViewerOrder order);

void timeline_draw(const Viewer *viewer);
