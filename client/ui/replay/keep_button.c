#include "client/ui/replay/keep_button.h"

static const Rect button = {{92, 656}, {372, 704}};

static Recorder *recorder_on_offer(const OwnRounds *rounds, const HudContext *context) {
    return context->scene->match.phase == PHASE_RESULTS && !context->menu_open && !context->chatting
               ? own_rounds_recorder(rounds)
               : NULL;
}

// While a vote is open, the key answers that.
static bool has_key(const HudContext *context) {
    return !client_vote(context->client).is_open && context->in_use != USING_TOUCH;
}

bool keep_button_handle(const OwnRounds *rounds, const HudContext *context, ActionSet begun,
                        const Vec2 *pressed_at) {
    Recorder *recorder = recorder_on_offer(rounds, context);
    const bool is_pressed = (pressed_at != NULL && rect_contains(button, *pressed_at)) ||
                            (has_key(context) && (begun & action_bit(ACTION_YES)) != 0);
    if (recorder == NULL || !is_pressed || recorder_keeping(recorder) == KEEPING_DONE) {
        return false;
    }
    recorder_keep(recorder);
    return true;
}

void keep_button_draw(const OwnRounds *rounds, const HudContext *context) {
    static const char *const labels[] = {[KEEPING_UNASKED] = "Keep this replay",
                                         [KEEPING_ASKED] = "Keeping\u2026",
                                         [KEEPING_DONE] = "Kept, under Replays",
                                         [KEEPING_FAILED] = "It could not be saved"};
    const Recorder *recorder = recorder_on_offer(rounds, context);
    if (recorder == NULL) {
        return;
    }
    const Keeping keeping = recorder_keeping(recorder);
    const bool is_offered = keeping == KEEPING_UNASKED;
    const Color outcome = keeping == KEEPING_FAILED ? THEME_DANGER : THEME_GOOD;
    const bool is_pointed_at = is_offered && rect_contains(button, context->pointer);
    canvas_panel(context->canvas, button, THEME_RADIUS, is_pointed_at ? THEME_ROW : THEME_PANEL);
    canvas_panel_outline(context->canvas, button, THEME_RADIUS, 1,
                         is_offered ? THEME_FAINT : outcome);
    const BindingText key = hud_key(context, ACTION_YES);
    Vec2 at = rect_left(button, 14);
    if (is_offered && has_key(context) && key.text[0] != '\0') {
        at.x += theme_keycap(context->canvas, at, key.text) + 12;
    }
    canvas_text(context->canvas, at,
                style_within(style_bold(20, is_offered ? THEME_INK : outcome, ALIGN_LEFT),
                             button.max.x - at.x - 8),
                labels[keeping]);
}
