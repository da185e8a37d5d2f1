// Life, score and wave at the top left; the clock, team scores and boss at the top.
#include "client/ui/hud/panels.h"
#include "sim/content/boss_spec.h"

enum { MAX_LIFE_ICONS = 6, VITALS_WIDTH = 236, VALUE_INSET = 76 };

static void draw_life(const HudContext *context, Rect row) {
    const SceneBody *body =
        context->scene->alive ? scene_find(context->scene, context->scene->self) : NULL;
    const BodyKind kind = hud_vehicle_kind(context);
    const int32_t full = arena_full_health(context->arena, kind);
    const int32_t health = body != NULL ? body->health : 0;
    const float share = (float)health / (float)max_int(full, 1);
    const float alarm = share <= 0.3F ? hud_pulse(context, 600) : 0;
    if (body_specs[kind].vehicle.has_lives && max_int(full, health) <= MAX_LIFE_ICONS) {
        for (int32_t i = 0; i < max_int(full, health); i++) {
            canvas_icon(context->canvas, SPRITE_LIFE,
                        rect_left(row, VALUE_INSET + 11 + 25 * (float)i), 23,
                        i < health ? color_mix(THEME_DANGER, COLOR_WHITE, alarm * 0.6F)
                                   : color_fade(COLOR_WHITE, 0.2F));
        }
        return;
    }
    const Color color = share > 0.3F ? color_mix(THEME_ACCENT, THEME_GOOD, (share - 0.3F) * 2)
                                     : color_mix(THEME_DANGER, COLOR_WHITE, alarm * 0.6F);
    const Vec2 start = rect_left(row, VALUE_INSET);
    theme_bar(context->canvas, rect_at(start.x, start.y - 6, 100, 12), share, color);
    canvas_textf(context->canvas, rect_right(row, 12), style_bold(18, THEME_INK, ALIGN_RIGHT), "%d",
                 health);
}

static Rect labelled_row(Canvas *canvas, Rect *area, const char *label) {
    const Rect row = rect_take_row(area, VITALS_ROW, 0);
    canvas_text(canvas, rect_left(row, 14), style_bold(16, THEME_MUTED, ALIGN_LEFT), label);
    return row;
}

WaveLabel hud_wave_label(uint32_t wave, const Rules *rules) {
    WaveLabel label = {0};
    if (wave > 0) {
        snprintf(label.number, sizeof label.number, "%u", wave);
    }
    // The rules may start a game past its final wave.
    if (wave > 0 && (int64_t)wave <= rules->final_wave) {
        snprintf(label.remark, sizeof label.remark, "/%d", rules->final_wave);
    } else if (wave == 0) {
        snprintf(label.remark, sizeof label.remark, "Get ready");
    }
    return label;
}

static void draw_wave(const HudContext *context, Rect row) {
    const MatchStatus *match = &context->scene->match;
    const WaveLabel label = hud_wave_label(match->wave, &context->arena->rules);
    const float width = canvas_text(context->canvas, rect_left(row, VALUE_INSET),
                                    style_bold(22, THEME_INK, ALIGN_LEFT), label.number);
    canvas_text(context->canvas, rect_left(row, VALUE_INSET + (width > 0 ? width + 4 : 0)),
                style_plain(16, THEME_MUTED, ALIGN_LEFT), label.remark);
    if (match->enemies_left > 0) {
        canvas_textf(context->canvas, rect_right(row, 12),
                     style_plain(16, THEME_MUTED, ALIGN_RIGHT), "%u left", match->enemies_left);
    }
}

void hud_draw_vitals(const HudContext *context) {
    Canvas *canvas = context->canvas;
    const bool plays = context->scene->self != NO_INDEX;
    const bool has_waves = context->arena->traits->has_waves;
    const int32_t rows = 2 * plays + has_waves;
    if (rows == 0) {
        return;
    }
    Rect area = rect_at(HUD_MARGIN, HUD_MARGIN, VITALS_WIDTH, (float)(rows * VITALS_ROW + 12));
    canvas_set_opacity(canvas, hud_panel_opacity(context, area));
    theme_plate(canvas, area);
    area.min.y += 6;
    if (plays) {
        draw_life(context, labelled_row(canvas, &area, "Life"));
        const Rect row = labelled_row(canvas, &area, "Score");
        canvas_textf(canvas, rect_left(row, VALUE_INSET), style_bold(22, THEME_ACCENT, ALIGN_LEFT),
                     "%u", context->scene->own.score);
        const Scoreboard *board = client_scoreboard(context->client);
        if (board->own_rank > 0 && board->players > 1) {
            canvas_textf(canvas, rect_right(row, 12), style_plain(16, THEME_MUTED, ALIGN_RIGHT),
                         "#%u of %u", hud_shared_rank(board, board->own_rank, board->own.score),
                         board->players);
        }
    }
    if (has_waves) {
        draw_wave(context, labelled_row(canvas, &area, "Wave"));
    }
    canvas_set_opacity(canvas, 1);
}

static void draw_boss_bar(const HudContext *context) {
    const MatchStatus *match = &context->scene->match;
    const Rect plate = rect_around((Vec2){CANVAS_WIDTH / 2.0F, HUD_MARGIN + 20}, 270, 20);
    theme_plate(context->canvas, plate);
    canvas_icon(context->canvas, SPRITE_SKULL, rect_left(plate, 24), 24, THEME_DANGER);
    canvas_text(context->canvas, rect_left(plate, 44), style_bold(16, THEME_INK, ALIGN_LEFT),
                boss_specs[match->boss_number].name);
    const Rules *rules = &context->arena->rules;
    const Rect bar = rect_at(plate.min.x + 152, plate.min.y + 13, 320, 14);
    const float alarm = boss_is_enraged(rules, match->boss_percent) ? hud_pulse(context, 500) : 0;
    theme_bar(context->canvas, bar, (float)match->boss_percent / 100,
              color_mix(THEME_DANGER, THEME_ACCENT, alarm));
    if (match->boss_percent > (uint32_t)rules->boss_rage_percent) {
        const float x = lerp_float(bar.min.x, bar.max.x, (float)rules->boss_rage_percent / 100);
        canvas_rect(context->canvas, rect_at(x - 1, bar.min.y, 2, 14), THEME_NIGHT);
    }
    canvas_textf(context->canvas, rect_right(plate, 12), style_bold(16, THEME_INK, ALIGN_RIGHT),
                 "%u%%", match->boss_percent);
}

static void draw_team_score(const HudContext *context, Team team, uint32_t score, float centre_x) {
    const Rect plate = rect_around((Vec2){centre_x, HUD_MARGIN + 20}, 52, 20);
    theme_plate(context->canvas, plate);
    if (context->scene->self != NO_INDEX && context->scene->own.team == team) {
        canvas_panel_outline(context->canvas, plate, THEME_RADIUS, 2, team_color(team));
    }
    canvas_icon(context->canvas, team_emblem(team), rect_left(plate, 22), 22, team_color(team));
    canvas_textf(context->canvas, rect_left(plate, 68), style_bold(24, THEME_INK, ALIGN_CENTRE),
                 "%u", score);
}

static void draw_clock_and_goal(const HudContext *context) {
    const uint32_t seconds = context->scene->match.seconds_left;
    const Vec2 centre = {CANVAS_WIDTH / 2.0F, HUD_MARGIN + 20};
    if (seconds > 0) {
        theme_plate(context->canvas, rect_around(centre, 48, 20));
        canvas_textf(context->canvas, centre,
                     style_bold(22, seconds <= 30 ? THEME_DANGER : THEME_INK, ALIGN_CENTRE),
                     "%u:%02u", seconds / 60, seconds % 60);
    }
    const uint32_t limit = context->scene->objectives.score_limit;
    if (limit > 0 && context->arena->traits->objective != OBJECTIVE_ZONES) {
        const Vec2 below = {centre.x, centre.y + 35};
        theme_plate(context->canvas, rect_around(below, 48, 11));
        canvas_textf(context->canvas, below, style_plain(14, THEME_MUTED, ALIGN_CENTRE),
                     "First to %u", limit);
    }
}

// Where a team's score would be.
static void draw_leader(const HudContext *context) {
    const Scoreboard *board = client_scoreboard(context->client);
    if (board->row_count == 0 || board->rows[0].score == 0) {
        return;
    }
    const ScoreRow *leader = &board->rows[0];
    const bool is_own = leader->slot == context->scene->self;
    const char *name = is_own ? "You" : hud_player_name(context->client, leader->slot);
    const Color color = hud_player_color(context, leader->slot);
    const TextStyle style = style_within(style_bold(18, color, ALIGN_LEFT), 110);
    const float name_width = min_float(canvas_text_width(context->canvas, style, name), 110);
    const Rect plate = rect_at(CANVAS_WIDTH / 2.0F + 54, HUD_MARGIN, name_width + 92, 40);
    theme_plate(context->canvas, plate);
    canvas_icon(context->canvas, SPRITE_STAR, rect_left(plate, 19), 20, THEME_ACCENT);
    canvas_text(context->canvas, rect_left(plate, 36), style, name);
    canvas_textf(context->canvas, rect_right(plate, 26), style_bold(22, THEME_INK, ALIGN_CENTRE),
                 "%u", is_own ? context->scene->own.score : leader->score);
}

void hud_draw_match_status(const HudContext *context) {
    const MatchStatus *match = &context->scene->match;
    if (match->boss_percent > 0) {
        draw_boss_bar(context);
    }
    if (mode_has_teams(context->arena->traits)) {
        draw_team_score(context, TEAM_BLUE, match->blue_score, CANVAS_WIDTH / 2.0F - 106);
        draw_team_score(context, TEAM_RED, match->red_score, CANVAS_WIDTH / 2.0F + 106);
    }
    if (context->arena->traits->has_waves || client_is_warming_up(context->client)) {
        return;
    }
    draw_clock_and_goal(context);
    if (!mode_has_teams(context->arena->traits)) {
        draw_leader(context);
    }
}
