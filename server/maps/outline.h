// outline.h: the shape of an object, as points.
#pragma once

#include "server/maps/document.h"
#include "server/maps/geometry.h"

typedef struct {
    TiledPoint *points; // the caller frees them, even after an error
    size_t count;       // 0 for a point, for text and for an object with no size
    bool is_closed;
} Outline;

// Whether it is a polygon or a polyline.
bool outline_has_points(const json_t *object);
// The rectangle that its width and height give, from its position.
bool outline_read_frame(const json_t *object, TiledBox *frame_px, Error *error);
// In its layer's pixels. A rectangle or ellipse fills `frame_px`.
bool outline_read(const json_t *object, TiledBox frame_px, Outline *outline, Error *error);
// Turns points about the object's position as it is turned, and moves them into its layer.
bool outline_place(const json_t *object, Outline outline, Error *error);
// The outline has at least one point.
TiledBox outline_bounds(Outline outline);
