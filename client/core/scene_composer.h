// scene_composer.h: puts a scene together from three times: the player's vehicle and all that must
// be dodged at the predicted tick, other vehicles in the recent past, and the rest from the newest
// view.
#pragma once

#include "client/core/client.h"
#include "client/core/forecast.h"
#include "client/core/timing.h"

typedef struct SceneComposer SceneComposer;

SceneComposer *scene_composer_create(SceneUse use);
// Safe on NULL.
void scene_composer_destroy(SceneComposer *composer);

// `correction` is how far reconciling has moved the player's vehicle since the last call.
void scene_composer_compose(SceneComposer *composer, const ForecastBasis *basis,
                            const History *history, const Timing *timing, Vec2 correction,
                            Scene *scene);
