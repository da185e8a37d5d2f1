#include "sim/view/scene.h"

const SceneBody *scene_find(const Scene *scene, uint16_t index) {
    for (uint32_t i = 0; i < scene->body_count; i++) {
        if (scene->bodies[i].id.index == index) {
            return &scene->bodies[i];
        }
    }
    return NULL;
}
