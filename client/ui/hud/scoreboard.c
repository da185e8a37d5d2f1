// The top of the table and the player's own row, so that it reads the same with 4 players or 1,000.
#include "client/ui/gfx/bidi.h"
#include "client/ui/hud/panels.h"

enum { BOARD_WIDTH = 760, HEADER_HEIGHT = 84, FOOTER_HEIGHT = 40, PADDING = 22 };
enum { ROOMY_ROW = 34, TIGHT_ROW = 24, MAX_ROOMY_ROWS = 14 };
enum { EDGE_INSET = 14 };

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

uint32_t hud_shared_rank(const Scoreboard *board, uint32_t place, uint32_t score) {
    for (uint32_t i = 0; i < board->row_count; i++) {
        if (board->rows[i].score == score) {
            return min_uint(i + 1, place);
        }
    }
    return place;
}

// Where each column ends, from the right. 0 for one that is left out.
typedef struct {
    float score, captures, deaths, ping;
} Columns;

static Columns columns_for(const HudContext *context, bool wants_ping) {
    const bool has_ping = wants_ping && !context->is_solo;
    // A replay does not keep them.
    const bool has_captures =
        context->arena->traits->objective != OBJECTIVE_KILLS && !context->is_replay;
    Columns columns = {.ping = has_ping ? EDGE_INSET : 0,
                       .deaths = EDGE_INSET + (has_ping ? 56.0F : 0)};
    columns.captures = has_captures ? columns.deaths + 66 : 0;
    columns.score = has_captures ? columns.captures + 80 : columns.deaths + 74;
    return columns;
}

static void draw_titles(const HudContext *context, Rect row, Columns columns) {
    const TextStyle style = style_bold(15, THEME_FAINT, ALIGN_RIGHT);
    canvas_text(context->canvas, rect_right(row, columns.score), style, "Score");
    canvas_text(context->canvas, rect_right(row, columns.deaths), style, "Deaths");
    if (columns.captures > 0) {
        canvas_text(context->canvas, rect_right(row, columns.captures), style, "Captures");
    }
    if (columns.ping > 0) {
        canvas_text(context->canvas, rect_right(row, columns.ping), style, "Ping");
    }
}

static void draw_header(const HudContext *context, Rect area) {
    const Vec2 title_at = {area.min.x, area.min.y + 34};
    canvas_text(context->canvas, title_at, style_within(style_bold(26, THEME_INK, ALIGN_LEFT), 500),
                client_server_name(context->client));
    canvas_textf(context->canvas, (Vec2){area.min.x, area.min.y + 66},
                 style_within(style_plain(16, THEME_MUTED, ALIGN_LEFT), 400), "%s on %s",
                 hud_game_title(context->arena), theme_map_title(context->arena->map.name).text);
    draw_standing(context, (Vec2){area.max.x, title_at.y});
    draw_titles(context, (Rect){{area.min.x, area.max.y - 28}, area.max},
                columns_for(context, true));
}

// A player's line: their place in the whole table, from 1, and their figures.
typedef struct {
    uint32_t place;
    const ScoreRow *score;
} Line;

static void draw_figures(const HudContext *context, Rect row, Columns columns, float size,
                         const ScoreRow *score) {
    Canvas *canvas = context->canvas;
    canvas_textf(canvas, rect_right(row, columns.score), style_bold(size, THEME_INK, ALIGN_RIGHT),
                 "%u", score->score);
    canvas_textf(canvas, rect_right(row, columns.deaths),
                 style_plain(size, THEME_MUTED, ALIGN_RIGHT), "%u", score->deaths);
    if (columns.captures > 0) {
        canvas_textf(
            canvas, rect_right(row, columns.captures),
            style_plain(size, score->captures > 0 ? THEME_ACCENT : THEME_FAINT, ALIGN_RIGHT), "%u",
            score->captures);
    }
}

static void draw_row(const HudContext *context, Rect row, Columns columns, Line line,
                     bool is_striped) {
    Canvas *canvas = context->canvas;
    const ScoreRow *score = line.score;
    const bool own = score->slot == context->scene->self;
    const float size = rect_size(row).y > TIGHT_ROW ? 19 : 16;
    if (own || is_striped) {
        canvas_panel(canvas, row, 5, own ? color_fade(THEME_ACCENT, 0.22F) : THEME_ROW);
    }
    const uint32_t rank =
        hud_shared_rank(client_scoreboard(context->client), line.place, score->score);
    canvas_textf(canvas, rect_left(row, 46),
                 style_bold(size, rank == 1 ? THEME_ACCENT : THEME_MUTED, ALIGN_RIGHT), "%u", rank);
    const Color color = hud_player_color(context, score->slot);
    if (mode_has_teams(context->arena->traits)) {
        canvas_icon(canvas, team_emblem(hud_player_team(context->client, score->slot)),
                    rect_left(row, 70), size, color);
    } else {
        canvas_panel(canvas, rect_around(rect_left(row, 70), 6, 6), 3, color);
    }
    const RosterEntry *player = client_player(context->client, score->slot);
    const bool is_bot = player != NULL && player->bot;
    TextStyle name = style_within(style_plain(size, THEME_INK, ALIGN_LEFT),
                                  rect_size(row).x - columns.score - (is_bot ? 154.0F : 130.0F));
    name.bold = own;
    const float name_width = canvas_text(canvas, rect_left(row, 90), name,
                                         hud_player_name(context->client, score->slot));
    draw_figures(context, row, columns, size, score);
    if (is_bot) {
        canvas_text(canvas, rect_left(row, 96 + name_width),
                    style_plain(14, THEME_FAINT, ALIGN_LEFT), "bot");
    } else if (columns.ping > 0) {
        canvas_textf(canvas, rect_right(row, columns.ping),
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
    const Columns columns = columns_for(context, true);
    theme_card(context->canvas, area);
    area.min.x += PADDING;
    area.max.x -= PADDING;
    draw_header(context, rect_take_row(&area, HEADER_HEIGHT + 4, 0));
    for (uint32_t i = 0; i < board->row_count; i++) {
        draw_row(context, rect_take_row(&area, pitch - 2, 2), columns,
                 (Line){i + 1, &board->rows[i]}, i % 2 == 0);
    }
    if (own_is_below) {
        area.min.y += gap;
        draw_row(context, rect_take_row(&area, pitch - 2, 2), columns,
                 (Line){board->own_rank, &board->own}, false);
    }
    draw_footer(context, area, board);
}

typedef struct {
    Team team; // TEAM_NONE for everyone
    uint32_t count;
    Line lines[SCOREBOARD_ROWS];
} Group;

static bool is_in_team(const HudContext *context, const ScoreRow *score, Team team) {
    return team == TEAM_NONE || hud_player_team(context->client, score->slot) == team;
}

// The best of a team. The player's own line takes the last place if it has earned none.
static Group list_group(const HudContext *context, Team team, uint32_t most_lines) {
    const Scoreboard *board = client_scoreboard(context->client);
    Group group = {.team = team};
    uint32_t place = 0;
    for (; place < board->row_count && group.count < most_lines; place++) {
        if (is_in_team(context, &board->rows[place], team)) {
            group.lines[group.count++] = (Line){place + 1, &board->rows[place]};
        }
    }
    if (board->own_rank > place && is_in_team(context, &board->own, team)) {
        group.count = min_uint(group.count + 1, most_lines);
        group.lines[group.count - 1] = (Line){board->own_rank, &board->own};
    }
    return group;
}

static void draw_group_heading(const HudContext *context, Rect row, Team team) {
    const MatchStatus *match = &context->scene->match;
    if (team != TEAM_NONE) {
        canvas_textf(context->canvas, rect_left(row, EDGE_INSET),
                     style_bold(26, team_color(team), ALIGN_LEFT), "%s  %u",
                     team == TEAM_RED ? "Red" : "Blue",
                     team == TEAM_RED ? match->red_score : match->blue_score);
    } else if (match->wave > 0) {
        canvas_textf(context->canvas, rect_left(row, EDGE_INSET),
                     style_bold(26, THEME_INK, ALIGN_LEFT), "Wave %u", match->wave);
    }
}

void hud_draw_final_table(const HudContext *context, Vec2 corner, float width, uint32_t most_rows) {
    enum { HEADING_HEIGHT = 42, MARGIN = 10 };
    const bool has_teams = mode_has_teams(context->arena->traits);
    const Team first = context->scene->match.outcome == OUTCOME_RED_WINS ? TEAM_RED : TEAM_BLUE;
    const Group groups[2] = {has_teams ? list_group(context, first, most_rows / 2)
                                       : list_group(context, TEAM_NONE, most_rows),
                             has_teams ? list_group(context, team_opponent(first), most_rows / 2)
                                       : (Group){0}};
    const uint32_t group_count = has_teams ? 2 : 1;
    Rect area = rect_at(corner.x, corner.y, width,
                        (float)(2 * MARGIN + HEADING_HEIGHT * group_count +
                                ROOMY_ROW * (groups[0].count + groups[1].count)));
    canvas_panel(context->canvas, area, THEME_RADIUS, THEME_PANEL);
    canvas_panel_outline(context->canvas, area, THEME_RADIUS, 1, THEME_ROW);
    area = rect_grow(area, -MARGIN);
    const Columns columns = columns_for(context, false);
    for (const Group *group = groups; group < groups + group_count; group++) {
        Rect heading = rect_take_row(&area, HEADING_HEIGHT, 0);
        draw_group_heading(context, heading, group->team);
        heading.min.y += 12;
        draw_titles(context, heading, columns);
        for (uint32_t i = 0; i < group->count; i++) {
            draw_row(context, rect_take_row(&area, ROOMY_ROW - 2, 2), columns, group->lines[i],
                     i % 2 == 0);
        }
    }
}
