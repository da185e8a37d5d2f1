#include "sim/modes/ctf.h"

#include "sim/modes/ends.h"
#include "sim/modes/versus.h"
#include "sim/world/bodies.h"

// Less than the least distance through a wall, so that no flag is taken from behind one.
enum { TOUCH_PX = 40 };
enum { CARRIED_REPORT_TICKS = 15, CAPTURE_POINTS = 5, RETURN_POINTS = 1 };

// Who has each flag, and where it is, are in the world's `objectives` and nowhere else.
typedef struct {
    Ends ends;
    int32_t return_ticks[2];
    uint32_t captures[2];
} Ctf;

static Flag *flag_of(World *world, Team team) {
    return &world->objectives.flags[team_index(team)];
}

static void send_home(World *world, Team team) {
    *flag_of(world, team) = (Flag){world->objectives.bases[team_index(team)], NO_INDEX, 0};
}

static void start(World *world) {
    Ctf *ctf = world->mode_state;
    versus_start(world);
    ends_find(world, &ctf->ends);
    for (Team team = TEAM_BLUE; team <= TEAM_RED; team++) {
        world->objectives.bases[team_index(team)] = spot_at(ctf->ends.of[team_index(team)].base);
        send_home(world, team);
    }
}

static Vec2 spawn_point(World *world, Side side) {
    const Ctf *ctf = world->mode_state;
    return ends_spawn_point(world, &ctf->ends, side);
}

static uint16_t whole_seconds(int32_t ticks) {
    return (uint16_t)((ticks + TICKS_PER_S - 1) / TICKS_PER_S);
}

static void drop_from(World *world, PlayerSlot slot, Vec2 position) {
    Ctf *ctf = world->mode_state;
    for (size_t i = 0; i < 2; i++) {
        Flag *flag = &world->objectives.flags[i];
        if (flag->carrier == slot) {
            ctf->return_ticks[i] = max_int(1, ticks_from_s(world->arena->rules.flag_return_s));
            *flag = (Flag){spot_at(ends_settle(&world->arena->map, position)), NO_INDEX,
                           whole_seconds(ctf->return_ticks[i])};
        }
    }
}

static void destroyed(World *world, const Body *victim) {
    drop_from(world, victim->id.index, victim->pose.position);
    world->players[victim->id.index].respawn_ticks += ticks_from_s(world->arena->rules.ctf_delay_s);
}

static void leaving(World *world, PlayerSlot slot) {
    drop_from(world, slot, world->bodies[slot].pose.position);
}

// The nearest vehicle that touches the flag, and can do something with it; or NULL.
static const Body *find_toucher(const World *world, const Flag *flag, Team owner) {
    const Vec2 at = spot_position(flag->spot);
    const Body *nearest = NULL;
    float nearest_px = TOUCH_PX;
    BodyQuery query;
    bodies_query(&query, world, LAYER_BIT(LAYER_PLAYER), rect_around(at, TOUCH_PX, TOUCH_PX));
    for (const Body *body; (body = bodies_next(&query)) != NULL;) {
        const float px = vec2_distance(at, body->pose.position);
        if (px < nearest_px && (body->side.team != owner || flag_is_dropped(flag))) {
            nearest = body;
            nearest_px = px;
        }
    }
    return nearest;
}

static void step_flag(World *world, Team team) {
    Ctf *ctf = world->mode_state;
    Flag *flag = flag_of(world, team);
    if (flag_is_carried(flag)) {
        if (world->round_ticks % CARRIED_REPORT_TICKS == 0) {
            flag->spot = spot_at(world->bodies[flag->carrier].pose.position);
        }
        return;
    }
    const Body *toucher = find_toucher(world, flag, team);
    if (toucher != NULL && toucher->side.team != team) {
        *flag = (Flag){flag->spot, toucher->id.index, 0};
        world->bodies[flag->carrier].shield_ticks = 0;
    } else if (toucher != NULL) {
        world->players[toucher->id.index].status.score += RETURN_POINTS;
        send_home(world, team);
    } else if (flag_is_dropped(flag)) {
        flag->return_s = whole_seconds(--ctf->return_ticks[team_index(team)]);
        if (flag->return_s == 0) {
            send_home(world, team);
        }
    }
}

static void try_capture(World *world, Team team) {
    Ctf *ctf = world->mode_state;
    const Flag *own = flag_of(world, team);
    const PlayerSlot carrier = flag_of(world, team_opponent(team))->carrier;
    if (carrier != NO_INDEX && flag_is_home(own) &&
        vec2_distance(world->bodies[carrier].pose.position, spot_position(own->spot)) < TOUCH_PX) {
        ctf->captures[team_index(team)]++;
        world->players[carrier].deeds.captures++;
        world->players[carrier].status.score += CAPTURE_POINTS;
        send_home(world, team_opponent(team));
    }
}

static void end_tick(World *world) {
    const Ctf *ctf = world->mode_state;
    step_flag(world, TEAM_BLUE);
    step_flag(world, TEAM_RED);
    try_capture(world, TEAM_BLUE);
    try_capture(world, TEAM_RED);
    world->status.blue_score = ctf->captures[team_index(TEAM_BLUE)];
    world->status.red_score = ctf->captures[team_index(TEAM_RED)];
    versus_check_limits(world);
}

const ModeHooks ctf_hooks = {.state_bytes = sizeof(Ctf),
                             .start = start,
                             .spawn_point = spawn_point,
                             .leaving = leaving,
                             .begin_tick = versus_scatter_pickups,
                             .destroyed = destroyed,
                             .end_tick = end_tick};
