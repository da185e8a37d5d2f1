// events.h: sends each SDL event to the window, a shortcut, the menu or the controls.
#pragma once

#include "client/ui/app/app.h"

void app_handle_event(App *app, const SDL_Event *event);
