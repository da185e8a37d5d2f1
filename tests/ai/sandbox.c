#include "tests/ai/sandbox.h"

#include "base/memory.h"
#include "tests/support/test.h"

Sandbox *sandbox_create(Mode mode, const Rules *rules, Map map, Vec2 start, BrainSetup setup) {
    Sandbox *sandbox = memory_alloc(1, sizeof *sandbox);
    sandbox->arena = arena_create(mode, rules, map);
    sandbox->brain = brain_create(setup);
    Scene *scene = &sandbox->scene;
    scene->alive = true;
    scene->vehicle = (Vehicle){.position = start, .kind = mode_specs[mode].vehicle};
    scene->own = (OwnStatus){.team = mode == MODE_COOP ? TEAM_BLUE : TEAM_NONE, .lock = NO_INDEX};
    sandbox_add(sandbox, scene->vehicle.kind, start)->side = (Side){(Team)scene->own.team, 0};
    return sandbox;
}

void sandbox_destroy(Sandbox *sandbox) {
    brain_destroy(sandbox->brain);
    arena_destroy(&sandbox->arena);
    free(sandbox);
}

SceneBody *sandbox_add(Sandbox *sandbox, BodyKind kind, Vec2 position) {
    const uint16_t index = (uint16_t)sandbox->scene.body_count++;
    SceneBody *body = &sandbox->scene.bodies[index];
    *body = (SceneBody){.id = {index, 1},
                        .kind = kind,
                        .side = {sandbox->arena.mode == MODE_COOP ? TEAM_ENEMY : TEAM_NONE, index},
                        .position = position,
                        .target = NO_INDEX,
                        .health = arena_full_health(&sandbox->arena, kind),
                        .variant = kind == BODY_PICKUP ? PICKUP_SPREAD : 0};
    return body;
}

void sandbox_step(Sandbox *sandbox) {
    Scene *scene = &sandbox->scene;
    scene->camera = map_camera(&sandbox->arena.map, scene->vehicle.position);
    if (brain_is_due(sandbox->brain)) {
        brain_think(sandbox->brain, &sandbox->arena, scene);
    }
    sandbox->input = brain_act(sandbox->brain, &sandbox->arena, &scene->vehicle);
    sandbox->fired = vehicle_step(&scene->vehicle, &sandbox->arena, sandbox->input);
    scene->bodies[0].position = scene->vehicle.position;
    for (uint32_t i = 1; i < scene->body_count; i++) {
        SceneBody *body = &scene->bodies[i];
        body->position = vec2_along(body->position, body->velocity, TICK_S);
    }
    for (uint32_t i = 0; i < scene->shot_count; i++) {
        SceneShot *shot = &scene->shots[i];
        shot->position = vec2_along(shot->position, shot->velocity, TICK_S);
        shot->age_s += TICK_S;
    }
}

Map sandbox_map(const char *const *rows, bool side_view) {
    int32_t height = 0;
    while (rows[height] != NULL) {
        height++;
    }
    require(height > 0);
    Map map = map_create("sandbox", (int32_t)strlen(rows[0]), height);
    map.side_view = side_view;
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < map.width; x++) {
            if (rows[y][x] == '#') {
                map_set_wall(&map, x, y);
            }
        }
    }
    return map;
}

Vec2 sandbox_find(const char *const *rows, char letter) {
    for (uint16_t y = 0;; y++) {
        require(rows[y] != NULL);
        const char *found = strchr(rows[y], letter);
        if (found != NULL) {
            return map_tile_centre((Tile){(uint16_t)(found - rows[y]), y});
        }
    }
}
