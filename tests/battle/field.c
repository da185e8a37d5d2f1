#include "tests/battle/field.h"

#include <stdlib.h>

#include "base/memory.h"

Field *field_create(Mode mode, bool side_view) {
    Field *field = memory_alloc(1, sizeof *field);
    field->screen = screen_open(CANVAS_WIDTH, CANVAS_HEIGHT);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    field->audio = audio_create(&(Logger){0});
    field->battle = battle_create(field->audio);
    battle_set_shake(field->battle, false);
    const Rules rules = rules_preset(DIFFICULTY_NORMAL);
    Map map = map_create("field", 80, 60);
    map.side_view = side_view;
    field->arena = arena_create(mode, &rules, map);
    field->scene.camera = rect_at(FIELD_CAMERA.x, FIELD_CAMERA.y, VIEW_WIDTH_PX, VIEW_HEIGHT_PX);
    field->scene.own.team = mode == MODE_DEATHMATCH ? TEAM_NONE : TEAM_BLUE;
    field_clear(field);
    field_look(field);
    screen_keep_as_baseline(&field->screen);
    return field;
}

void field_destroy(Field *field) {
    arena_destroy(&field->arena);
    battle_destroy(field->battle);
    audio_destroy(field->audio);
    screen_close(&field->screen);
    free(field);
}

void field_clear(Field *field) {
    field->scene.body_count = 0;
    field->scene.shot_count = 0;
    field->scene.match = (MatchStatus){0};
    battle_reset(field->battle);
    audio_stop_all(field->audio);
    battle_advance(field->battle, &field->arena, &field->scene, 0);
}

SceneBody *field_add_body(Field *field, BodyKind kind, Side side, Vec2 position) {
    Scene *scene = &field->scene;
    const uint16_t index = body_is_vehicle(kind) ? side.owner : (uint16_t)(500 + scene->body_count);
    scene->bodies[scene->body_count] =
        (SceneBody){.id = {index, 1},
                    .kind = kind,
                    .side = side,
                    .position = position,
                    .target = NO_INDEX,
                    .health = arena_full_health(&field->arena, kind)};
    return &scene->bodies[scene->body_count++];
}

SceneShot *field_add_shot(Field *field, ShotKind kind, Side side, Vec2 position) {
    Scene *scene = &field->scene;
    scene->shots[scene->shot_count] = (SceneShot){.key = scene->shot_count,
                                                  .kind = kind,
                                                  .side = side,
                                                  .position = position,
                                                  .velocity = {300, 0},
                                                  .muzzle = {position.x - 300, position.y},
                                                  .age_s = 1};
    return &scene->shots[scene->shot_count++];
}

void field_event(Field *field, EventKind kind, uint16_t subject, uint8_t detail) {
    const Event event = {.x_px = (uint16_t)FIELD_SPOT.x,
                         .y_px = (uint16_t)FIELD_SPOT.y,
                         .subject = subject,
                         .actor = NO_INDEX,
                         .kind = (uint8_t)kind,
                         .detail = detail};
    battle_event(field->battle, &field->arena, &field->scene, &event);
}

void field_run(Field *field, int32_t ticks) {
    Scene *scene = &field->scene;
    for (int32_t tick = 0; tick < ticks; tick++) {
        for (SceneBody *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
            body->position = vec2_along(body->position, body->velocity, TICK_S);
        }
        for (SceneShot *shot = scene->shots; shot < scene->shots + scene->shot_count; shot++) {
            shot->position = vec2_along(shot->position, shot->velocity, TICK_S);
        }
        audio_advance(field->audio, TICK_S);
        battle_advance(field->battle, &field->arena, scene, TICK_S);
    }
}

Change field_look(Field *field) {
    canvas_begin(field->screen.canvas);
    battle_draw(field->battle, field->screen.canvas, &field->arena, &field->scene, field->names);
    screen_capture(&field->screen);
    return screen_change(&field->screen);
}
