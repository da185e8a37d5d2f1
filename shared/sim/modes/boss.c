#include "sim/modes/boss.h"

#include "sim/content/boss_spec.h"
#include "sim/modes/squad.h"
#include "sim/world/bodies.h"
#include "sim/world/pickups.h"
#include "sim/world/shots.h"

enum { ROAM_PERIOD_TICKS = 20 * TICKS_PER_S, ROAM_SPEED = 110, LOOT_COUNT = 3, LOOT_RING_PX = 60 };
enum { RAGE_BREATH_TICKS = TICKS_PER_S };
static const float health_per_rank = 0.5F;
static const float health_per_ally = 1;
// A team can revive its fallen, so a boss also fires faster at one, and later bosses more so.
static const float haste_per_ally[BOSS_COUNT] = {0.08F, 0.17F, 0.33F};
static const float most_hasty_allies = 3;

void boss_arrive(World *world, Body *boss, int32_t rank) {
    const float allies = (float)(squad_size(world) - 1);
    const float scale =
        (1 + health_per_rank * (float)min_int(rank, 20)) * (1 + health_per_ally * allies);
    boss->health = round_to_int((float)boss->health * scale);
    boss->variant = (uint32_t)rank % BOSS_COUNT;
    world->boss = (Boss){.id = boss->id,
                         .full_health = boss->health,
                         .haste = 1 + haste_per_ally[clamp_int(rank, 0, BOSS_COUNT - 1)] *
                                          min_float(allies, most_hasty_allies),
                         .wait_ticks = TICKS_PER_S};

    const Vec2 box = rect_centre(map_camera(&world->arena->map, boss->pose.position));
    world->status.boss_number = boss->variant;
    world->status.box_x_px = (uint32_t)box.x;
    world->status.box_y_px = (uint32_t)box.y;
}

// A figure of eight over the middle of the box. A boss hovers, so walls do not stop it.
static Vec2 roam(const World *world, const Body *boss, int32_t ticks) {
    Pose pose = boss->pose;
    for (int32_t tick = 0; tick < ticks; tick++) {
        const int32_t phase_ticks =
            (boss->age_ticks % ROAM_PERIOD_TICKS + tick) % ROAM_PERIOD_TICKS;
        const float phase_rad = ANGLE_TAU * (float)phase_ticks / ROAM_PERIOD_TICKS;
        const Vec2 point = {(float)world->status.box_x_px + 240 * angle_direction(phase_rad).y,
                            (float)world->status.box_y_px - 60 +
                                70 * angle_direction(2 * phase_rad).y};
        pose = motion_seeker(pose, point, ROAM_SPEED);
    }
    return pose.position;
}

// The volley leaves after the warning, from where the boss will be by then.
static void fire_next(World *world, Body *boss) {
    Boss *state = &world->boss;
    const BossMove *move = &boss_specs[boss->variant].moves[state->phase][state->move];
    const float heading_rad = (move->aimed ? boss->aim_rad : -ANGLE_PI / 2) +
                              (float)state->repeat * move->turn_deg * RAD_PER_DEG;
    boss->charge_ticks = world->arena->shots[move->kind].delay_ticks;
    Launch launch = launch_make(world->arena, move->kind, world->tick, boss->id.index, TEAM_ENEMY,
                                (Pose){roam(world, boss, boss->charge_ticks), heading_rad});
    if (world->arena->shots[move->kind].law.edges != 0) {
        launch.box_x = (uint16_t)world->status.box_x_px;
        launch.box_y = (uint16_t)world->status.box_y_px;
    }
    shots_fire(world, launch);

    const bool is_last = ++state->repeat == move->repeats;
    state->wait_ticks = (float)(is_last ? move->rest_ticks : move->every_ticks);
    if (is_last) {
        state->repeat = 0;
        state->move = (state->move + 1) % BOSS_MOVES;
    }
}

void boss_step(World *world, Body *boss, const Body *target) {
    const Rules *rules = &world->arena->rules;
    boss->pose.position = roam(world, boss, 1);
    boss->aim_rad = angle_of(vec2_sub(target->pose.position, boss->pose.position));
    if (enemy_is_growing(world, boss)) {
        return;
    }
    // The sky clears for a moment, which marks the change and gives the new patterns room.
    if (world->boss.phase == 0 && boss_is_enraged(rules, boss_percent(world))) {
        shots_end_from(world, boss->id.index);
        world->boss.phase = 1;
        world->boss.move = world->boss.repeat = 0;
        world->boss.wait_ticks = RAGE_BREATH_TICKS;
    }
    world->boss.wait_ticks -= rules->pattern_rate * world->boss.haste;
    if (world->boss.wait_ticks <= 0) {
        fire_next(world, boss);
    }
}

void boss_fall(World *world, const Body *boss) {
    shots_end_from(world, boss->id.index);
    for (int32_t i = 0; i < LOOT_COUNT; i++) {
        const Vec2 outward = angle_direction(ANGLE_TAU * (float)i / LOOT_COUNT);
        const Vec2 position = vec2_along(boss->pose.position, outward, LOOT_RING_PX);
        pickups_drop(world, rect_clamp(map_bounds(&world->arena->map), position));
    }
}

uint32_t boss_percent(const World *world) {
    const Body *boss = bodies_get(world, world->boss.id);
    const int64_t full = world->boss.full_health;
    return boss ? (uint32_t)((INT64_C(100) * boss->health + full - 1) / full) : 0;
}
