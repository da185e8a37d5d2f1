// map_picture.h: a map's sketch, as the menu and the cards for the next round show it.
#pragma once

#include "client/ui/widgets/theme.h"
#include "protocol/map_sketch.h"

// Centred in the frame. With no sketch, it shows a question mark.
void map_picture_draw(Canvas *canvas, Rect frame, const MapSketch *sketch);
