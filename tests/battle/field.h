// field.h: a battle over a scene that a test fills by hand.
#pragma once

#include "client/ui/battle/battle.h"
#include "tests/battle/screen.h"

// The camera is away from the world's origin, so that a missed offset shows.
#define FIELD_CAMERA ((Vec2){320, 320})
#define FIELD_SPOT ((Vec2){900, 700})
#define SPOT_ON_SCREEN vec2_sub(FIELD_SPOT, FIELD_CAMERA)

typedef struct {
    Screen screen;
    Audio *audio;
    Battle *battle;
    Arena arena;
    Scene scene;
    NameSource names;
} Field;

// An open map, seen by player 0, who has no vehicle. The baseline is the empty field.
Field *field_create(Mode mode, bool side_view);
void field_destroy(Field *field);
// Empties the scene, and resets the battle and its sound.
void field_clear(Field *field);

SceneBody *field_add_body(Field *field, BodyKind kind, Side side, Vec2 position);
SceneShot *field_add_shot(Field *field, ShotKind kind, Side side, Vec2 position);
void field_event(Field *field, EventKind kind, uint16_t subject, uint8_t detail);

// Moves bodies and shots at their velocities, a tick at a time.
void field_run(Field *field, int32_t ticks);
// Draws, and tells what differs from the baseline.
Change field_look(Field *field);

#define ENEMY ((Side){TEAM_ENEMY, NO_INDEX})
