#include "client/ui/hud/cards.h"

#include "client/ui/hud/map_picture.h"

enum { CARDS_TOP = 494, CARDS_BOTTOM = 704, PICTURE_HEIGHT = 122 };

Rect cards_rect(uint32_t place) {
    return rect_column((Rect){{CARDS_LEFT, CARDS_TOP}, {CARDS_RIGHT, CARDS_BOTTOM}}, place,
                       BALLOT_CARDS, 10);
}

uint32_t cards_find_pick(const HudContext *context, ActionSet begun, const Vec2 *pressed_at) {
    const Ballot *ballot = &client_ending(context->client)->ballot;
    for (uint32_t place = 0; pressed_at != NULL && place < ballot->card_count; place++) {
        if (rect_contains(cards_rect(place), *pressed_at)) {
            return place;
        }
    }
    const bool left = (begun & (action_bit(ACTION_LEFT) | action_bit(ACTION_AIM_LEFT))) != 0;
    const bool right = (begun & (action_bit(ACTION_RIGHT) | action_bit(ACTION_AIM_RIGHT))) != 0;
    if (ballot->card_count == 0 || left == right) {
        return NO_CARD;
    }
    // With no pick yet, the player starts from the first card.
    const int32_t from = ballot->own_pick < ballot->card_count ? (int32_t)ballot->own_pick : 0;
    return (uint32_t)clamp_int(from + (right ? 1 : -1), 0, (int32_t)ballot->card_count - 1);
}

static void draw_card(const HudContext *context, const Ending *ending, uint32_t place) {
    Canvas *canvas = context->canvas;
    const Card *card = &ending->cards[place];
    const Ballot *ballot = &ending->ballot;
    const Rect rect = cards_rect(place);
    const bool is_own = ballot->own_pick == place;
    const bool is_pointed_at =
        context->in_use == USING_MOUSE && rect_contains(rect, context->pointer);
    canvas_panel(canvas, rect, THEME_RADIUS, is_own || is_pointed_at ? THEME_ROW : THEME_PANEL);
    canvas_panel_outline(canvas, rect, THEME_RADIUS, is_own ? 3 : 1,
                         is_own ? THEME_ACCENT : THEME_FAINT);
    Rect area = rect_grow(rect, -12);
    map_picture_draw(canvas, rect_take_row(&area, PICTURE_HEIGHT, 8), &card->sketch);
    const Rect title = rect_take_row(&area, 30, 0);
    const float width = rect_size(area).x;
    canvas_text(canvas, rect_left(title, 0),
                style_within(style_bold(22, THEME_INK, ALIGN_LEFT), width - 40),
                theme_map_title(card->map).text);
    canvas_text(canvas, rect_left(area, 0),
                style_within(style_plain(19, THEME_MUTED, ALIGN_LEFT), width),
                mode_specs[card->mode].title);
    if (ballot->picks[place] > 0) {
        canvas_panel(canvas, rect_around(rect_right(title, 17), 18, 14), 14, THEME_ACCENT);
        canvas_textf(canvas, rect_right(title, 17), style_bold(18, THEME_NIGHT, ALIGN_CENTRE), "%u",
                     ballot->picks[place]);
    }
    if (ballot->leader == place) {
        const Rect tag = rect_at(rect.min.x + 6, rect.min.y + 6, 66, 26);
        canvas_panel(canvas, tag, 6, THEME_GOOD);
        canvas_text(canvas, rect_centre(tag), style_bold(18, THEME_NIGHT, ALIGN_CENTRE), "Next");
    }
}

static void draw_advice(const HudContext *context, Vec2 right) {
    Canvas *canvas = context->canvas;
    const TextStyle style = style_plain(19, THEME_INK, ALIGN_RIGHT);
    if (context->in_use == USING_TOUCH) {
        canvas_text(canvas, right, style, "Tap a card to vote");
        return;
    }
    for (Action action = ACTION_RIGHT; action >= ACTION_LEFT; action--) {
        const BindingText key = hud_key(context, action);
        right.x -= theme_keycap_width(canvas, key.text);
        theme_keycap(canvas, right, key.text);
        right.x -= 6;
    }
    canvas_text(canvas, right, style,
                context->in_use == USING_GAMEPAD ? "Vote with" : "Vote with a click, or");
}

void cards_draw(const HudContext *context) {
    const Ending *ending = client_ending(context->client);
    const uint32_t seconds_left = context->scene->match.seconds_left;
    if (seconds_left > 0) {
        canvas_textf(context->canvas, (Vec2){CARDS_LEFT, CARDS_TOP - 22},
                     style_bold(22, THEME_ACCENT, ALIGN_LEFT), "Next round in %u", seconds_left);
    }
    if (ending->ballot.card_count > 0) {
        draw_advice(context, (Vec2){CARDS_RIGHT, CARDS_TOP - 22});
    }
    for (uint32_t place = 0; place < ending->ballot.card_count; place++) {
        draw_card(context, ending, place);
    }
}
