// shot_law.h: how a shot's speed and course change as it flies.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    EDGE_LEFT = 1 << 0,
    EDGE_TOP = 1 << 1,
    EDGE_RIGHT = 1 << 2,
    EDGE_BOTTOM = 1 << 3,
    EDGES_ALL = (1 << 4) - 1
} Edge;

typedef struct {
    float acceleration; // px/s each second
    float min_speed, max_speed;
    float turn_rad; // each second
    float gravity;  // px/s each second
    uint32_t edges; // which edges of the box reflect
    bool reaim;
} ShotLaw;
