// The top of the table and the player's own row, so that it reads the same with 4 players or 1,000.
#include "client/ui/gfx/bidi.h"
#include "client/ui/hud/panels.h"

enum { BOARD_WIDTH = 760, HEADER_HEIGHT = 84, FOOTER_HEIGHT = 40, PADDING = 22 };
enum { ROOMY_ROW = 34, TIGHT_ROW = 24, MAX_ROOMY_ROWS = 14 };
// From the right.
enum { PING_INSET = 14, DEATHS_INSET = 70, SCORE_INSET = 144 };

Headline hud_result_headline(const HudContext *context) {
    const MatchStatus *match = &context->scene->match;
    switch (match->outcome) {
    case OUTCOME_VICTORY:
        return (Headline){"Victory!", THEME_GOOD};
    case OUTCOME_DEFEAT:
        return (Headline){"Game over", THEME_DANGER};
    case OUTCOME_BLUE_WINS:
        return (Headline){"Blue team wins!", team_color(TEAM_BLUE)};
    case OUTCOME_RED_WINS:
        return (Headline){"Red team wins!", team_color(TEAM_RED)};
    case OUTCOME_PLAYER_WINS: {
        Headline headline = {"You win!", THEME_ACCENT};
        if (match->winner == NO_INDEX) {
            return (Headline){"The winner has left", THEME_ACCENT};
        }
        if (match->winner != context->scene->self) {
            snprintf(headline.text, sizeof headline.text, BIDI_ISOLATED("%s") " wins!",
                     hud_player_name(context->client, (PlayerSlot)match->winner));
        }
        return headline;
    }
    default:
        return (Headline){"A draw", THEME_INK};
    }
}

static void draw_standing(const HudContext *context, Vec2 right) {
    const MatchStatus *match = &context->scene->match;
    if (match->wave > 0) {
        canvas_textf(context->canvas, right, style_bold(26, THEME_INK, ALIGN_RIGHT), "Wave %u",
                     match->wave);
    }
    for (Team team = TEAM_RED; mode_has_teams(context->arena->traits) && team >= TEAM_BLUE;
         team--) {
        right.x -=
            canvas_textf(context->canvas, right, style_bold(30, team_color(team), ALIGN_RIGHT),
                         "%u", team == TEAM_RED ? match->red_score : match->blue_score);
        canvas_icon(context->canvas, team_emblem(team), (Vec2){right.x - 20, right.y}, 24,
                    team_color(team));
        right.x -= 56;
    }
}

static void draw_titles(const HudContext *context, Rect row) {
    const TextStyle style = style_bold(15, THEME_FAINT, ALIGN_RIGHT);
    canvas_text(context->canvas, rect_right(row, SCORE_INSET), style, "Score");
    canvas_text(context->canvas, rect_right(row, DEATHS_INSET), style, "Deaths");
    canvas_text(context->canvas, rect_right(row, PING_INSET), style, "Ping");
}

static void draw_header(const HudContext *context, Rect area) {
    const Vec2 title_at = {area.min.x, area.min.y + 34};
    canvas_text(context->canvas, title_at, style_within(style_bold(26, THEME_INK, ALIGN_LEFT), 500),
                client_server_name(context->client));
    canvas_textf(context->canvas, (Vec2){area.min.x, area.min.y + 66},
                 style_within(style_plain(16, THEME_MUTED, ALIGN_LEFT), 400), "%s on %s",
                 hud_game_title(context->arena), theme_map_title(context->arena->map.name).text);
    draw_standing(context, (Vec2){area.max.x, title_at.y});
    draw_titles(context, (Rect){{area.min.x, area.max.y - 28}, area.max});
}

static void draw_row(const HudContext *context, Rect row, uint32_t rank, const ScoreRow *score) {
    Canvas *canvas = context->canvas;
    const bool own = score->slot == context->scene->self;
    const float size = rect_size(row).y > TIGHT_ROW ? 19 : 16;
    if (own || rank % 2 == 1) {
        canvas_panel(canvas, row, 5, own ? color_fade(THEME_ACCENT, 0.22F) : THEME_ROW);
    }
    canvas_textf(canvas, rect_left(row, 46),
                 style_bold(size, rank == 1 ? THEME_ACCENT : THEME_MUTED, ALIGN_RIGHT), "%u", rank);
    const Color color = hud_player_color(context, score->slot);
    if (mode_has_teams(context->arena->traits)) {
        canvas_icon(canvas, team_emblem(hud_player_team(context->client, score->slot)),
                    rect_left(row, 70), size, color);
    } else {
        canvas_panel(canvas, rect_around(rect_left(row, 70), 6, 6), 3, color);
    }
    TextStyle name = style_within(style_plain(size, THEME_INK, ALIGN_LEFT),
                                  rect_size(row).x - SCORE_INSET - 136);
    name.bold = own;
    canvas_text(canvas, rect_left(row, 90), name, hud_player_name(context->client, score->slot));
    canvas_textf(canvas, rect_right(row, SCORE_INSET), style_bold(size, THEME_INK, ALIGN_RIGHT),
                 "%u", score->score);
    canvas_textf(canvas, rect_right(row, DEATHS_INSET), style_plain(size, THEME_MUTED, ALIGN_RIGHT),
                 "%u", score->deaths);
    const RosterEntry *player = client_player(context->client, score->slot);
    if (player != NULL && player->bot) {
        canvas_text(canvas, rect_right(row, PING_INSET),
                    style_plain(size, THEME_FAINT, ALIGN_RIGHT), "bot");
    } else {
        canvas_textf(canvas, rect_right(row, PING_INSET),
                     style_plain(size, theme_ping_color((float)score->ping_ms), ALIGN_RIGHT), "%u",
                     score->ping_ms);
    }
}

static void draw_footer(const HudContext *context, Rect row, const Scoreboard *board) {
    const TextStyle style = style_plain(16, THEME_MUTED, ALIGN_LEFT);
    const float width = canvas_textf(context->canvas, rect_left(row, 0), style, "%u player%s",
                                     board->players, board->players == 1 ? "" : "s");
    if (board->spectators > 0) {
        canvas_textf(context->canvas, rect_left(row, width), style, ", %u watching",
                     board->spectators);
    }
}

void hud_draw_scoreboard(const HudContext *context) {
    const Scoreboard *board = client_scoreboard(context->client);
    const bool own_is_below = board->own_rank > board->row_count;
    const uint32_t rows = board->row_count + own_is_below;
    const float pitch = rows > MAX_ROOMY_ROWS ? TIGHT_ROW : ROOMY_ROW;
    const float gap = own_is_below ? 10 : 0;
    const float height = HEADER_HEIGHT + pitch * (float)rows + gap + FOOTER_HEIGHT + 12;
    Rect area = rect_around(rect_centre(CANVAS_RECT), BOARD_WIDTH / 2.0F, height / 2);
    theme_card(context->canvas, area);
    area.min.x += PADDING;
    area.max.x -= PADDING;
    draw_header(context, rect_take_row(&area, HEADER_HEIGHT + 4, 0));
    for (uint32_t i = 0; i < board->row_count; i++) {
        draw_row(context, rect_take_row(&area, pitch - 2, 2), i + 1, &board->rows[i]);
    }
    if (own_is_below) {
        area.min.y += gap;
        draw_row(context, rect_take_row(&area, pitch - 2, 2), board->own_rank, &board->own);
    }
    draw_footer(context, area, board);
}

void hud_draw_final_table(const HudContext *context, Vec2 corner, float width, uint32_t most_rows) {
    enum { STANDING_HEIGHT = 48, TITLES_HEIGHT = 26, MARGIN = 10 };
    const Scoreboard *board = client_scoreboard(context->client);
    const bool own_is_below = board->own_rank > most_rows;
    const uint32_t top_rows = min_uint(board->row_count, most_rows - own_is_below);
    const float standing = context->scene->match.wave > 0 || mode_has_teams(context->arena->traits)
                               ? STANDING_HEIGHT
                               : 0;
    Rect area = rect_at(corner.x, corner.y, width,
                        standing + TITLES_HEIGHT + 2 * MARGIN +
                            ROOMY_ROW * (float)(top_rows + own_is_below));
    canvas_panel(context->canvas, area, THEME_RADIUS, THEME_PANEL);
    canvas_panel_outline(context->canvas, area, THEME_RADIUS, 1, THEME_ROW);
    area = rect_grow(area, -MARGIN);
    draw_standing(context, rect_right(rect_take_row(&area, standing, 0), PING_INSET));
    draw_titles(context, rect_take_row(&area, TITLES_HEIGHT, 0));
    for (uint32_t i = 0; i < top_rows; i++) {
        draw_row(context, rect_take_row(&area, ROOMY_ROW - 2, 2), i + 1, &board->rows[i]);
    }
    if (own_is_below) {
        draw_row(context, rect_take_row(&area, ROOMY_ROW - 2, 2), board->own_rank, &board->own);
    }
}
