// stage.h: turns views into scenes. It remembers shots in flight, so that each is stepped once.
#pragma once

#include "sim/scene.h"
#include "sim/view.h"

typedef struct Stage Stage;

Stage *stage_create(void);
void stage_destroy(Stage *stage);
// Call when the arena changes.
void stage_clear(Stage *stage);

// The scene at the view's own tick, for those with no network in between.
void stage_show_view(Stage *stage, const Arena *arena, const View *view, Scene *scene);
