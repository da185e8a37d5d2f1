#include "client/ui/hud/results.h"

#include "client/ui/gfx/bidi.h"
#include "client/ui/hud/cards.h"
#include "client/ui/hud/panels.h"

enum { TOP = 124, TABLE_LEFT = 92, TABLE_WIDTH = 476, TABLE_ROWS = 8 };
enum { TILE_HEIGHT = 76, TILE_GAP = 8, MOST_TILES = AWARD_COUNT + 2, TALLY_HEIGHT = 66 };

#define TILE_EVERY_S 0.25F

bool results_update(Results *results, const HudContext *context, Bests *bests) {
    const Scene *scene = context->scene;
    const Ending *ending = client_ending(context->client);
    if (scene->match.phase != PHASE_RESULTS) {
        *results = (Results){0};
        return false;
    }
    results->since_us = results->since_us != 0 ? results->since_us : context->now_us;
    if (results->is_judged || !ending->has_honours || bests == NULL || scene->self == NO_INDEX) {
        return false;
    }
    // A wave is no feat for someone who was dropped into it.
    const Rules *rules = &context->arena->rules;
    const uint32_t amounts[FEAT_COUNT] = {
        [FEAT_SCORE] = scene->own.score,
        [FEAT_STREAK] = ending->honours.own_streak,
        [FEAT_WAVE] = rules->start_wave == 1 && scene->own.score > 0 ? scene->match.wave : 0};
    results->is_judged = true;
    results->best = bests_add_round(bests, context->arena->mode, amounts);
    return results->best.amount > results->best.before;
}

typedef struct {
    const char *title;
    Sprite icon;
    Color color;
    char subject[NAME_BYTES], detail[48];
} AwardTile;

typedef struct {
    uint32_t count;
    AwardTile tiles[MOST_TILES];
} AwardTiles;

static AwardTile *add_honour(AwardTiles *tiles, const HudContext *context, const char *title,
                             Sprite icon, const Honour *honour) {
    AwardTile *tile = &tiles->tiles[tiles->count++];
    *tile =
        (AwardTile){.title = title, .icon = icon, .color = hud_player_color(context, honour->slot)};
    SDL_strlcpy(tile->subject, honour->name, sizeof tile->subject);
    return tile;
}

static void add_best(AwardTiles *tiles, BestNews best) {
    static const char *const units[FEAT_COUNT][2] = {
        {" point", " points"}, {" kill in one life", " kills in one life"}, {" wave", " waves"}};
    const bool is_new = best.amount > best.before;
    AwardTile *tile = &tiles->tiles[tiles->count++];
    *tile = (AwardTile){.title = is_new ? "New personal best!" : "Your best",
                        .icon = SPRITE_STAR,
                        .color = is_new ? THEME_GOOD : THEME_MUTED};
    snprintf(tile->subject, sizeof tile->subject, "%u%s", best.amount,
             units[best.feat][best.amount != 1]);
    if (is_new && best.before > 0) {
        snprintf(tile->detail, sizeof tile->detail, "was %u", best.before);
    }
}

static AwardTiles list_tiles(const Results *results, const HudContext *context) {
    static const struct {
        const char *title;
        Sprite icon;
        const char *units[2]; // for one, and for more
    } awards[AWARD_COUNT] = {
        [AWARD_BANK_SHOT] = {"Best bank shot", SPRITE_CANNON, {" bounce", " bounces"}},
        [AWARD_REVIVES] = {"Most revives", SPRITE_LIFE, {" revive", " revives"}},
        [AWARD_STREAK] = {"Longest streak", SPRITE_RAPID, {" kill", " kills"}},
        [AWARD_AIM] = {"Sharpest aim", SPRITE_CROSSHAIR, {"% hit", "% hit"}}};
    const Honours *honours = &client_ending(context->client)->honours;
    AwardTiles tiles = {0};
    for (Award award = 0; award < AWARD_COUNT; award++) {
        const Honour *honour = &honours->awards[award];
        if (honour->amount > 0) {
            AwardTile *tile =
                add_honour(&tiles, context, awards[award].title, awards[award].icon, honour);
            snprintf(tile->detail, sizeof tile->detail, "%u%s", honour->amount,
                     awards[award].units[honour->amount != 1]);
        }
    }
    if (honours->nemesis.amount > 0) {
        AwardTile *tile =
            add_honour(&tiles, context, "Your nemesis", SPRITE_SKULL, &honours->nemesis);
        snprintf(tile->detail, sizeof tile->detail, "got you %u\u00D7", honours->nemesis.amount);
    }
    if (results->best.amount > 0) {
        add_best(&tiles, results->best);
    }
    return tiles;
}

static void draw_tile(Canvas *canvas, Rect rect, const AwardTile *tile) {
    canvas_panel(canvas, rect, THEME_RADIUS, THEME_PANEL);
    canvas_panel_outline(canvas, rect, THEME_RADIUS, 1, color_fade(tile->color, 0.5F));
    canvas_icon(canvas, tile->icon, rect_left(rect, 32), 36, tile->color);
    canvas_text(canvas, (Vec2){rect.min.x + 62, rect.min.y + 23},
                style_bold(18, THEME_ACCENT, ALIGN_LEFT), tile->title);
    const float taken = canvas_text(canvas, (Vec2){rect.max.x - 12, rect.min.y + 52},
                                    style_plain(18, THEME_MUTED, ALIGN_RIGHT), tile->detail);
    canvas_text(canvas, (Vec2){rect.min.x + 62, rect.min.y + 52},
                style_within(style_bold(21, THEME_INK, ALIGN_LEFT), rect_size(rect).x - 82 - taken),
                tile->subject);
}

// They come one by one. An odd one out has its row to itself.
static void draw_tiles(const Results *results, const HudContext *context, Rect *area, float age_s) {
    const AwardTiles tiles = list_tiles(results, context);
    Rect row = {0};
    for (uint32_t i = 0; i < tiles.count; i++) {
        row = i % 2 == 0 ? rect_take_row(area, TILE_HEIGHT, TILE_GAP) : row;
        const bool is_alone = i % 2 == 0 && i + 1 == tiles.count;
        const float shown = clamp_float((age_s - TILE_EVERY_S * (float)(i + 2)) * 5, 0, 1);
        canvas_set_opacity(context->canvas, shown);
        canvas_set_offset(context->canvas, (Vec2){0, 14 * (1 - shown)});
        draw_tile(context->canvas, is_alone ? row : rect_column(row, i % 2, 2, TILE_GAP),
                  &tiles.tiles[i]);
    }
    canvas_set_offset(context->canvas, (Vec2){0, 0});
}

static void draw_tally(const HudContext *context, Rect rect) {
    Canvas *canvas = context->canvas;
    const Honours *honours = &client_ending(context->client)->honours;
    if (honours->winners[0].amount == 0) {
        return;
    }
    canvas_panel(canvas, rect, THEME_RADIUS, THEME_PANEL);
    canvas_panel_outline(canvas, rect, THEME_RADIUS, 1, THEME_ROW);
    rect = rect_grow(rect, -8);
    const Rect heading = rect_take_row(&rect, 24, 0);
    canvas_text(canvas, rect_left(heading, 6), style_bold(18, THEME_ACCENT, ALIGN_LEFT),
                "Rounds won this evening");
    canvas_textf(canvas, rect_right(heading, 6), style_plain(18, THEME_MUTED, ALIGN_RIGHT),
                 "You: %u", honours->own_wins);
    for (uint32_t i = 0; i < HONOURS_WINNERS && honours->winners[i].amount > 0; i++) {
        const Honour *winner = &honours->winners[i];
        const Rect cell = rect_column(rect, i, HONOURS_WINNERS, 0);
        const float taken =
            canvas_textf(canvas, rect_left(cell, 6),
                         style_bold(21, hud_player_color(context, winner->slot), ALIGN_LEFT), "%u",
                         winner->amount);
        canvas_text(
            canvas, rect_left(cell, taken + 14),
            style_within(style_plain(20, THEME_INK, ALIGN_LEFT), rect_size(cell).x - taken - 20),
            winner->name);
    }
}

static void draw_headline(const HudContext *context, float age_s) {
    const Headline headline = hud_result_headline(context);
    const float arriving = 1 - min_float(age_s * 4, 1);
    const Vec2 centre = {CANVAS_WIDTH / 2.0F, 48 + 200 * arriving * arriving};
    const Arena *arena = context->arena;
    canvas_text(context->canvas, centre,
                style_within(style_shadowed(style_bold(54, headline.color, ALIGN_CENTRE)), 1100),
                headline.text);
    canvas_textf(context->canvas, (Vec2){centre.x, centre.y + 50},
                 style_within(style_shadowed(style_plain(21, THEME_INK, ALIGN_CENTRE)), 900),
                 "%s on " BIDI_ISOLATED("%s"), hud_game_title(arena),
                 theme_map_title(arena->map.name).text);
}

void results_draw(const Results *results, const HudContext *context) {
    Canvas *canvas = context->canvas;
    const float age_s = seconds_between(results->since_us, context->now_us);
    const float arrived = clamp_float((age_s - 0.15F) * 4, 0, 1);
    canvas_rect(canvas, CANVAS_RECT, color_fade(THEME_NIGHT, 0.3F + 0.42F * arrived));
    draw_headline(context, age_s);
    canvas_set_opacity(canvas, arrived);
    hud_draw_final_table(context, (Vec2){TABLE_LEFT, TOP}, TABLE_WIDTH, TABLE_ROWS);
    cards_draw(context);
    Rect area = {{CARDS_LEFT, TOP}, {CARDS_RIGHT, CANVAS_HEIGHT}};
    draw_tiles(results, context, &area, age_s);
    canvas_set_opacity(canvas, arrived);
    draw_tally(context, rect_take_row(&area, TALLY_HEIGHT, 0));
    canvas_set_opacity(canvas, 1);
}
