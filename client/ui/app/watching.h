// watching.h: the app's part in watching a replay.
#pragma once

#include "client/ui/app/app.h"

// Opens the one that --replay names, if any. False if the program should end now with `*exit_code`:
// the file was refused, or has been described.
bool watching_open_given(const Settings *settings, Replay **replay, ExitCode *exit_code);
// The one that the menu asks for.
void watching_start_chosen(App *app);

// These two need a viewer. The first ends it when the player leaves.
void watching_update(App *app, float frame_s);
void watching_draw(App *app);
