#include "client/ui/hud/kill_feed.h"

#include <string.h>

#include "base/text.h"

enum { LINE_HEIGHT = 30, LINE_LASTS_S = 6, ICON_SPACE = 38 };

static FeedParty party_of(const HudContext *context, PlayerSlot slot) {
    FeedParty party = {0};
    if (slot != NO_INDEX) {
        text_copy(party.name, sizeof party.name, hud_player_name(context->client, slot));
        party.color = hud_player_color(context, slot);
        party.own = slot == context->scene->self;
    }
    return party;
}

static bool is_about_player(const FeedLine *line) {
    return line->actor.own || line->subject.own;
}

// In a crowd, news of the player outlasts news of others.
static void make_room(KillFeed *feed, const HudContext *context) {
    uint32_t dropped = 0;
    while (dropped < KILL_FEED_LINES && is_about_player(&feed->lines[dropped]) &&
           hud_fade(context, feed->lines[dropped].since_us, LINE_LASTS_S) > 0) {
        dropped++;
    }
    dropped %= KILL_FEED_LINES;
    feed->count--;
    memmove(&feed->lines[dropped], &feed->lines[dropped + 1],
            (feed->count - dropped) * sizeof feed->lines[0]);
}

void kill_feed_add(KillFeed *feed, const HudContext *context, const Event *event) {
    FeedLine line = {.actor = party_of(context, event->actor), .since_us = context->now_us};
    if (event->kind == EVENT_DESTROYED && event->detail == BODY_BOSS) {
        line.subject = (FeedParty){"the boss", THEME_DANGER, false};
        line.icon = SPRITE_STAR;
    } else if (event->kind == EVENT_REVIVE) {
        line.subject = party_of(context, event->subject);
        line.icon = SPRITE_REPAIR;
    } else if (event->kind == EVENT_KILL) {
        line.subject = party_of(context, event->subject);
        const bool by_weapon = event->actor != NO_INDEX && event->detail < WEAPON_COUNT;
        line.icon = by_weapon ? trigger_icon(weapon_specs[event->detail].trigger) : SPRITE_SKULL;
        feed->own_death = line.subject.own ? line : feed->own_death;
    } else {
        if (event->kind == EVENT_SPAWN && event->subject == context->scene->self) {
            feed->own_death = (FeedLine){0};
        }
        return;
    }
    if (feed->count == KILL_FEED_LINES) {
        make_room(feed, context);
    }
    feed->lines[feed->count++] = line;
}

static TextStyle party_style(const FeedParty *party) {
    return style_within(style_bold(16, party->color, ALIGN_LEFT), 140);
}

void kill_feed_draw(const KillFeed *feed, const HudContext *context) {
    Canvas *canvas = context->canvas;
    float top = HUD_MARGIN + RADAR_HEIGHT + 18;
    for (uint32_t i = 0; i < feed->count; i++) {
        const FeedLine *line = &feed->lines[i];
        const float opacity = hud_fade(context, line->since_us, LINE_LASTS_S);
        if (opacity == 0) {
            continue;
        }
        const float actor = canvas_text_width(canvas, party_style(&line->actor), line->actor.name);
        const float lead = actor > 0 ? actor + 12 : 0;
        const float width =
            lead + ICON_SPACE + 12 +
            canvas_text_width(canvas, party_style(&line->subject), line->subject.name);
        const Rect row = rect_at(CANVAS_WIDTH - HUD_MARGIN - width, top, width, LINE_HEIGHT);
        canvas_set_opacity(canvas, opacity * hud_panel_opacity(context, row));
        theme_plate(canvas, row);
        if (is_about_player(line)) {
            canvas_panel_outline(canvas, row, THEME_RADIUS, 1.5F,
                                 line->actor.own ? THEME_ACCENT : THEME_DANGER);
        }
        canvas_text(canvas, rect_left(row, 12), party_style(&line->actor), line->actor.name);
        canvas_icon(canvas, line->icon, rect_left(row, lead + ICON_SPACE / 2.0F), 22, THEME_INK);
        canvas_text(canvas, rect_left(row, lead + ICON_SPACE), party_style(&line->subject),
                    line->subject.name);
        top += LINE_HEIGHT + 4;
    }
    canvas_set_opacity(canvas, 1);
}

void kill_feed_draw_killer(const KillFeed *feed, const HudContext *context, Vec2 centre) {
    enum { PADDING = 18, GAP = 7 };
    const FeedLine *death = &feed->own_death;
    if (death->actor.name[0] == '\0') {
        return;
    }
    Canvas *canvas = context->canvas;
    static const char lead[] = "Destroyed by";
    const TextStyle plain = style_plain(21, THEME_INK, ALIGN_LEFT);
    const TextStyle name = style_within(style_bold(21, death->actor.color, ALIGN_LEFT), 300);
    const float width = canvas_text_width(canvas, plain, lead) + GAP +
                        canvas_text_width(canvas, name, death->actor.name) + ICON_SPACE;
    const Rect plate = rect_around(centre, width / 2 + PADDING, 22);
    theme_plate(canvas, plate);
    Vec2 at = rect_left(plate, PADDING);
    at.x += canvas_text(canvas, at, plain, lead) + GAP;
    at.x += canvas_text(canvas, at, name, death->actor.name);
    canvas_icon(canvas, death->icon, (Vec2){at.x + GAP + ICON_SPACE / 2.0F, at.y}, 28, THEME_INK);
}
