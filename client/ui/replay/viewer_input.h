// viewer_input.h: what each device does in a replay. As in the menus, these are fixed.
#pragma once

#include "client/ui/replay/viewer.h"

void viewer_handle(Viewer *viewer, const SDL_Event *event);
// Every frame: carries on with what is held.
void viewer_handle_held(Viewer *viewer, float frame_s);
void viewer_release_all(Viewer *viewer);
