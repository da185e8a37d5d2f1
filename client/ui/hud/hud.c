#include "client/ui/hud/hud.h"

#include "client/ui/hud/panels.h"

enum { LESSON_S = 14, WARNING_INTERVAL_US = 600 * US_PER_MS, TROUBLE_AFTER_MS = 700 };
enum { COUNTDOWN_FROM_S = 3 };

#define BANNER_LASTS_S 2.6F

static Lesson lesson_for(const Arena *arena) {
    if (arena->mode == MODE_COOP) {
        return LESSON_FLYING;
    }
    return arena->map.side_view ? LESSON_JUMPING : LESSON_DRIVING;
}

void hud_begin_round(Hud *hud, const HudFrame *frame, const Logbook *logbook) {
    hud->feed = (KillFeed){0};
    hud->cues = (HudCues){.missile_ready = true};
    hud->lesson = lesson_for(frame->arena);
    hud->lesson_left_s = logbook->learned[hud->lesson] ? 0 : LESSON_S;
    hud->banner = (Banner){.color = THEME_INK, .since_us = frame->now_us};
    SDL_strlcpy(hud->banner.title, theme_mode_title(frame->arena->mode), sizeof hud->banner.title);
    SDL_strlcpy(hud->banner.detail, theme_map_title(frame->arena->map.name).text,
                sizeof hud->banner.detail);
}

void hud_event(Hud *hud, const HudFrame *frame, const Event *event) {
    kill_feed_add(&hud->feed, frame, event);
    if (event->kind == EVENT_WAVE) {
        hud->banner = (Banner){.color = THEME_ACCENT, .since_us = frame->now_us};
        snprintf(hud->banner.title, sizeof hud->banner.title, "Wave %u", event->subject);
        if (event->subject == frame->arena->rules.final_wave) {
            SDL_strlcpy(hud->banner.detail, "The last one", sizeof hud->banner.detail);
        }
    }
}

// In co-op something is nearly always on the player's tail, so a warning would never stop.
static bool is_hunted(const HudFrame *frame) {
    const Scene *scene = frame->scene;
    if (frame->arena->mode == MODE_COOP || !scene->alive || scene->match.phase != PHASE_PLAYING) {
        return false;
    }
    const SceneBody *own = scene_find(scene, scene->self);
    return (own != NULL && (own->flags & BODY_ALERT) != 0) || hud_find_pursuer(scene) != NULL;
}

static void play_cues(HudCues *cues, const HudFrame *frame, Audio *audio) {
    const Scene *scene = frame->scene;
    const bool armed = scene->alive && frame->arena->mode != MODE_COOP;
    const bool ready = !armed || scene->vehicle.reload_ticks[WEAPON_MISSILE] == 0;
    const bool locked = armed && ready && scene->own.lock != NO_INDEX;
    if (armed && ready && !cues->missile_ready) {
        audio_play(audio, SOUND_RELOADED);
    } else if (locked && !cues->locked) {
        audio_play(audio, SOUND_LOCK_ON);
    }
    const bool counts_down = scene->match.phase == PHASE_RESULTS || armed;
    const uint32_t countdown = counts_down ? scene->match.seconds_left : scene->own.respawn_seconds;
    if (countdown != cues->countdown && countdown > 0 && countdown <= COUNTDOWN_FROM_S) {
        audio_play(audio, SOUND_COUNTDOWN);
    }
    if (is_hunted(frame) && !scene->match.paused && frame->now_us >= cues->next_warning_us) {
        audio_play(audio, SOUND_MISSILE_WARNING);
        cues->next_warning_us = frame->now_us + WARNING_INTERVAL_US;
    }
    *cues = (HudCues){locked, ready, countdown, cues->next_warning_us};
}

static bool shows_lesson(const Hud *hud, const HudFrame *frame) {
    return hud->lesson_left_s > 0 && frame->in_control && frame->scene->alive &&
           frame->scene->match.phase == PHASE_PLAYING &&
           !controls_holds(frame->controls, ACTION_SCORES);
}

bool hud_update(Hud *hud, const HudFrame *frame, Audio *audio, float frame_s) {
    net_graph_sample(&hud->graph, frame);
    play_cues(&hud->cues, frame, audio);
    if (!shows_lesson(hud, frame)) {
        return false;
    }
    hud->lesson_left_s -= frame_s;
    return hud->lesson_left_s <= 0;
}

static void draw_banner(const Banner *banner, const HudFrame *frame) {
    const float age_s = seconds_between(banner->since_us, frame->now_us);
    if (age_s >= BANNER_LASTS_S) {
        return;
    }
    const float arriving = 1 - min_float(age_s * 5, 1);
    const Vec2 centre = {CANVAS_WIDTH / 2.0F, 170 - 24 * arriving * arriving};
    canvas_set_opacity(frame->canvas,
                       hud_fade(frame, banner->since_us, BANNER_LASTS_S) * (1 - arriving));
    canvas_text(frame->canvas, centre, style_shadowed(style_bold(52, banner->color, ALIGN_CENTRE)),
                banner->title);
    canvas_text(frame->canvas, (Vec2){centre.x, centre.y + 48},
                style_shadowed(style_bold(22, THEME_INK, ALIGN_CENTRE)), banner->detail);
    canvas_set_opacity(frame->canvas, 1);
}

static void draw_alert(const HudFrame *frame, Color color, const char *text) {
    const TextStyle style = style_bold(26, color, ALIGN_CENTRE);
    const Vec2 centre = {CANVAS_WIDTH / 2.0F, 270};
    theme_plate(frame->canvas,
                rect_around(centre, canvas_text_width(frame->canvas, style, text) / 2 + 28, 30));
    canvas_text(frame->canvas, centre, style, text);
}

static void draw_action(const Hud *hud, const HudFrame *frame) {
    hud_draw_match_status(frame);
    hud_draw_radar(frame);
    hud_draw_vitals(frame);
    hud_draw_markers(frame);
    if (frame->scene->alive) {
        hud_draw_lock(frame);
        hud_draw_weapons(frame);
    } else if (!frame->chatting) {
        hud_draw_waiting(frame);
    }
    if (is_hunted(frame)) {
        hud_draw_missile_warning(frame);
    }
    if (frame->scene->own.respawn_seconds == 0) {
        draw_banner(&hud->banner, frame);
    }
    if (shows_lesson(hud, frame)) {
        hud_draw_lesson(frame, hud->lesson, min_float(hud->lesson_left_s, 1));
    }
}

void hud_draw(Hud *hud, const HudFrame *frame) {
    hud->graph.frames_drawn++;
    if (frame->menu_open) {
        return;
    }
    const bool results = frame->scene->match.phase == PHASE_RESULTS;
    if (results) {
        canvas_rect(frame->canvas, CANVAS_RECT, color_fade(THEME_NIGHT, 0.45F));
    } else {
        draw_action(hud, frame);
        kill_feed_draw(&hud->feed, frame);
    }
    if (hud->shows_graph) {
        net_graph_draw(&hud->graph, frame);
    }
    if (frame->scene->match.paused) {
        draw_alert(frame, THEME_INK, "Paused");
    }
    if (results || controls_holds(frame->controls, ACTION_SCORES)) {
        hud_draw_scoreboard(frame);
    }
    chat_log_draw(&hud->chat, frame);
    if (client_stats(frame->client).silent_ms > TROUBLE_AFTER_MS) {
        draw_alert(frame, THEME_DANGER, "Waiting for the server\u2026");
    }
    if (frame->in_control && frame->hands == HANDS_ON_SCREEN) {
        hud_draw_touch_controls(frame);
    }
    if (frame->in_control) {
        hud_draw_crosshair(frame);
    }
}
