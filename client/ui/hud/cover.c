#include "client/ui/hud/cover.h"

#define RISE_PER_S 14.0F
#define FALL_PER_S 1.4F
#define FULLEST 1.6F // what is over 1 holds a panel faded for a moment

enum { BODY_REACH_PX = 20 };

typedef struct {
    int32_t left, top, right, bottom; // the last two are past the end
} Cells;

static Cells cells_of(Rect rect) {
    return (Cells){max_int(floor_to_int(rect.min.x / COVER_CELL), 0),
                   max_int(floor_to_int(rect.min.y / COVER_CELL), 0),
                   min_int(floor_to_int(rect.max.x / COVER_CELL) + 1, COVER_COLUMNS),
                   min_int(floor_to_int(rect.max.y / COVER_CELL) + 1, COVER_ROWS)};
}

typedef struct {
    bool cells[COVER_ROWS][COVER_COLUMNS];
} Taken;

static void mark(Taken *taken, Vec2 at) {
    const Cells cells = cells_of(rect_around(at, BODY_REACH_PX, BODY_REACH_PX));
    for (int32_t y = cells.top; y < cells.bottom; y++) {
        for (int32_t x = cells.left; x < cells.right; x++) {
            taken->cells[y][x] = true;
        }
    }
}

static void ease(CoverLayer *layer, const Taken *taken, float frame_s) {
    for (int32_t y = 0; y < COVER_ROWS; y++) {
        for (int32_t x = 0; x < COVER_COLUMNS; x++) {
            const float change = (taken->cells[y][x] ? RISE_PER_S : -FALL_PER_S) * frame_s;
            layer->cells[y][x] = clamp_float(layer->cells[y][x] + change, 0, FULLEST);
        }
    }
}

void cover_update(Cover *cover, const Scene *scene, float frame_s) {
    Taken vehicles = {0};
    Taken shots = {0};
    for (const SceneBody *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
        const bool is_missile = body_is_homing(body->kind);
        if (is_missile || body_is_vehicle(body->kind) || body_is_enemy(body->kind)) {
            mark(is_missile ? &shots : &vehicles, vec2_sub(body->position, scene->camera.min));
        }
    }
    for (const SceneShot *shot = scene->shots; shot < scene->shots + scene->shot_count; shot++) {
        mark(&shots, vec2_sub(shot->position, scene->camera.min));
    }
    ease(&cover->vehicles, &vehicles, frame_s);
    ease(&cover->shots, &shots, frame_s);
}

float cover_under(const CoverLayer *layer, Rect panel) {
    const Cells cells = cells_of(panel);
    float most = 0;
    for (int32_t y = cells.top; y < cells.bottom; y++) {
        for (int32_t x = cells.left; x < cells.right; x++) {
            most = max_float(most, layer->cells[y][x]);
        }
    }
    return min_float(most, 1);
}
