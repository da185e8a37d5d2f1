// geometry.h: points and boxes as Tiled has them, with y downwards.
#pragma once

#include <math.h>

typedef struct {
    double x, y;
} TiledPoint;

typedef struct {
    TiledPoint min, max;
} TiledBox;

static inline TiledBox tiled_box_join(TiledBox a, TiledBox b) {
    return (TiledBox){{fmin(a.min.x, b.min.x), fmin(a.min.y, b.min.y)},
                      {fmax(a.max.x, b.max.x), fmax(a.max.y, b.max.y)}};
}

static inline TiledPoint tiled_box_centre(TiledBox box) {
    return (TiledPoint){(box.min.x + box.max.x) / 2, (box.min.y + box.max.y) / 2};
}

// Stretches a box that is given in shares of a picture over that picture.
static inline TiledBox tiled_box_place(TiledBox shares, TiledPoint corner, TiledPoint size) {
    return (TiledBox){{corner.x + shares.min.x * size.x, corner.y + shares.min.y * size.y},
                      {corner.x + shares.max.x * size.x, corner.y + shares.max.y * size.y}};
}
