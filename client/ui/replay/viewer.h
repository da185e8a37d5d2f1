// viewer.h: watches a replay, with the game's own picture, sound and HUD. The fields are open for
// its controls, its timeline and tests.
#pragma once

#include "client/ui/hud/hud.h"
#include "client/ui/profile/profile.h"
#include "client/ui/widgets/notices.h"
#include "replay/reader.h"

typedef enum {
    VIEWER_NONE,
    VIEWER_PAUSE, // or play on
    VIEWER_STEP_BACK,
    VIEWER_STEP_ON,
    VIEWER_JUMP_BACK,
    VIEWER_JUMP_ON,
    VIEWER_LAST_MARK,
    VIEWER_NEXT_MARK,
    VIEWER_TO_START,
    VIEWER_TO_END,
    VIEWER_SLOWER,
    VIEWER_FASTER,
    VIEWER_LAST_PLAYER,
    VIEWER_NEXT_PLAYER,
    VIEWER_ROAM, // or follow again
    VIEWER_LEAVE
} ViewerOrder;

typedef enum { DRAGGING_NOTHING, DRAGGING_TIME, DRAGGING_CAMERA } Dragging;

typedef struct {
    // Lent by the app.
    Gui *gui;
    const Profile *profile;
    Notices *notices;

    Replay *replay;
    const char *told_flaw;
    double time_s;
    int32_t speed_step; // the speed is 2 to this power
    bool is_paused, wants_to_leave;
    PlayerSlot followed; // NO_INDEX to roam
    Vec2 focus;

    Controls controls;    // only for the scoreboard's key
    Bindings no_bindings; // for the HUD, whose keys do nothing here
    uint32_t pan_keys, held_triggers;
    Dragging dragging;
    Vec2 dragged_from;
    int64_t last_input_us;

    Client *roster;
    Battle *battle;
    Hud hud;
    Scene scene;
    ReplayFrame frame;
} Viewer;

// Takes over the replay.
Viewer *viewer_start(Replay *replay, double at_s, Gui *gui, const Profile *profile,
                     Notices *notices);
// Safe on NULL.
void viewer_end(Viewer *viewer);

void viewer_obey(Viewer *viewer, ViewerOrder order);
void viewer_seek(Viewer *viewer, double time_s);
// Only a server's replay has a camera to move.
bool viewer_can_roam(const Viewer *viewer);
void viewer_pan(Viewer *viewer, Vec2 px);
// Follows the player who is at this point of the canvas, if any is.
void viewer_follow_at(Viewer *viewer, Vec2 point);

void viewer_update(Viewer *viewer, float frame_s);
void viewer_draw(Viewer *viewer);
// For the music, from 0 to 1.
float viewer_tension(const Viewer *viewer);
