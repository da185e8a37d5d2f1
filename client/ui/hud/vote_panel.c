#include "client/ui/hud/vote_panel.h"

#include "client/ui/gfx/bidi.h"

enum { PANEL_CENTRE_Y = 118, PANEL_HALF_HEIGHT = 28, MOST_TEXT_WIDTH = 520 };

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

void vote_panel_draw(const HudContext *context) {
    static const char *const advice[ANSWER_COUNT] = {[ANSWER_NONE] = "Vote in the menu.",
                                                     [ANSWER_YES] = "You voted yes.",
                                                     [ANSWER_NO] = "You voted no."};
    const Vote vote = client_vote(context->client);
    if (!vote.is_open) {
        return;
    }
    const VoteText text = vote_text(&vote);
    char detail[sizeof text.progress + 32];
    snprintf(detail, sizeof detail, "%s %s", text.progress, advice[vote.own_answer]);
    const TextStyle heading =
        style_within(style_bold(18, THEME_ACCENT, ALIGN_CENTRE), MOST_TEXT_WIDTH);
    const TextStyle plain = style_within(style_plain(15, THEME_INK, ALIGN_CENTRE), MOST_TEXT_WIDTH);
    Canvas *canvas = context->canvas;
    const float width = max_float(canvas_text_width(canvas, heading, text.question),
                                  canvas_text_width(canvas, plain, detail));
    const Vec2 centre = {CANVAS_WIDTH / 2.0F, PANEL_CENTRE_Y};
    const Rect panel = rect_around(centre, width / 2 + HUD_MARGIN, PANEL_HALF_HEIGHT);
    canvas_set_opacity(canvas, hud_panel_opacity(context, panel));
    theme_plate(canvas, panel);
    canvas_text(canvas, (Vec2){centre.x, centre.y - 11}, heading, text.question);
    canvas_text(canvas, (Vec2){centre.x, centre.y + 12}, plain, detail);
    canvas_set_opacity(canvas, 1);
}
