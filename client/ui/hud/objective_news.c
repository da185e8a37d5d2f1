#include "client/ui/hud/objective_news.h"

#include <stdarg.h>

#include "client/ui/gfx/bidi.h"
#include "client/ui/hud/prompt.h"

enum { NEWS_LASTS_S = 4, GOAL_AFTER_MS = 2600, LOW_TICKETS_SHARE = 10 };

static const char *const team_titles[] = {"Blue", "Red"};
static const char *const team_words[] = {"blue", "red"};

typedef struct {
    ObjectiveNews *news;
    const HudContext *context;
    Audio *audio;
} Desk;

// `team` is the one that gains by it.
PRINTF_LIKE(5, 6)
static void announce(const Desk *desk, Team team, Sound good, Sound bad, const char *format, ...) {
    ObjectiveNews *news = desk->news;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(news->text, sizeof news->text, format, arguments);
    va_end(arguments);
    news->color = color_mix(team_color(team), COLOR_WHITE, 0.25F);
    news->since_us = desk->context->now_us;
    audio_play(desk->audio, desk->context->scene->own.team == team_opponent(team) ? bad : good);
}

static void report_zone(const Desk *desk, uint32_t index) {
    const Team was = desk->news->objectives.zones[index].holder;
    const Team holder = desk->context->scene->objectives.zones[index].holder;
    if (holder != was && holder != TEAM_NONE) {
        announce(desk, holder, SOUND_GAINED, SOUND_LOST, "%s took %c",
                 team_titles[team_index(holder)], zone_letter(index));
    } else if (holder != was) {
        announce(desk, team_opponent(was), SOUND_SEIZED, SOUND_ALARM, "%s lost %c",
                 team_titles[team_index(was)], zone_letter(index));
    }
}

static void report_tickets(const Desk *desk, Team team, uint32_t tickets) {
    const uint32_t low = desk->context->scene->objectives.score_limit / LOW_TICKETS_SHARE;
    if (tickets <= low && desk->news->scores[team_index(team)] > low) {
        announce(desk, team_opponent(team), SOUND_SEIZED, SOUND_ALARM,
                 "%s is running out of tickets", team_titles[team_index(team)]);
    }
}

static void report_flag(const Desk *desk, Team owner, bool was_captured) {
    const Client *client = desk->context->client;
    const Flag *was = &desk->news->objectives.flags[team_index(owner)];
    const Flag *flag = &desk->context->scene->objectives.flags[team_index(owner)];
    const Team thieves = team_opponent(owner);
    const char *word = team_words[team_index(owner)];
    if (was_captured) {
        announce(desk, thieves, SOUND_GAINED, SOUND_LOST,
                 BIDI_ISOLATED("%s") " captured the %s flag",
                 flag_is_carried(was) ? hud_player_name(client, was->carrier)
                                      : team_titles[team_index(thieves)],
                 word);
    } else if (flag_is_carried(flag) && flag->carrier != was->carrier) {
        announce(desk, thieves, SOUND_SEIZED, SOUND_ALARM, BIDI_ISOLATED("%s") " has the %s flag",
                 hud_player_name(client, flag->carrier), word);
    } else if (flag_is_dropped(flag) && !flag_is_dropped(was)) {
        announce(desk, owner, SOUND_FLAG_DOWN, SOUND_FLAG_DOWN, "The %s flag is down", word);
    } else if (flag_is_home(flag) && !flag_is_home(was)) {
        announce(desk, owner, SOUND_REVIVE, SOUND_FLAG_DOWN, "The %s flag is home", word);
    }
}

void objective_news_update(ObjectiveNews *news, const HudContext *context, Audio *audio) {
    const Scene *scene = context->scene;
    const ModeSpec *mode = context->arena->traits;
    const Desk desk = {news, context, audio};
    const uint32_t scores[] = {scene->match.blue_score, scene->match.red_score};
    if (!news->has_seen && mode->goal != NULL) {
        SDL_strlcpy(news->text, mode->goal, sizeof news->text);
        news->color = THEME_INK;
        news->since_us = context->now_us + GOAL_AFTER_MS * US_PER_MS; // once the title has gone
    }
    for (uint32_t i = 0; i < min_uint(news->objectives.zone_count, scene->objectives.zone_count);
         i++) {
        report_zone(&desk, i);
    }
    for (Team team = TEAM_BLUE; team <= TEAM_RED && news->has_seen; team++) {
        const uint32_t other = team_index(team_opponent(team));
        if (mode->objective == OBJECTIVE_FLAGS) {
            report_flag(&desk, team, scores[other] > news->scores[other]);
        } else if (mode->objective == OBJECTIVE_ZONES) {
            report_tickets(&desk, team, scores[team_index(team)]);
        }
    }
    news->has_seen = true;
    news->objectives = scene->objectives;
    memcpy(news->scores, scores, sizeof scores);
}

void objective_news_draw(const ObjectiveNews *news, const HudContext *context) {
    const float opacity = hud_fade(context, news->since_us, NEWS_LASTS_S);
    if (news->text[0] == '\0' || context->now_us < news->since_us || opacity == 0) {
        return;
    }
    Canvas *canvas = context->canvas;
    const TextStyle style = style_within(style_bold(22, news->color, ALIGN_CENTRE), 640);
    const Vec2 centre = {CANVAS_WIDTH / 2.0F, 162 + prompt_clearance(context)};
    const Rect plate =
        rect_around(centre, canvas_text_width(canvas, style, news->text) / 2 + 18, 20);
    canvas_set_opacity(canvas, opacity * hud_panel_opacity(context, plate));
    theme_plate(canvas, plate);
    canvas_text(canvas, centre, style, news->text);
    canvas_set_opacity(canvas, 1);
}
