#include "client/ui/replay/viewer.h"

#include <stdlib.h>

#include "client/core/stand_in.h"
#include "client/ui/battle/tension.h"
#include "replay/frame_scene.h"

enum { SLOWEST_STEP = -2, FASTEST_STEP = 3, JUMP_S = 5, MARK_LEAD_S = 3 };
// The HUD's clock is the replay's, from this far back, so that nothing seems to have just happened.
enum { HUD_EPOCH_S = 1000 };

static const Arena *arena_of(const Viewer *viewer) {
    return &replay_header(viewer->replay)->arena;
}

bool viewer_can_roam(const Viewer *viewer) {
    return !replay_header(viewer->replay)->about.is_players;
}

static HudContext hud_context(const Viewer *viewer) {
    return (HudContext){.canvas = viewer->gui->canvas,
                        .client = viewer->roster,
                        .arena = arena_of(viewer),
                        .scene = &viewer->scene,
                        .battle = viewer->battle,
                        .bindings = &viewer->no_bindings,
                        .controls = &viewer->controls,
                        .cover = &viewer->hud.cover,
                        .in_use = viewer->gui->in_use,
                        .pointer = viewer->gui->pointer,
                        .now_us = (int64_t)((viewer->time_s + HUD_EPOCH_S) * US_PER_S),
                        .is_replay = true};
}

static void compose(Viewer *viewer) {
    ReplayFrame *frame = &viewer->frame;
    if (viewer_can_roam(viewer)) {
        frame_scene_of_world(frame, arena_of(viewer), viewer->followed, &viewer->focus,
                             &viewer->scene);
    } else {
        frame_scene_of_player(frame, &viewer->scene);
    }
    frame_rank_seats(frame);
    stand_in_clear(viewer->roster, viewer->scene.self);
    for (const ReplaySeat *seat = frame->seats; seat < frame->seats + frame->counts[TABLE_SEATS];
         seat++) {
        stand_in_add(viewer->roster, &seat->entry,
                     (ScoreRow){seat->entry.slot, seat->score, seat->deaths, seat->ping_ms, 0});
        battle_set_color(viewer->battle, seat->entry.slot, seat->entry.color);
    }
}

static void take_instants(Viewer *viewer, const HudContext *context) {
    ReplayFrame *frame = &viewer->frame;
    const Rect earshot = rect_grow(viewer->scene.camera, VIEW_WIDTH_PX / 8.0F);
    for (const Event *event = frame->events; event < frame->events + frame->counts[TABLE_EVENTS];
         event++) {
        const bool is_near = rect_contains(earshot, (Vec2){event->x_px, event->y_px});
        const bool is_own = event->actor != NO_INDEX && event->actor == viewer->scene.self;
        if (is_near || is_own || event->kind == EVENT_WAVE || !viewer_can_roam(viewer)) {
            battle_event(viewer->battle, context->arena, &viewer->scene, event);
        }
        hud_event(&viewer->hud, context, event);
    }
    for (ChatLine *line = frame->chat; line < frame->chat + frame->counts[TABLE_CHAT]; line++) {
        chat_isolate_names(line, viewer->roster);
        chat_log_add(&viewer->hud.chat, line, context->now_us);
    }
}

static void play_on(Viewer *viewer, double seconds) {
    const double before_s = viewer->time_s;
    viewer->time_s = replay_read(viewer->replay, before_s, before_s + seconds, &viewer->frame);
    compose(viewer);
    const HudContext context = hud_context(viewer);
    const float played_s = (float)fmin(fmax(viewer->time_s - before_s, 0), 1);
    take_instants(viewer, &context);
    battle_set_shake(viewer->battle, viewer->profile->settings.screen_shake);
    battle_advance(viewer->battle, context.arena, &viewer->scene, played_s);
    results_update(&viewer->hud.results, &context, NULL);
    hud_update(&viewer->hud, &context, viewer->gui->audio, played_s);
    viewer->hud.deploy.is_open = false; // the choice is not recorded
}

void viewer_seek(Viewer *viewer, double time_s) {
    viewer->time_s = replay_read(viewer->replay, time_s, time_s, &viewer->frame);
    battle_reset(viewer->battle);
    compose(viewer);
    const HudContext context = hud_context(viewer);
    Hud *hud = &viewer->hud;
    memset(hud, 0, sizeof *hud);
    hud_begin_round(hud, &context, &viewer->profile->logbook);
    if (viewer->time_s > 0) {
        hud->banner.since_us = 0;
        hud->results.since_us = 1;
    }
    // What was already so at this moment makes no sound.
    hud_update(hud, &context, NULL, 0);
}

Viewer *viewer_start(Replay *replay, double at_s, Gui *gui, const Profile *profile,
                     Notices *notices) {
    Viewer *viewer = memory_alloc(1, sizeof *viewer);
    viewer->gui = gui;
    viewer->profile = profile;
    viewer->notices = notices;
    viewer->replay = replay;
    viewer->roster = stand_in_create(replay_header(replay)->about.server_name);
    viewer->battle = battle_create(gui->audio);
    viewer->focus = rect_centre(map_bounds(&arena_of(viewer)->map));
    viewer->last_input_us = gui->now_us;
    // People take a moment to load a round, and are more worth following than bots.
    ReplayFrame *frame = &viewer->frame;
    replay_read(replay, at_s + 1, at_s + 1, frame);
    frame_rank_seats(frame);
    viewer->followed = frame_next_pilot(frame, NO_INDEX, 1);
    for (uint32_t i = frame->counts[TABLE_SEATS]; i-- > 0;) {
        const RosterEntry *entry = &frame->seats[i].entry;
        viewer->followed = entry->bot || entry->spectator ? viewer->followed : entry->slot;
    }
    viewer_seek(viewer, at_s);
    return viewer;
}

void viewer_end(Viewer *viewer) {
    if (viewer == NULL) {
        return;
    }
    audio_stop_all(viewer->gui->audio);
    battle_destroy(viewer->battle);
    client_destroy(viewer->roster);
    replay_close(viewer->replay);
    free(viewer);
}

static bool is_at_end(const Viewer *viewer) {
    return viewer->time_s >= replay_duration_s(viewer->replay);
}

// Lands a little before the mark, to show how it came about.
static void seek_mark(Viewer *viewer, int32_t direction) {
    const double duration_s = replay_duration_s(viewer->replay);
    const double pace_s = fmax(0.25, duration_s / 4096);
    const double from_s = viewer->time_s + MARK_LEAD_S + (direction > 0 ? 0.5 : -1.5);
    for (int32_t paces = 0;; paces += direction) {
        const double at_s = from_s + paces * pace_s;
        if (direction > 0 ? at_s > duration_s : at_s < -pace_s) {
            return;
        }
        if (replay_marks(viewer->replay, at_s, at_s + pace_s) != 0) {
            viewer_seek(viewer, at_s - MARK_LEAD_S);
            return;
        }
    }
}

static void follow(Viewer *viewer, PlayerSlot slot) {
    if (viewer_can_roam(viewer)) {
        viewer->followed = slot;
        viewer->focus = rect_centre(viewer->scene.camera);
        viewer_seek(viewer, viewer->time_s);
    }
}

// Of those on screen, or NO_INDEX.
static PlayerSlot player_nearest(const Viewer *viewer, Vec2 point, float within_px) {
    const Scene *scene = &viewer->scene;
    PlayerSlot nearest = NO_INDEX;
    for (const SceneBody *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
        const float distance_px = vec2_distance(body->position, point);
        if (body_is_player(body->kind) && distance_px < within_px) {
            within_px = distance_px;
            nearest = body->id.index;
        }
    }
    return nearest;
}

void viewer_follow_at(Viewer *viewer, Vec2 point) {
    const PlayerSlot slot = player_nearest(viewer, vec2_add(viewer->scene.camera.min, point), 40);
    if (slot != NO_INDEX) {
        follow(viewer, slot);
    }
}

static void toggle_roaming(Viewer *viewer) {
    PlayerSlot slot = player_nearest(viewer, rect_centre(viewer->scene.camera), INFINITY);
    slot = slot != NO_INDEX ? slot : frame_next_pilot(&viewer->frame, NO_INDEX, 1);
    follow(viewer, viewer->followed == NO_INDEX ? slot : NO_INDEX);
}

void viewer_pan(Viewer *viewer, Vec2 px) {
    if (viewer_can_roam(viewer) && !vec2_is_zero(px)) {
        viewer->followed = NO_INDEX;
        const Vec2 from = rect_centre(map_camera(&arena_of(viewer)->map, viewer->focus));
        viewer->focus = vec2_add(from, px);
    }
}

void viewer_obey(Viewer *viewer, ViewerOrder order) {
    switch (order) {
    case VIEWER_PAUSE:
        if (is_at_end(viewer)) {
            viewer_seek(viewer, 0);
        }
        viewer->is_paused ^= true;
        break;
    case VIEWER_STEP_BACK:
        viewer->is_paused = true;
        viewer_seek(viewer, (round(viewer->time_s * TICKS_PER_S) - 1) / TICKS_PER_S);
        break;
    case VIEWER_STEP_ON:
        viewer->is_paused = true;
        play_on(viewer, (round(viewer->time_s * TICKS_PER_S) + 1) / TICKS_PER_S - viewer->time_s);
        break;
    case VIEWER_JUMP_BACK:
    case VIEWER_JUMP_ON:
        viewer_seek(viewer, viewer->time_s + (order == VIEWER_JUMP_ON ? JUMP_S : -JUMP_S));
        break;
    case VIEWER_LAST_MARK:
    case VIEWER_NEXT_MARK:
        seek_mark(viewer, order == VIEWER_NEXT_MARK ? 1 : -1);
        break;
    case VIEWER_TO_START:
    case VIEWER_TO_END:
        viewer_seek(viewer, order == VIEWER_TO_END ? replay_duration_s(viewer->replay) : 0);
        break;
    case VIEWER_SLOWER:
    case VIEWER_FASTER:
        viewer->speed_step = clamp_int(viewer->speed_step + (order == VIEWER_FASTER ? 1 : -1),
                                       SLOWEST_STEP, FASTEST_STEP);
        break;
    case VIEWER_LAST_PLAYER:
    case VIEWER_NEXT_PLAYER:
        follow(viewer, frame_next_pilot(&viewer->frame, viewer->followed,
                                        order == VIEWER_NEXT_PLAYER ? 1 : -1));
        break;
    case VIEWER_ROAM:
        toggle_roaming(viewer);
        break;
    case VIEWER_LEAVE:
        viewer->wants_to_leave = true;
        break;
    case VIEWER_NONE:
        break;
    }
}

void viewer_update(Viewer *viewer, float frame_s) {
    const bool holds = viewer->is_paused || viewer->dragging == DRAGGING_TIME;
    play_on(viewer, holds ? 0 : ldexp((double)frame_s, viewer->speed_step));
    viewer->is_paused |= is_at_end(viewer);
    const char *flaw = replay_flaw(viewer->replay);
    if (flaw != viewer->told_flaw) {
        viewer->told_flaw = flaw;
        fprintf(stderr, "sortie: %s\n", flaw);
        notices_add(viewer->notices, NOTICE_PROBLEM, "%s", flaw);
    }
}

float viewer_tension(const Viewer *viewer) {
    return viewer->is_paused ? 0 : battle_tension(arena_of(viewer), &viewer->scene);
}

static const char *find_name(void *context, PlayerSlot slot) {
    const RosterEntry *player = client_player(context, slot);
    return player != NULL ? player->name : NULL;
}

// A dotted line, as far as the first wall that would stop a bullet.
static void draw_aim(const Viewer *viewer, const HudContext *context) {
    enum { FIRST_PX = 40, REACH_PX = 520, PITCH_PX = 16 };
    const Vehicle *vehicle = &viewer->scene.vehicle;
    const Vec2 direction = angle_direction(vehicle->aim_rad);
    float reach_px = REACH_PX;
    if (!body_flies(vehicle->kind) &&
        arena_layers_meet(context->arena, LAYER_BULLETS, LAYER_WALLS)) {
        reach_px *= map_raycast(&context->arena->map, vehicle->position,
                                vec2_along(vehicle->position, direction, REACH_PX))
                        .share;
    }
    const Vec2 from = battle_to_canvas(viewer->battle, &viewer->scene, vehicle->position);
    for (int32_t px = FIRST_PX; (float)px < reach_px; px += PITCH_PX) {
        const Vec2 at = vec2_along(from, direction, (float)px);
        const float opacity = 1 - 0.7F * (float)px / REACH_PX;
        canvas_circle(context->canvas, at, 3, color_fade(THEME_NIGHT, 0.6F * opacity));
        canvas_circle(context->canvas, at, 1.8F, color_fade(COLOR_WHITE, opacity));
    }
}

void viewer_draw(Viewer *viewer) {
    const HudContext context = hud_context(viewer);
    battle_draw(viewer->battle, context.canvas, context.arena, &viewer->scene,
                (NameSource){find_name, viewer->roster});
    if (viewer->scene.alive && viewer->scene.match.phase == PHASE_PLAYING) {
        draw_aim(viewer, &context);
    }
    hud_draw(&viewer->hud, &context);
}
