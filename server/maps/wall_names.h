// wall_names.h: the ways in which people say that a layer, object or tile is solid.
#pragma once

#include "server/maps/document.h"

// Its name, class or template is "Walls", "collisionLayer2" or the like, or it has such a property
// that is true.
bool wall_names_mark(const json_t *node);
// The same test for properties alone, which are an array or, before Tiled 1.2, an object.
bool wall_names_mark_properties(json_t *properties);
// Its name or class has such a word among others, as "wall shadows" has, and so leaves a doubt.
bool wall_names_mention(const json_t *node);
