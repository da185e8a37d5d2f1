// climber.h: gets a tank to a goal on a side-view map, by walking and leaping.
#pragma once

#include "ai/leap.h"
#include "ai/ledges.h"

// Zeroed is ready to use.
typedef struct {
    DriveLaw law; // that `ledges` was measured for
    Ledges ledges;
    Hop hop;
    int32_t hop_thoughts; // until it searches again
    int32_t balks;        // thoughts spent at the take-off with no leap that works
    Leap leap;
} Climber;

// Sets the way to walk, or starts `leap`. False once the tank can get no nearer.
bool climber_think(Climber *climber, const Senses *senses, Vec2 goal, Vec2 *way);
// Makes the next thought search again.
void climber_forget_way(Climber *climber);
