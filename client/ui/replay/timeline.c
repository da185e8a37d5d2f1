#include "client/ui/replay/timeline.h"

enum { LEFT = 16, RIGHT = 1264, TOP = 596, BOTTOM = 712, ROW_TOP = 640, ROW_SIZE = 36 };
enum { TRACK_Y = 618, KEYS_Y = 694, MARK_PITCH = 3, SHOWN_S = 3 };

static const Rect panel = {{LEFT, TOP}, {RIGHT, BOTTOM}};

typedef struct {
    ViewerOrder order;
    float left, width;
    bool needs_camera;
    const char *label; // NULL for a symbol
} PanelButton;

static const PanelButton buttons[] = {
    {VIEWER_LAST_MARK, 32, 44, false, NULL},   {VIEWER_STEP_BACK, 80, 44, false, NULL},
    {VIEWER_PAUSE, 128, 60, false, NULL},      {VIEWER_STEP_ON, 192, 44, false, NULL},
    {VIEWER_NEXT_MARK, 240, 44, false, NULL},  {VIEWER_SLOWER, 308, 40, false, "\u2212"},
    {VIEWER_FASTER, 408, 40, false, "+"},      {VIEWER_LAST_PLAYER, 724, 40, true, NULL},
    {VIEWER_NEXT_PLAYER, 984, 40, true, NULL}, {VIEWER_ROAM, 1032, 100, true, "Roam"},
    {VIEWER_LEAVE, 1148, 100, false, "Leave"}};

static const struct {
    const char *label;
    uint32_t color;
    float half_height;
} mark_looks[MARK_COUNT] = {[MARK_KILL] = {"Kill", 0xFF5E54, 7},
                            [MARK_CAPTURE] = {"Capture", 0x70E08C, 12},
                            [MARK_BOSS] = {"Boss", 0xC792FF, 12}};

ClockText timeline_clock(double time_s) {
    const uint32_t seconds = (uint32_t)time_s;
    ClockText clock;
    if (seconds >= 3600) {
        snprintf(clock.text, sizeof clock.text, "%u:%02u:%02u", seconds / 3600, seconds / 60 % 60,
                 seconds % 60);
    } else {
        snprintf(clock.text, sizeof clock.text, "%u:%02u", seconds / 60, seconds % 60);
    }
    return clock;
}

Rect timeline_track(void) {
    return (Rect){{LEFT + 100, TRACK_Y - 3}, {RIGHT - 100, TRACK_Y + 3}};
}

Rect timeline_button(ViewerOrder order) {
    for (size_t i = 0; i < SDL_arraysize(buttons); i++) {
        if (buttons[i].order == order) {
            return rect_at(buttons[i].left, ROW_TOP, buttons[i].width, ROW_SIZE);
        }
    }
    return (Rect){0};
}

static bool is_offered(const Viewer *viewer, const PanelButton *button) {
    return !button->needs_camera || viewer_can_roam(viewer);
}

TimelineHit timeline_hit(const Viewer *viewer, Vec2 point) {
    TimelineHit hit = {rect_contains(panel, point),
                       rect_contains(rect_grow(timeline_track(), 16), point), VIEWER_NONE};
    for (const PanelButton *button = buttons; button < buttons + SDL_arraysize(buttons); button++) {
        if (is_offered(viewer, button) && rect_contains(timeline_button(button->order), point)) {
            hit.order = button->order;
        }
    }
    return hit;
}

double timeline_time_at(const Viewer *viewer, Vec2 point) {
    const Rect track = timeline_track();
    const float share = clamp_float((point.x - track.min.x) / rect_size(track).x, 0, 1);
    return (double)share * replay_duration_s(viewer->replay);
}

static float played_share(const Viewer *viewer) {
    const double duration_s = replay_duration_s(viewer->replay);
    return duration_s > 0 ? (float)(viewer->time_s / duration_s) : 1;
}

static void draw_marks(const Viewer *viewer, Canvas *canvas) {
    const Rect track = timeline_track();
    const int32_t width = (int32_t)rect_size(track).x;
    const double s_per_px = replay_duration_s(viewer->replay) / width;
    for (int32_t x = 0; x <= width; x += MARK_PITCH) {
        const uint32_t marks =
            replay_marks(viewer->replay, x * s_per_px, (x + MARK_PITCH) * s_per_px);
        for (Mark mark = 0; mark < MARK_COUNT; mark++) {
            if ((marks >> mark & 1) != 0) {
                canvas_rect(canvas,
                            rect_around((Vec2){track.min.x + (float)x, TRACK_Y},
                                        mark == MARK_KILL ? 1 : 2, mark_looks[mark].half_height),
                            color_hex(mark_looks[mark].color));
            }
        }
    }
}

static void draw_track(const Viewer *viewer, Canvas *canvas) {
    const Rect track = timeline_track();
    const Vec2 head = {lerp_float(track.min.x, track.max.x, played_share(viewer)), TRACK_Y};
    canvas_panel(canvas, track, 3, THEME_FAINT);
    canvas_panel(canvas, (Rect){track.min, {head.x, track.max.y}}, 3, THEME_ACCENT);
    draw_marks(viewer, canvas);
    canvas_circle(canvas, head, 10, THEME_NIGHT);
    canvas_circle(canvas, head, 8, THEME_INK);
    canvas_text(canvas, rect_left(track, -18), style_bold(19, THEME_INK, ALIGN_RIGHT),
                timeline_clock(viewer->time_s).text);
    canvas_text(canvas, rect_right(track, -18), style_plain(19, THEME_MUTED, ALIGN_LEFT),
                timeline_clock(replay_duration_s(viewer->replay)).text);
    const Vec2 pointer = viewer->gui->pointer;
    if (viewer->gui->in_use == USING_MOUSE && timeline_hit(viewer, pointer).is_on_track) {
        const Vec2 at = {pointer.x, TOP - 16};
        theme_plate(canvas, rect_around(at, 42, 13));
        canvas_text(canvas, at, style_bold(17, THEME_INK, ALIGN_CENTRE),
                    timeline_clock(timeline_time_at(viewer, pointer)).text);
    }
}

// `way` is 1 for right and -1 for left.
static void draw_arrow(Canvas *canvas, Vec2 at, float way, float size) {
    const Vec2 corners[] = {{at.x - way * size * 0.7F, at.y - way * size},
                            {at.x + way * size * 0.9F, at.y},
                            {at.x - way * size * 0.7F, at.y + way * size}};
    canvas_polygon(canvas, corners, SDL_arraysize(corners), THEME_INK);
}

static void draw_bar(Canvas *canvas, Vec2 at, float offset, Color color) {
    canvas_rect(canvas, rect_around((Vec2){at.x + offset, at.y}, 2, 8), color);
}

static void draw_symbol(const Viewer *viewer, Canvas *canvas, ViewerOrder order, Vec2 at) {
    const bool goes_back =
        order == VIEWER_LAST_MARK || order == VIEWER_STEP_BACK || order == VIEWER_LAST_PLAYER;
    const float way = goes_back ? -1 : 1;
    if (order == VIEWER_PAUSE && !viewer->is_paused) {
        draw_bar(canvas, at, -4, THEME_INK);
        draw_bar(canvas, at, 4, THEME_INK);
    } else if (order == VIEWER_STEP_BACK || order == VIEWER_STEP_ON) {
        draw_bar(canvas, at, -7 * way, THEME_INK);
        draw_arrow(canvas, (Vec2){at.x + 3 * way, at.y}, way, 7);
    } else if (order == VIEWER_LAST_MARK || order == VIEWER_NEXT_MARK) {
        draw_arrow(canvas, (Vec2){at.x - 4 * way, at.y}, way, 7);
        draw_bar(canvas, at, 7 * way, color_hex(mark_looks[MARK_KILL].color));
    } else {
        draw_arrow(canvas, at, way, order == VIEWER_PAUSE ? 10 : 7);
    }
}

static void draw_buttons(const Viewer *viewer, Canvas *canvas) {
    const bool points = viewer->gui->in_use == USING_MOUSE;
    for (const PanelButton *button = buttons; button < buttons + SDL_arraysize(buttons); button++) {
        const Rect rect = timeline_button(button->order);
        if (!is_offered(viewer, button)) {
            continue;
        }
        canvas_panel(canvas, rect, THEME_RADIUS, THEME_ROW);
        if (points && rect_contains(rect, viewer->gui->pointer)) {
            canvas_panel_outline(canvas, rect, THEME_RADIUS, 2, THEME_ACCENT);
        }
        if (button->label == NULL) {
            draw_symbol(viewer, canvas, button->order, rect_centre(rect));
        } else {
            const bool follows = button->order == VIEWER_ROAM && viewer->followed == NO_INDEX;
            canvas_text(canvas, rect_centre(rect), style_bold(19, THEME_INK, ALIGN_CENTRE),
                        follows ? "Follow" : button->label);
        }
    }
}

static void draw_readings(const Viewer *viewer, Canvas *canvas) {
    static const char *const speeds[] = {"\u00BC", "\u00BD", "1", "2", "4", "8"};
    const float y = ROW_TOP + ROW_SIZE / 2.0F;
    canvas_textf(canvas, (Vec2){378, y},
                 style_bold(21, viewer->speed_step == 0 ? THEME_INK : THEME_ACCENT, ALIGN_CENTRE),
                 "%s\u00D7", speeds[viewer->speed_step + 2]);
    const uint32_t present = replay_marks(viewer->replay, 0, replay_duration_s(viewer->replay) + 1);
    Vec2 at = {480, y};
    for (Mark mark = 0; mark < MARK_COUNT; mark++) {
        if ((present >> mark & 1) != 0) {
            draw_bar(canvas, at, 0, color_hex(mark_looks[mark].color));
            at.x +=
                28 + canvas_text(canvas, (Vec2){at.x + 9, y},
                                 style_plain(17, THEME_MUTED, ALIGN_LEFT), mark_looks[mark].label);
        }
    }
    if (viewer_can_roam(viewer)) {
        const bool follows = viewer->scene.self != NO_INDEX;
        const char *otherwise = viewer->followed == NO_INDEX ? "Free camera" : "Not in the game";
        canvas_text(
            canvas, (Vec2){874, y},
            style_within(style_bold(19, follows ? THEME_INK : THEME_MUTED, ALIGN_CENTRE), 208),
            follows ? hud_player_name(viewer->roster, viewer->followed) : otherwise);
    }
}

static void draw_keys(const Viewer *viewer, Canvas *canvas) {
    static const struct {
        const char *meaning, *keys[DEVICE_COUNT];
        bool needs_camera;
    } hints[] = {{"Pause", {"Space", "A"}, false},
                 {"Seek", {"\u2190 \u2192", "\u2190 \u2192"}, false},
                 {"Speed", {"\u2191 \u2193", "\u2191 \u2193"}, false},
                 {"Step", {", .", "LT RT"}, false},
                 {"Marks", {"PgUp PgDn", "L3 R3"}, false},
                 {"Player", {"Q E", "LB RB"}, true},
                 {"Roam", {"W A S D", "Left stick"}, true},
                 {"Leave", {"Esc", "B"}, false}};
    Vec2 at = {LEFT + 16, KEYS_Y};
    for (size_t i = 0; i < SDL_arraysize(hints); i++) {
        if (!hints[i].needs_camera || viewer_can_roam(viewer)) {
            at.x +=
                theme_keycap(canvas, at, hints[i].keys[viewer->gui->in_use == USING_GAMEPAD]) + 7;
            at.x += canvas_text(canvas, at, style_plain(17, THEME_MUTED, ALIGN_LEFT),
                                hints[i].meaning) +
                    20;
        }
    }
}

void timeline_draw(const Viewer *viewer) {
    const Gui *gui = viewer->gui;
    Canvas *canvas = gui->canvas;
    const bool is_pointed_at = gui->in_use == USING_MOUSE && rect_contains(panel, gui->pointer);
    const float idle_s = seconds_between(viewer->last_input_us, gui->now_us);
    const float opacity =
        viewer->is_paused || is_pointed_at ? 1 : clamp_float((SHOWN_S - idle_s) * 3, 0, 1);
    canvas_rect(canvas, rect_at(0, CANVAS_HEIGHT - 3, CANVAS_WIDTH * played_share(viewer), 3),
                color_fade(THEME_ACCENT, 1 - opacity));
    if (opacity == 0) {
        return;
    }
    canvas_set_opacity(canvas, opacity);
    const Scene *scene = &viewer->scene;
    const bool hides_player =
        scene->alive && scene->vehicle.position.y - scene->camera.min.y > TOP - TILE_PX / 2.0F;
    canvas_panel(canvas, panel, THEME_RADIUS,
                 color_fade(THEME_PANEL, hides_player ? 0.45F : 0.93F));
    draw_track(viewer, canvas);
    draw_buttons(viewer, canvas);
    draw_readings(viewer, canvas);
    draw_keys(viewer, canvas);
    canvas_set_opacity(canvas, 1);
}
