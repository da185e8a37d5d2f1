// sandbox.h: one bot in a scene that a test lays out. Only the bot's own vehicle is simulated.
#pragma once

#include "ai/brain.h"

typedef struct {
    Arena arena;
    Brain *brain;
    Input input;    // of the last step
    uint32_t fired; // in the last step, a bit per weapon
    Scene scene;    // its first body is the bot's
} Sandbox;

// Takes over the map.
Sandbox *sandbox_create(Mode mode, const Rules *rules, Map map, Vec2 start, BrainSetup setup);
void sandbox_destroy(Sandbox *sandbox);

// A hostile body, or a pickup. It moves at its `velocity`.
SceneBody *sandbox_add(Sandbox *sandbox, BodyKind kind, Vec2 position);
// Shots fly straight.
void sandbox_step(Sandbox *sandbox);

// '#' is a wall. `rows` ends with NULL.
Map sandbox_map(const char *const *rows, bool side_view);
// The centre of the tile that holds this letter.
Vec2 sandbox_find(const char *const *rows, char letter);
