// sortie-bench-frame: what a frame with 2,000 pattern shots on screen costs, as one line of JSON.
//
// `own_ms` is this thread's CPU time for stepping the shots, effects, sound and drawing, up to and
// including handing the batches to SDL. `raster_ms` is the wall time that SDL then takes to show
// them. SDL_VIDEODRIVER and SDL_RENDER_DRIVER choose the renderer.
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/histogram.h"
#include "base/memory.h"
#include "base/rng.h"
#include "client/ui/battle/battle.h"
#include "platform/clock.h"
#include "sim/view/scene_builder.h"

enum { SHOTS = 2000, WARM_UP_FRAMES = 300, FRAMES = 300, BOSS_INDEX = 100 };

typedef struct {
    Arena arena;
    View view;
    Scene scene;
    Rng rng;
    Histogram own_ms, raster_ms;
    uint32_t fewest_shots, most_draw_calls, most_triangles;
} Bench;

static double thread_cpu_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static uint32_t shots_on_screen(const Scene *scene) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->shot_count; i++) {
        count += rect_contains(scene->camera, scene->shots[i].position);
    }
    return count;
}

static BodyView body_at(BodyKind kind, uint16_t index, Vec2 at) {
    const Vec2 units = vec2_scale(at, (float)body_specs[kind].precision.units_per_px);
    return (BodyView){.x = (int32_t)units.x,
                      .y = (int32_t)units.y,
                      .index = index,
                      .owner = kind == BODY_BOSS ? NO_INDEX : index,
                      .kind = (uint8_t)kind,
                      .team = kind == BODY_BOSS ? TEAM_ENEMY : TEAM_BLUE,
                      .health = 5};
}

static void set_scene(Bench *bench) {
    const Rules rules = rules_preset(DIFFICULTY_NORMAL);
    Map map = map_create("bench", 40, 23);
    for (int32_t i = 0; i < 60; i++) {
        map_set_wall(&map, 4 + i % 6 + i / 30 * 26, 3 + i % 30 / 6 * 4);
    }
    bench->arena = arena_create(MODE_COOP, &rules, map);
    // A view holds too few launches for small volleys to fill the screen, however they are tuned.
    for (ShotKind kind = SHOT_RING; kind <= SHOT_REAIMED; kind++) {
        ShotSpec *spec = &bench->arena.shots[kind];
        spec->count = SCENE_MAX_SHOTS / VIEW_MAX_LAUNCHES;
        spec->spread_rad = ANGLE_TAU / (float)spec->count;
    }
    const Vec2 centre = rect_centre(map_bounds(&bench->arena.map));
    View *view = &bench->view;
    view->match = (MatchStatus){
        .boss_percent = 100, .box_x_px = (uint32_t)centre.x, .box_y_px = (uint32_t)centre.y};
    view->bodies[view->body_count++] = body_at(BODY_PLANE, 0, (Vec2){centre.x, centre.y + 200});
    view->bodies[view->body_count++] = body_at(BODY_BOSS, BOSS_INDEX, centre);
    bench->fewest_shots = UINT32_MAX;
}

// A volley of any pattern each tick, in place of the oldest, keeps the screen steadily full.
static void step_view(Bench *bench) {
    View *view = &bench->view;
    view->tick++;
    if (view->launch_count == VIEW_MAX_LAUNCHES) {
        memmove(view->launches, view->launches + 1, --view->launch_count * sizeof(Launch));
    }
    Pose from = {.heading_rad = rng_float(&bench->rng, -ANGLE_PI, ANGLE_PI)};
    from.position.x = (float)view->match.box_x_px + rng_float(&bench->rng, -300, 300);
    from.position.y = (float)view->match.box_y_px;
    const ShotKind kind = (ShotKind)rng_int(&bench->rng, SHOT_RING, SHOT_REAIMED);
    Launch launch = launch_make(&bench->arena, kind, view->tick, BOSS_INDEX, TEAM_ENEMY, from);
    launch.box_x = (uint16_t)view->match.box_x_px;
    launch.box_y = (uint16_t)view->match.box_y_px;
    view->launches[view->launch_count++] = launch;
}

static void play(Bench *bench, SDL_Renderer *renderer, Canvas *canvas) {
    Audio *audio = audio_create(&(Logger){0});
    Battle *battle = battle_create(audio);
    SceneBuilder *builder = scene_builder_create();
    for (int32_t frame = -WARM_UP_FRAMES; frame < FRAMES; frame++) {
        step_view(bench);
        const double start_ms = thread_cpu_ms();
        scene_builder_build(builder, &bench->arena, &bench->view, &bench->scene);
        audio_advance(audio, TICK_S);
        battle_advance(battle, &bench->arena, &bench->scene, TICK_S);
        if (frame < -2) {
            continue; // the screen is still filling; two frames are enough to make the textures
        }
        canvas_begin(canvas);
        battle_draw(battle, canvas, &bench->arena, &bench->scene, (NameSource){0});
        canvas_end(canvas);
        const double own_ms = thread_cpu_ms() - start_ms;
        const int64_t handed_over_us = clock_now_us();
        SDL_RenderPresent(renderer);
        if (frame >= 0) {
            const CanvasStats stats = canvas_stats(canvas);
            histogram_add(&bench->own_ms, own_ms);
            histogram_add(&bench->raster_ms, (double)(clock_now_us() - handed_over_us) / US_PER_MS);
            bench->fewest_shots = min_uint(bench->fewest_shots, shots_on_screen(&bench->scene));
            bench->most_draw_calls = max_uint(bench->most_draw_calls, stats.draw_calls);
            bench->most_triangles = max_uint(bench->most_triangles, stats.triangles);
        }
    }
    scene_builder_destroy(builder);
    battle_destroy(battle);
    audio_destroy(audio);
}

static bool report(const Bench *bench, SDL_Renderer *renderer, Error *error) {
    SDL_RendererInfo info = {0};
    SDL_GetRendererInfo(renderer, &info);
    json_t *line =
        json_pack("{ss si so so si si}", "renderer", info.name, "shots_on_screen",
                  (int)bench->fewest_shots, "own_ms", histogram_summary_json(&bench->own_ms),
                  "raster_ms", histogram_summary_json(&bench->raster_ms), "draw_calls",
                  (int)bench->most_draw_calls, "triangles", (int)bench->most_triangles);
    json_dumpf(line, stdout, JSON_REAL_PRECISION(4));
    putchar('\n');
    json_decref(line);
    return bench->fewest_shots >= SHOTS ||
           error_set(error, "The screen held fewer than %d shots, so the run is void.", SHOTS);
}

static bool run(SDL_Renderer *renderer, Error *error) {
    Canvas *canvas = canvas_create(renderer, error);
    if (canvas == NULL) {
        return false;
    }
    Bench *bench = memory_alloc(1, sizeof *bench);
    set_scene(bench);
    play(bench, renderer, canvas);
    const bool valid = report(bench, renderer, error);
    arena_destroy(&bench->arena);
    free(bench);
    canvas_destroy(canvas);
    return valid;
}

int main(void) {
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1"); // or naming a renderer makes SDL draw at each call
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    Error error;
    const bool opened =
        SDL_Init(SDL_INIT_VIDEO) == 0 &&
        SDL_CreateWindowAndRenderer(CANVAS_WIDTH, CANVAS_HEIGHT, 0, &window, &renderer) == 0;
    const bool done = opened ? run(renderer, &error)
                             : error_set(&error, "Cannot open a window: %s.", SDL_GetError());
    if (!done) {
        fprintf(stderr, "%s\n", error.message);
    }
    if (opened) {
        SDL_DestroyRenderer(renderer);
        SDL_DestroyWindow(window);
    }
    SDL_Quit();
    return done ? EXIT_OK : EXIT_FAILED;
}
