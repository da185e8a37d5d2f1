#include "client/ui/hud/prompt.h"

#include "client/ui/gfx/bidi.h"

enum { WIDTH = 620, HEIGHT = 68, BUTTON_WIDTH = 108, START_WIDTH = 160, PADDING = 8 };
enum { CENTRE_Y_IN_PLAY = 128, CENTRE_Y_IN_RESULTS = 76 };

VoteText vote_text(const Vote *vote) {
    const Motion *motion = &vote->motion;
    const Tally *tally = &vote->tally;
    VoteText text;
    if (motion->kind == MOTION_KICK) {
        snprintf(text.question, sizeof text.question, "Kick " BIDI_ISOLATED("%s") "?",
                 motion->subject);
    } else if (motion->kind == MOTION_MAP) {
        snprintf(text.question, sizeof text.question, "Play %s on %s?",
                 mode_specs[motion->mode].title, theme_map_title(motion->subject).text);
    } else {
        snprintf(text.question, sizeof text.question, "Play %s?", mode_specs[motion->mode].title);
    }
    const uint32_t needed = tally->voters / 2 + 1;
    const uint32_t left_s = (vote->left_ms + 999) / 1000;
    if (tally->yes < needed) {
        snprintf(text.progress, sizeof text.progress, "%u yes, %u no, %u needed. %u s left.",
                 tally->yes, tally->no, needed, left_s);
    } else {
        snprintf(text.progress, sizeof text.progress,
                 "%u yes, but from only %u of %u addresses. %u s left.", tally->yes,
                 tally->yes_addresses, tally->addresses, left_s);
    }
    return text;
}

static Rect banner_rect(const HudContext *context) {
    const float y =
        context->scene->match.phase == PHASE_RESULTS ? CENTRE_Y_IN_RESULTS : CENTRE_Y_IN_PLAY;
    return rect_around((Vec2){CANVAS_WIDTH / 2.0F, y}, WIDTH / 2.0F, HEIGHT / 2.0F);
}

Rect prompt_button(const HudContext *context, PromptReply reply) {
    Rect rect = rect_grow(banner_rect(context), -PADDING);
    rect.max.x -= reply == REPLY_YES ? BUTTON_WIDTH + PADDING : 0;
    rect.min.x = rect.max.x - (reply == REPLY_START ? (float)START_WIDTH : BUTTON_WIDTH);
    return rect;
}

static bool is_offered(const HudContext *context, PromptReply reply) {
    const Vote vote = client_vote(context->client);
    if (vote.is_open) {
        return reply != REPLY_START && vote.own_answer == ANSWER_NONE;
    }
    return reply == REPLY_START && context->is_host && client_is_warming_up(context->client);
}

static Action action_for(PromptReply reply) {
    return reply == REPLY_NO ? ACTION_NO : ACTION_YES;
}

PromptReply prompt_find_reply(const HudContext *context, ActionSet begun, const Vec2 *pressed_at) {
    for (PromptReply reply = REPLY_YES; reply <= REPLY_START; reply++) {
        Rect target = prompt_button(context, reply);
        const float thumb_room = context->in_use == USING_TOUCH ? 2 * PADDING : 0;
        target.min.y -= thumb_room;
        target.max.y += thumb_room;
        if (is_offered(context, reply) &&
            ((begun & action_bit(action_for(reply))) != 0 ||
             (pressed_at != NULL && rect_contains(target, *pressed_at)))) {
            return reply;
        }
    }
    return REPLY_NONE;
}

static void draw_button(const HudContext *context, PromptReply reply) {
    static const char *const labels[] = {
        [REPLY_YES] = "Yes", [REPLY_NO] = "No", [REPLY_START] = "Start"};
    Canvas *canvas = context->canvas;
    const Rect rect = prompt_button(context, reply);
    const Color color = reply == REPLY_NO ? THEME_DANGER : THEME_GOOD;
    canvas_panel(canvas, rect, THEME_RADIUS, color_mix(THEME_PANEL, color, 0.25F));
    canvas_panel_outline(canvas, rect, THEME_RADIUS, 2, color);
    const BindingText key = hud_key(context, action_for(reply));
    const bool shows_key = context->in_use != USING_TOUCH && key.text[0] != '\0';
    const float key_width = shows_key ? theme_keycap_width(canvas, key.text) + PADDING : 0;
    const TextStyle style = style_bold(23, THEME_INK, ALIGN_LEFT);
    Vec2 at = rect_centre(rect);
    at.x -= (key_width + canvas_text_width(canvas, style, labels[reply])) / 2;
    if (shows_key) {
        theme_keycap(canvas, at, key.text);
    }
    canvas_text(canvas, (Vec2){at.x + key_width, at.y}, style, labels[reply]);
}

static void draw_banner(const HudContext *context, const char *title, const char *detail,
                        float time_share) {
    Canvas *canvas = context->canvas;
    const Rect rect = banner_rect(context);
    const bool is_over_play = context->scene->match.phase == PHASE_PLAYING;
    canvas_set_opacity(canvas, is_over_play
                                   ? min_float(hud_notice_opacity(context, rect),
                                               max_float(hud_panel_opacity(context, rect), 0.7F))
                                   : 1);
    canvas_panel(canvas, rect, THEME_RADIUS, color_fade(THEME_NIGHT, is_over_play ? 0.86F : 1));
    float text_end = rect.max.x;
    for (PromptReply reply = REPLY_YES; reply <= REPLY_START; reply++) {
        if (is_offered(context, reply)) {
            draw_button(context, reply);
            text_end = min_float(text_end, prompt_button(context, reply).min.x);
        }
    }
    const float left = rect.min.x + HUD_MARGIN;
    const float width = text_end - left - PADDING;
    canvas_text(canvas, (Vec2){left, rect.min.y + 20},
                style_within(style_bold(22, THEME_ACCENT, ALIGN_LEFT), width), title);
    canvas_text(canvas, (Vec2){left, rect.min.y + 46},
                style_within(style_plain(18, THEME_INK, ALIGN_LEFT), width), detail);
    if (time_share > 0) {
        theme_bar(canvas, rect_at(left, rect.max.y - 7, width, 3), time_share, THEME_ACCENT);
    }
    canvas_set_opacity(canvas, 1);
}

static void draw_vote(const HudContext *context, const Vote *vote) {
    static const char *const remarks[ANSWER_COUNT] = {
        [ANSWER_NONE] = "", [ANSWER_YES] = " You voted yes.", [ANSWER_NO] = " You voted no."};
    const VoteText text = vote_text(vote);
    char detail[sizeof text.progress + 32];
    snprintf(detail, sizeof detail, "%s%s", text.progress, remarks[vote->own_answer]);
    draw_banner(context, text.question, detail, (float)vote->left_ms / VOTE_LASTS_MS);
}

static void draw_warm_up(const HudContext *context) {
    uint32_t people = 0;
    for (uint32_t slot = 0; slot < MAX_PLAYERS; slot++) {
        const RosterEntry *player = client_player(context->client, (PlayerSlot)slot);
        people += player != NULL && !player->bot;
    }
    char title[64] = "Warm-up: only you so far";
    if (people > 1) {
        snprintf(title, sizeof title, "Warm-up: %u people are here", people);
    }
    draw_banner(context, title,
                context->is_host ? "The menu shows how friends join."
                                 : "Try the controls. Nothing counts until the host starts.",
                0);
}

float prompt_clearance(const HudContext *context) {
    const bool shows =
        client_vote(context->client).is_open || client_is_warming_up(context->client);
    return shows ? HEIGHT + PADDING : 0;
}

void prompt_draw(const HudContext *context) {
    const Vote vote = client_vote(context->client);
    if (vote.is_open) {
        draw_vote(context, &vote);
    } else if (client_is_warming_up(context->client)) {
        draw_warm_up(context);
    }
}
