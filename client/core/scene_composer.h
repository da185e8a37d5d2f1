// picture.h: puts a scene together from three times: the player's vehicle and all that must be
// dodged at the predicted tick, other vehicles in the recent past, and the rest from the newest
// view.
#pragma once

#include "client/core/client.h"
#include "client/core/forecast.h"
#include "client/core/timing.h"

typedef struct Picture Picture;

Picture *picture_create(SceneUse use);
// Safe on NULL.
void picture_destroy(Picture *picture);

// `correction` is how far reconciling has moved the player's vehicle since the last call.
void picture_compose(Picture *picture, const Present *present, const History *history,
                     const Timing *timing, Vec2 correction, Scene *scene);
