// cover.h: where on screen there have lately been vehicles and shots, which panels must not hide.
#pragma once

#include "client/ui/gfx/canvas.h"
#include "sim/view/scene.h"

enum { COVER_CELL = 40, COVER_COLUMNS = CANVAS_WIDTH / COVER_CELL };
enum { COVER_ROWS = CANVAS_HEIGHT / COVER_CELL };

typedef struct {
    float cells[COVER_ROWS][COVER_COLUMNS];
} CoverLayer;

// Zeroed is an empty screen.
typedef struct {
    CoverLayer vehicles, shots; // enemies are among the first, and missiles among the second
} Cover;

void cover_update(Cover *cover, const Scene *scene, float frame_s);
// From 0 to 1. It comes at once and goes slowly, so that a stream of bullets makes nothing flicker.
float cover_under(const CoverLayer *layer, Rect panel);
