#include "client/ui/hud/hud.h"

#include "client/ui/hud/objective_panels.h"
#include "client/ui/hud/panels.h"
#include "client/ui/hud/prompt.h"

enum { HINTS_S = 14, WARNING_INTERVAL_US = 600 * US_PER_MS, TROUBLE_AFTER_MS = 700 };
enum { COUNTDOWN_FROM_S = 3 };

#define BANNER_LASTS_S 2.6F

static ControlScheme scheme_for(const Arena *arena) {
    if (body_flies(arena->traits->vehicle)) {
        return SCHEME_FLYING;
    }
    return arena->map.side_view ? SCHEME_JUMPING : SCHEME_DRIVING;
}

void hud_begin_round(Hud *hud, const HudContext *context, const Logbook *logbook) {
    hud->feed = (KillFeed){0};
    hud->results = (Results){0};
    hud->news = (ObjectiveNews){0};
    hud->cues = (HudCues){.missile_ready = true};
    hud->scheme = scheme_for(context->arena);
    hud->hints_left_s = logbook->learned[hud->scheme] ? 0 : HINTS_S;
    hud->hints_on_left = false;
    hud->banner = (Banner){.color = THEME_INK, .since_us = context->now_us};
    SDL_strlcpy(hud->banner.title, hud_game_title(context->arena), sizeof hud->banner.title);
    SDL_strlcpy(hud->banner.detail, theme_map_title(context->arena->map.name).text,
                sizeof hud->banner.detail);
}

void hud_event(Hud *hud, const HudContext *context, const Event *event) {
    kill_feed_add(&hud->feed, context, event);
    if (event->kind == EVENT_WAVE) {
        hud->banner = (Banner){.color = THEME_ACCENT, .since_us = context->now_us};
        snprintf(hud->banner.title, sizeof hud->banner.title, "Wave %u", event->subject);
        SDL_strlcpy(hud->banner.detail, hud_wave_remark(&context->arena->rules, event->subject),
                    sizeof hud->banner.detail);
    }
}

static void play_weapon_cues(HudCues *cues, const HudContext *context, Audio *audio) {
    const Scene *scene = context->scene;
    const Vehicle *vehicle = &scene->vehicle;
    const bool armed = scene->alive && arena_carries(context->arena, vehicle->kind, WEAPON_MISSILE);
    const bool ready = !armed || vehicle->reload_ticks[WEAPON_MISSILE] == 0;
    if (armed && ready && !cues->missile_ready) {
        audio_play(audio, SOUND_RELOADED);
    } else if (ready && scene->own.lock_count > cues->lock_count) {
        audio_play(audio, SOUND_LOCK_ON);
    } else if (vehicle->lock_ticks > 0 && !cues->locking) {
        audio_play(audio, SOUND_LOCKING);
    }
    if (vehicle->jam_ticks > 0 && !cues->jammed) {
        audio_play(audio, SOUND_OVERHEAT);
    }
    if (scene->own.lock != cues->candidate || scene->own.lock_count != cues->lock_count) {
        cues->acquiring_since_us = context->now_us;
    }
    cues->missile_ready = ready;
    cues->locking = vehicle->lock_ticks > 0;
    cues->jammed = vehicle->jam_ticks > 0;
    cues->candidate = scene->own.lock;
    cues->lock_count = scene->own.lock_count;
}

static void play_cues(HudCues *cues, const HudContext *context, Audio *audio) {
    const Scene *scene = context->scene;
    play_weapon_cues(cues, context, audio);
    const bool counts_down =
        scene->match.phase == PHASE_RESULTS || (scene->alive && !context->arena->traits->has_waves);
    const uint32_t countdown = counts_down ? scene->match.seconds_left : scene->own.respawn_seconds;
    if (countdown != cues->countdown && countdown > 0 && countdown <= COUNTDOWN_FROM_S) {
        audio_play(audio, SOUND_COUNTDOWN);
    }
    cues->countdown = countdown;
    const Peril peril = scene->match.paused ? PERIL_NONE : hud_peril(context);
    if (peril > cues->peril || (peril != PERIL_NONE && context->now_us >= cues->next_warning_us)) {
        audio_play(audio, peril == PERIL_MISSILE ? SOUND_MISSILE_WARNING : SOUND_LOCK_WARNING);
        cues->next_warning_us = context->now_us + WARNING_INTERVAL_US;
    }
    cues->peril = peril;
}

bool hud_is_teaching(const Hud *hud, const HudContext *context) {
    return hud->hints_left_s > 0 && context->in_control && context->scene->alive &&
           context->scene->match.phase == PHASE_PLAYING &&
           !controls_holds(context->controls, ACTION_SCORES);
}

bool hud_update(Hud *hud, const HudContext *context, Audio *audio, float frame_s) {
    cover_update(&hud->cover, context->scene, frame_s);
    net_graph_sample(&hud->graph, context);
    objective_news_update(&hud->news, context, audio);
    deploy_panel_update(&hud->deploy, context);
    play_cues(&hud->cues, context, audio);
    // The upgrades' labels have the right of way.
    Vec2 offer;
    const bool has_offer = hud_find_offer(context, &offer);
    const float offer_right_px = has_offer ? offer.x - CANVAS_WIDTH / 2.0F : 0;
    hud->hints_on_left = fabsf(offer_right_px) > 20 ? offer_right_px > 0 : hud->hints_on_left;
    coach_update(&hud->coach, context, !hud_is_teaching(hud, context) && !has_offer, frame_s);
    if (!hud_is_teaching(hud, context)) {
        return false;
    }
    hud->hints_left_s -= frame_s;
    return hud->hints_left_s <= 0;
}

static void draw_banner(const Banner *banner, const HudContext *context) {
    const float age_s = seconds_between(banner->since_us, context->now_us);
    if (age_s >= BANNER_LASTS_S) {
        return;
    }
    const float arriving = 1 - min_float(age_s * 5, 1);
    Vec2 offer;
    const bool gives_way = hud_find_offer(context, &offer) && offer.y < CANVAS_HEIGHT / 2.0F + 55;
    const float y = gives_way ? CANVAS_HEIGHT - 130 : 170 + prompt_clearance(context);
    const Vec2 centre = {CANVAS_WIDTH / 2.0F, y - 24 * arriving * arriving};
    canvas_set_opacity(context->canvas,
                       hud_fade(context, banner->since_us, BANNER_LASTS_S) * (1 - arriving));
    canvas_text(context->canvas, centre,
                style_shadowed(style_bold(52, banner->color, ALIGN_CENTRE)), banner->title);
    canvas_text(context->canvas, (Vec2){centre.x, centre.y + 48},
                style_shadowed(style_bold(22, THEME_INK, ALIGN_CENTRE)), banner->detail);
    canvas_set_opacity(context->canvas, 1);
}

static void draw_alert(const HudContext *context, Color color, const char *text) {
    const TextStyle style = style_bold(26, color, ALIGN_CENTRE);
    const Vec2 centre = {CANVAS_WIDTH / 2.0F, 270};
    theme_plate(context->canvas,
                rect_around(centre, canvas_text_width(context->canvas, style, text) / 2 + 28, 30));
    canvas_text(context->canvas, centre, style, text);
}

static void draw_action(const Hud *hud, const HudContext *context) {
    const Rect top_middle = rect_at(CANVAS_WIDTH / 2.0F - 250, HUD_MARGIN, 500, 60);
    canvas_set_opacity(context->canvas, hud_panel_opacity(context, top_middle));
    hud_draw_match_status(context);
    hud_draw_objective_status(context);
    canvas_set_opacity(context->canvas, 1);
    objective_news_draw(&hud->news, context);
    hud_draw_radar(context);
    hud_draw_vitals(context);
    hud_draw_markers(context);
    if (context->scene->alive) {
        hud_draw_locks(context, seconds_between(hud->cues.acquiring_since_us, context->now_us));
        hud_draw_threats(context);
        coach_draw(&hud->coach, context);
        hud_draw_weapons(context);
        hud_draw_upgrades(context);
    } else if (hud->deploy.is_open) {
        deploy_panel_draw(&hud->deploy, context);
        kill_feed_draw_killer(&hud->feed, context, (Vec2){CANVAS_WIDTH / 2.0F, CANVAS_HEIGHT - 58});
    } else if (!context->chatting) {
        hud_draw_waiting(context, &hud->feed);
    }
    if (hud->cues.peril != PERIL_NONE) {
        hud_draw_warning(context, hud->cues.peril);
    }
    if (context->scene->own.respawn_seconds == 0) {
        draw_banner(&hud->banner, context);
    }
    if (hud_is_teaching(hud, context)) {
        hud_draw_hints(context, hud->scheme, hud->hints_left_s, hud->hints_on_left);
    }
}

void hud_draw(Hud *hud, const HudContext *context) {
    hud->graph.frames_drawn++;
    if (context->menu_open) {
        return;
    }
    const bool results = context->scene->match.phase == PHASE_RESULTS;
    if (results) {
        results_draw(&hud->results, context);
    } else {
        draw_action(hud, context);
        kill_feed_draw(&hud->feed, context);
    }
    prompt_draw(context);
    if (hud->shows_graph) {
        net_graph_draw(&hud->graph, context);
    }
    if (context->scene->match.paused) {
        draw_alert(context, THEME_INK, "Paused");
    }
    if (controls_holds(context->controls, ACTION_SCORES)) {
        hud_draw_scoreboard(context);
    }
    chat_log_draw(&hud->chat, context);
    if (client_stats(context->client).silent_ms > TROUBLE_AFTER_MS) {
        draw_alert(context, THEME_DANGER, "Waiting for the server\u2026");
    }
    if (context->in_control && context->in_use == USING_TOUCH) {
        hud_draw_touch_controls(context);
    }
    if (context->in_control) {
        hud_draw_crosshair(context);
    }
}
